"""The numbers that a formula's slots can take: a text's quantities, its percentages as shares, and its ordinals."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from mwplib.text.quantities import Quantity

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
PLACES = {word: place for place, word in enumerate(ORDINALS, 1)} | {"last": -1, "final": -1}
ORDINAL = re.compile(rf"(?i)\b(?:{'|'.join(PLACES)}|(\d{{1,2}})-?(?:st|nd|rd|th))\b")
PERCENT = re.compile(r"\\?%| ?per ?cent\b| %")


def as_share(quantity: Quantity, text: str) -> Quantity:
    """`15%` as 0.15. Any other quantity stays as it is."""
    if not (sign := PERCENT.match(text, quantity.end)):
        return quantity
    return replace(quantity, value=quantity.value / 100, text=quantity.text + sign[0], end=sign.end())


def with_ordinals(text: str, quantities: Sequence[Quantity]) -> tuple[Quantity, ...]:
    """The quantities and the ordinals, in the order of the text and named afresh. `last` is -1."""
    ordinals = [
        Quantity("", Fraction(match[1] or PLACES[match[0].casefold()]), match[0], *match.span())
        for match in ORDINAL.finditer(text)
        if (match[1] or match[0].casefold() in PLACES)
        and not any(each.start <= match.start() < each.end for each in quantities)
    ]
    ordered = sorted([*quantities, *ordinals], key=lambda quantity: quantity.start)
    return tuple(replace(quantity, name=f"n{number}") for number, quantity in enumerate(ordered, 1))
