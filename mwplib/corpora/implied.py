"""The numbers that a text gives without writing them, and those of an equation that it does not give at all."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from text_to_num import text2num

from mwplib.corpora.equation_forms import PER_CENT
from mwplib.problem import Problem
from mwplib.text.number_forms import cardinal

# A word, and the numbers that it implies. Each also implies its reciprocal.
IMPLIED = {
    r"%|per ?cent|interest|digit|cents?\b|¢|centimet|\bcm\b|centur|penn(y|ies)": (100,),
    r"coin|nickel|dime|quarter|penn(y|ies)|half.dollar": (5, 10, 25, 50, 100, 20, 4),
    r"hour|minute|second|\d:\d\d": (60, 3600, 24),
    r"day|week|daily|fortnight": (7, 24, 5, 14, 2),
    r"year|month|annual": (12, 52, 365, 30, 31, 4),
    r"january|february|march|april|may|june|july|august|september|october|november|december": (28, 29, 30, 31),
    r"decade|digit|millimet|\bmm\b|decimet": (10,),
    r"kilo|milli|\b(km|kg|ml|mg|mm)\b|lit(re|er)|thousand": (1000,),
    r"doubl|pair|twice|twin|half|halv|both|square|perimeter|rectang|triang|trapez|diameter|radius|couple": (2,),
    r"round.trip|and back|back and|each way|(even|odd) (integer|number)|consecutive": (2,),
    r"bi(cycle|ke)|legs|wheels|sum of": (2,),
    r"t[iy]res|eyes|ears|feet|hands|arms|wings|shoes|socks|total.* (more|fewer|less) .*than|than.* total": (2,),
    r"hundreds|tens|thousands": (10, 100, 1000),
    r"the rest": (2,),
    r"week|ways|choose|combination": (2, 3, 4, 5, 6),  # days, or choices, that the text lists
    r"and.a.half": (Fraction(3, 2),),
    r"tripl|thrice|cube|triang|tricycle|consecutive": (3,),
    r"quadrupl|square|legs|wheels|tires|tyres|paws|consecutive": (4,),
    r"pentagon|finger|toes": (5, 10),
    r"hexagon|cube|insect|\bdi(c)?e\b|\bbees?\b|\bants?\b|consecutive": (6,),
    r"octagon|spider|octop": (8,),
    r"angle|degree": (90, 180, 360),
    r"circ[lu]|leash|circumference|radius|diameter|cylind": (Fraction(314, 100), Fraction(22, 7)),
    r"feet|foot|\bft\b|inch|yard": (12, 3, 36),
    r"dozen": (12, 6),
    r"mile": (5280, 1760),
    r"pound|ounce|\b(lbs?|oz|tons?)\b": (16, 2000, 8),
    r"gallon|quart|pint|\bcups?\b": (2, 4, 8, 16),
}
_IMPLIED = {re.compile(pattern): [*map(Fraction, numbers)] for pattern, numbers in IMPLIED.items()}
DERIVES = re.compile(r"\bratio|[Ff]or every|\d parts|digits")  # such a text implies sums, multiples and reversals
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
ORDINAL = re.compile(r"\b(?:[a-z]+ty-)?(?:first|second|third|[a-z]{3,}th)\b")
# "Ann, Ben and Cal" are three. So are "her cat, a dog, and two hens".
ENUMERATION = re.compile(r"((?: ?,(?: [\w$.']+){1,6})*) ?,? and ")


def _implied(problem: Problem) -> Iterator[Fraction]:
    text = problem.text.lower()
    for pattern, numbers in _IMPLIED.items():
        if pattern.search(text):
            yield from numbers
    yield from map(Fraction, re.findall(r"\d+(?:\.\d+)?", text))  # the parts of 3/4, 14th and 2:15
    for word in ORDINAL.findall(text):
        try:
            yield Fraction(text2num(cardinal(word), "en"))
        except ValueError:  # "length" is no ordinal
            continue
    if re.search(r"each|average|mean\b|equal|even|share|split|apiece|all\b|same|every", text):
        counts = [2 + found.count(",") for found in ENUMERATION.findall(text)]
        counts.append(len({*NAME.findall(problem.text)}) + 1)  # and the one who opens a sentence
        if re.search("average|mean", text):
            counts.append(len(problem.quantities) + 1)
        yield from map(Fraction, range(2, max(counts) + 1))
    for first, second in pairwise(problem.quantities):
        yield first.value + second.value
        if re.fullmatch(r" ?[a-zA-Z]+ (?:and )?|, ", problem.text[first.end : second.start]):  # 1 kg 100 g
            yield from (first.value * factor + second.value for factor in (12, 16, 60, 100, 1000))
    for quantity in problem.quantities:
        value = abs(quantity.value)
        yield value
        if not re.search(r"\d", quantity.text):  # the parts of "two thirds"
            yield from (Fraction(value.numerator), Fraction(value.denominator))
        if re.search("dozen|hundred|thousand|illion", quantity.text):  # the 5 of "five dozen"
            yield from (value / scale for scale in (12, 100, 10**3, 10**6, 10**9))
        if PER_CENT.match(problem.text, quantity.end) or re.match(" ?(cents?|¢)", problem.text[quantity.end :]):
            yield from (value / 100, 1 + value / 100, 1 - value / 100, 100 + value, 100 - value)
        elif problem.text[: quantity.start].rstrip().endswith("$"):
            yield 100 * value


def missing_numbers(problem: Problem) -> list[Fraction]:
    """The constants of the problem's expression that its text neither writes nor implies. 0 and 1 never count.

    >>> from dataclasses import replace
    >>> from mwplib import parse
    >>> problem = Problem.unsolved("Uma has 7 dimes in some jars.")
    >>> missing_numbers(replace(problem, expression=parse("n1 * 10 / 3")))
    [Fraction(3, 1)]
    """
    constants = {abs(node.head) for node in problem.gold.walk() if isinstance(node.head, Fraction)} - {0, 1}
    if not constants or DERIVES.search(problem.text):
        return []
    constants -= {node.value(problem.values) for node in problem.gold.walk() if node.names()}  # a step's own result
    known = {float(each) for number in _implied(problem) if number for each in (number, 1 / number)}
    # A third may be written as 0.33, or as 0.3333.
    return sorted(
        each for each in constants if all(abs(each - other) > (0.011 * other if each % 1 else 0) for other in known)
    )
