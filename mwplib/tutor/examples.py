"""Another question of the same kind, to be worked as an example."""

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from mwplib.expression import ExpressionError, Value, format_number
from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.text.clock import TIME
from mwplib.text.latex import MATHEMATICS
from mwplib.text.units import SPELLINGS, unit_of

TRIES = 400
AFTER_OPERATOR = ("+", "-", "−", "*", "×", "\\cdot", "\\times")
RAISED = re.compile(r"\}? ?(\^|\*\*|[²³])")
# A tree for one of these holds only while the numbers keep their order.
BY_ORDER = re.compile(r"(?i)\b(?:median|mode|range)\b")

_MEASURE = "|".join(SPELLINGS.values())
# What follows a number that the world fixes or limits: "7 days in a week", "8 hours a day", "4 legs".
FACT = re.compile(
    rf"(?i)\s*(?:(?:{_MEASURE}) (?:(?:are |is |make )?(?:in|to) (?:an?|one|each|every|1)|an?|per|each|every) "
    rf"(?:{_MEASURE}|dozen|quarter|dime|nickel)"
    r"|legs|wheels|wings|sides|corners|faces|edges|arms|eyes|ears|fingers|toes|paws|tyres|tires|degrees|cards in)\b"
)
# Nor do the sizes of the units change, however they are worded: "a week has 7 days".
SIZES = {
    **{"seconds": (60, 3600), "minutes": (60,), "hours": (24,), "days": (7, 28, 29, 30, 31, 365, 366)},
    **{"weeks": (4, 52), "months": (12,), "inches": (12, 36), "feet": (3, 5280), "yards": (1760,), "ounces": (8, 16)},
    **{"cups": (2, 4, 16), "pints": (2, 8), "quarts": (4,), "cents": (5, 10, 25, 100), "centimetres": (100,)},
    **dict.fromkeys(("millimetres", "metres", "grams", "milligrams", "millilitres", "kilograms"), (10, 1000)),
}


def _is_fact(quantity: Quantity, text: str) -> bool:
    _, unit = unit_of(text, quantity) or ("", "")
    is_time_of_day = any(time.start() <= quantity.start < time.end() for time in TIME.finditer(text))
    return is_time_of_day or bool(FACT.match(text, quantity.end)) or quantity.value in SIZES.get(unit, ())


def _like(quantity: Quantity, text: str, rng: random.Random) -> Fraction:
    """Another number of its sign, size and form. `half`, `twice`, 3/4, 0 and 1 are part of the wording, and stay."""
    size, written = abs(quantity.value), format_number(quantity.value)
    if size in (0, 1) or "/" in written + quantity.text or quantity.text.lower().endswith(("half", "twice", "thrice")):
        return quantity.value
    unit = Fraction(1, 10 ** len(written.partition(".")[2]))
    if size % 5 == 0 and size > 10:
        unit = Fraction(5)
    count = int(size / unit)
    most = 2 * count + 4
    if size < 1 or (size < 100 and text[quantity.end :].lstrip().startswith(("%", "per cent", "percent"))):
        most = min(most, int((1 if size < 1 else 100) / unit) - 1)
    return rng.randint(min(most, max(2, count // 2)), most) * unit * (1 if quantity.value > 0 else -1)


def _form(problem: Problem, values: dict[str, Fraction]) -> list[tuple[bool, bool, bool]]:
    """What makes a story sensible: which results are positive, zero or whole."""
    results = [node.value(values) for node in problem.gold.walk() if node.operands]
    return [(result > 0, result == 0, result % 1 == 0) for result in results]


def _order(values: list[Fraction]) -> list[int]:
    """The rank of each value. Equal values share one."""
    return [sum(other < value for other in values) for value in values]


def renumbered(problem: Problem, rng: random.Random) -> Iterator[Problem]:
    """The same text with other numbers. The first keep the story sensible, and the last only keep it defined."""
    old = problem.values
    used = set(problem.gold.names()) - {each.name for each in problem.quantities if _is_fact(each, problem.text)}
    form, order = _form(problem, old), _order(list(old.values()))
    for attempt in range(TRIES):
        new = {q.name: _like(q, problem.text, rng) if q.name in used else q.value for q in problem.quantities}
        if attempt % 10 == 9:  # divisions seldom come out whole by chance
            factor = rng.randint(2, 5)
            new = {name: value * factor if new[name] != value else value for name, value in old.items()}
        keeps_order = attempt < TRIES / 4 or BY_ORDER.search(problem.text)
        if new == old or (keeps_order and _order(list(new.values())) != order):
            continue
        with suppress(ExpressionError):
            found, answer = _form(problem, new), problem.gold.value(new)
            if found == form or (attempt > TRIES * 3 / 4 and [x[0] for x in found] == [x[0] for x in form]):
                yield _rewritten(problem, new, answer)


def _rewritten(problem: Problem, values: dict[str, Fraction], answer: Value) -> Problem:
    text, position, quantities = "", 0, []
    for quantity in problem.quantities:
        value = values[quantity.name]
        written = quantity.text if value == quantity.value else format_number(value)
        text, position = text + problem.text[position : quantity.start], quantity.end
        quantities.append(Quantity(quantity.name, value, written, len(text), len(text) + len(written)))
        text += written
    return replace(problem, text=text + problem.text[position:], quantities=tuple(quantities), answer=answer)


def as_printed(problem: Problem) -> str:
    """Its text, as a book would print values that have landed in it: `3x + (-4)`, `(-5)^2`, `$6.60`."""
    text = problem.text
    for quantity in reversed(problem.quantities):
        before, after = text[: quantity.start], text[quantity.end :]
        if quantity.value < 0 and (before.rstrip(" ").endswith(AFTER_OPERATOR) or RAISED.match(after)):
            text = f"{before}({quantity.text}){after}"
        elif before.endswith(("$", "€", "£")) and re.fullmatch(r"\d+\.\d", quantity.text):
            opens_formula = any(found.start() < quantity.start < found.end() for found in MATHEMATICS.finditer(text))
            if not opens_formula:
                text = f"{before}{quantity.text}0{after}"
    return text
