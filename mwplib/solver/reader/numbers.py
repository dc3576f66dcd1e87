"""The numbers of a question, as a formula's slots take them."""

import re
from dataclasses import replace
from fractions import Fraction

from mwplib.problem import Problem
from mwplib.solver import features
from mwplib.text import Quantity
from mwplib.text.ordinals import ORDINAL, with_ordinals

POWER_OF_TEN = re.compile(r"(?<![\w.^])10\^(?:\(([-−]?\d\d?)\)|\{([-−]?\d\d?)\}|([-−]?\d\d?)(?![\d.]\d))")
SPLIT, DIGITS = re.compile(r"(?<![\w./])\d\d(?:/\d\d?){1,2}(?![\w/]|\.\d)"), re.compile(r"\d+")


def with_slot_numbers(problem: Problem) -> Problem:
    """Its quantities gain the ordinals, which may be indices, `10^-3` becomes one number, and `80/20` two."""
    quantities = list(problem.quantities)
    for power in POWER_OF_TEN.finditer(problem.text):
        exponent = int(power[power.lastindex or 0].replace("−", "-"))
        quantities = [each for each in quantities if not power.start() <= each.start < power.end()]
        quantities.append(Quantity("", Fraction(10) ** exponent, power[0], *power.span()))
    for split in SPLIT.finditer(problem.text):
        parts = [Quantity("", Fraction(m[0]), m[0], *m.span()) for m in DIGITS.finditer(problem.text, *split.span())]
        if sum(part.value for part in parts) == 100 and "split" in problem.text.lower():
            quantities = [each for each in quantities if not split.start() <= each.start < split.end()] + parts
    return replace(problem, quantities=with_ordinals(problem.text, quantities))


def words_of(text: str) -> set[str]:
    """Its words of four letters or more, without a plural's s."""
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]{4,}", text.lower())}


def follows_a_sign(number: Quantity, text: str) -> bool:
    """Whether it is a term of a sum. In `3x - 2` the number is 2, and the slot for the intercept takes its negative."""
    return number.value > 0 and text[max(0, number.start - 3) : number.start].rstrip().endswith(("+", "-", "−"))


def stand_in(quantity: Quantity) -> str:
    """The one word that the encoder reads for a number. An ordinal stays an ordinal."""
    if ORDINAL.fullmatch(quantity.text):
        return quantity.text.lower() if quantity.text.isalpha() else "third"
    return "0" if 0 < abs(quantity.value) < 1 and "half" not in quantity.text else features.stand_in(quantity)
