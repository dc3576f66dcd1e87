"""Dimensional analysis of a story's expression, from the units that its text gives the quantities."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from mwplib.expression import Expression
from mwplib.text import clock
from mwplib.text.conversions import COINS, SYSTEMS, mentioned
from mwplib.text.ordinals import PERCENT
from mwplib.text.quantities import Quantity
from mwplib.text.units import IN_A_TEXT, SPELLINGS, unit_of

Powers = Counter[str]  # of each unit: a price by the hour is {"dollars": 1, "hours": -1}

ANY = "|".join(IN_A_TEXT.values())
WRITTEN_UNIT = (
    rf"(?:(?P<power>square|sq\.?|cubic) )?(?P<unit>{ANY})(?P<raised>[²³]|\^?[23]\b| squared| cubed)?(?![\w-])"
)
AFTER_A_NUMBER = re.compile(rf"(?i)(?: (?:by|x|×) [\d.]+)* ?(?:more )?{WRITTEN_UNIT}")  # in 6 by 4 m, both are metres
RATE = re.compile(rf"(?i)(?: ?[a-z]+){{0,3}}?(?: (?:per|an?|each|every) |/)(?P<power>square |cubic )?({ANY}|h)\b")
OTHER_MONEY = re.compile(r"(?i)[₹¥₦]|\b(?:rs|inr|usd|eur|gbp|rupees?|yen|yuan|pesos?|naira|rand|francs?|bucks)\b")
COIN_NAMES = COINS | {"cents": "penn(?:y|ies)"}
SPEEDS = {"mph": "miles", "kph": "kilometres"}
FACTORS = [
    (Fraction(s[larger]) / s[smaller], smaller, larger) for s in SYSTEMS for smaller, larger in combinations(s, 2)
]


class Unclear(Exception):
    """The expression's unit cannot be told."""


def name_of(written: str) -> str:
    """The name of a unit, from one of its spellings."""
    written = {"h": "hours", "s": "seconds", "second": "seconds"}.get(written.lower(), written.lower())
    return next(unit for unit, spellings in SPELLINGS.items() if re.fullmatch(spellings, written))


def power_of(words: str | None) -> int:
    """2 for `square` or `²`, 3 for `cubic` or `³`, and 1 for none."""
    return 1 if not words else 3 if re.search("(?i)cub|[3³]", words) else 2


def _of_quantity(text: str, quantity: Quantity) -> Powers:
    if PERCENT.match(text, quantity.end):
        return Powers({"percent": 1})
    if speed := re.match(r"(?i) ?(mph|kph)\b", text[quantity.end :]):
        return Powers({SPEEDS[speed[1].lower()]: 1, "hours": -1})
    for coin, spellings in COIN_NAMES.items():
        if re.match(rf"(?i) (?:{spellings})\b", text[quantity.end :]):
            return Powers({coin: 1})
    powers = Powers()
    if written := AFTER_A_NUMBER.match(text, quantity.end):
        powers[name_of(written["unit"])] = power_of(written["power"] or written["raised"])
    elif found := unit_of(text, quantity):
        powers[found[1]] = 1
    if rate := RATE.match(text, quantity.end):
        powers[name_of(rate[2])] -= power_of(rate["power"])
    return powers


def _scaled(powers: Powers, constant: Fraction, sign: int, units: Sequence[str]) -> Powers:
    """After multiplying (`sign` 1) or dividing (-1) by a constant, which may be the factor between two units."""
    if constant == 100 and powers["percent"] == -sign:
        return Powers({**powers, "percent": 0})
    may_convert = False
    for _, smaller, larger in (each for each in FACTORS if each[0] == constant):
        converted = powers.copy()
        converted.update({smaller: sign, larger: -sign})
        if sum(map(abs, converted.values())) <= sum(map(abs, powers.values())):
            if smaller in units and larger in units:
                return converted
            may_convert |= constant > 2 and larger not in COINS
    if may_convert:  # to a unit that the text does not name, or not at all: 12 may be a dozen
        raise Unclear
    return powers


def _powers(tree: Expression, leaves: Mapping[str, Powers], units: Sequence[str]) -> Powers:
    if not tree.operands:
        return leaves.get(str(tree.head), Powers())
    parts = [_powers(operand, leaves, units) for operand in tree.operands]
    constants = [each.head if isinstance(each.head, Fraction) else None for each in tree.operands]
    if tree.head in ("*", "/"):
        sign = 1 if tree.head == "*" else -1
        powers = parts[0].copy()
        powers.update({unit: sign * power for unit, power in parts[1].items()})
        constant = constants[1] or (constants[0] if sign == 1 else None)
        return _scaled(powers, constant, sign, units) if constant else powers
    if tree.head == "^":
        return Powers({unit: power * int(constants[1] or 0) for unit, power in parts[0].items()})
    if tree.head == "sqrt":
        return Powers({unit: power // 2 for unit, power in parts[0].items()})
    return next((part for part in parts if any(part.values())), Powers())


def powers_of(text: str, quantities: Sequence[Quantity], tree: Expression) -> Powers:
    """The power of each unit in the value of `tree`. It is empty where that cannot be told."""
    if OTHER_MONEY.search(text):
        return Powers()
    leaves = {each.name: _of_quantity(text, each) for each in quantities}
    for time in (times := clock.times(text, quantities)):
        for leaf, unit in (time.hour, "hours"), (time.minute, "minutes"):
            leaves |= {name: Powers({unit: 1}) for name in (leaf.names() if leaf else ())}
    try:
        return _powers(tree, leaves, [*mentioned(text), *(["hours", "minutes"] if times else [])])
    except Unclear:
        return Powers()
