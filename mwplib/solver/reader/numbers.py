"""The numbers of a question, as a formula's slots take them."""

import re
from dataclasses import replace
from fractions import Fraction

from mwplib.problem import Problem
from mwplib.solver import features
from mwplib.text import Quantity
from mwplib.text.ordinals import ORDINAL, with_ordinals

POWER_OF_TEN = re.compile(r"(?<![\w.^])10\^(?:\(([-−]?\d\d?)\)|\{([-−]?\d\d?)\}|([-−]?\d\d?)(?![\d.]\d))")


def with_slot_numbers(problem: Problem) -> Problem:
    """Its quantities gain the ordinals, which may be indices, and `10^-3` becomes one number."""
    quantities = list(problem.quantities)
    for power in POWER_OF_TEN.finditer(problem.text):
        exponent = int(power[power.lastindex or 0].replace("−", "-"))
        quantities = [each for each in quantities if not power.start() <= each.start < power.end()]
        quantities.append(Quantity("", Fraction(10) ** exponent, power[0], *power.span()))
    return replace(problem, quantities=with_ordinals(problem.text, quantities))


def stand_in(quantity: Quantity) -> str:
    """The one word that the encoder reads for a number. An ordinal stays an ordinal."""
    if ORDINAL.fullmatch(quantity.text):
        return quantity.text.lower() if quantity.text.isalpha() else "third"
    return "0" if 0 < abs(quantity.value) < 1 and "half" not in quantity.text else features.stand_in(quantity)
