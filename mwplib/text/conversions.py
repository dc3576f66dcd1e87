"""The factors between the units that a text mentions.

They are a table because pint, which the tests check it against, is slow to load.
"""

import re
from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from mwplib.text.units import IN_A_TEXT

# The units of one system, each as so many of its smallest. A month has no fixed number of days.
SYSTEMS: list[dict[str, int | Fraction]] = [
    {"millimetres": 1, "centimetres": 10, "metres": 1000, "kilometres": 1_000_000},
    {"inches": 1, "feet": 12, "yards": 36, "miles": 63_360},
    {"centimetres": 1, "inches": Fraction("2.54")},
    {"milligrams": 1, "grams": 1000, "kilograms": 1_000_000, "tonnes": 1_000_000_000},
    {"kilograms": 1, "tons": 1000},
    {"ounces": 1, "pounds": 16, "tons": 32_000},
    {"millilitres": 1, "litres": 1000},
    {"ounces": 1, "cups": 8, "pints": 16, "quarts": 32, "gallons": 128},
    {"teaspoons": 1, "tablespoons": 3, "cups": 48},
    {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800},
    {"months": 1, "years": 12, "decades": 120, "centuries": 1200},
    {"days": 1, "years": 365},
    {"cents": 1, "dollars": 100},
    {"cents": 1, "euros": 100},
    {"pence": 1, "pounds sterling": 100},
    {"cents": 1, "nickels": 5},
    {"cents": 1, "dimes": 10},
    {"cents": 1, "quarters": 25},
]
COINS = {"nickels": "nickels?", "dimes": "dimes?", "quarters": "quarters?(?! (?:of|past|to|mile|hour|inch|pound|cup))"}
MORE_SPELLINGS = {
    "teaspoons": "tsp|teaspoons?",
    "tablespoons": "tbsp|tablespoons?",
    "gallons": "gal|gallons?",
    "quarts": "qt|quarts?",
    "pints": "pt|pints?",
    "miles": "mi|miles?",
    "inches": rf"{IN_A_TEXT['inches']}|(?<=\d )in(?=[.,?])",
    "decades": "decades?",
    "centuries": "century|centuries",
    "hours": rf"{IN_A_TEXT['hours']}|hourly|mph|kph",
    "seconds": rf"{IN_A_TEXT['seconds']}|(?<=per )second|(?<=a )second(?! [a-z])",
}
# A unit of one letter counts only after a number, or where it is asked for.
MENTIONS = {
    unit: rf"(?i)(?<![a-z'])(?:(?![a-z]\b)|(?<=\d)|(?<=\d )|(?<=in )|(?<=many ))(?:{spellings})(?![a-z])"
    for unit, spellings in (IN_A_TEXT | COINS | MORE_SPELLINGS).items()
}


class Conversion(NamedTuple):
    """One `larger` is `factor` of the `smaller`."""

    factor: Fraction
    smaller: str
    larger: str


def mentioned(text: str) -> dict[str, str]:
    """The units of `text`, each as it is first written. Coins bring cents with them."""
    found = {unit: match[0] for unit, pattern in MENTIONS.items() if (match := re.search(pattern, text))}
    return ({"cents": "cents"} if found.keys() & COINS else {}) | found


def conversions(units: Collection[str]) -> list[Conversion]:
    """Between each of the `units` and the next smaller of them in the same system.

    >>> conversions(mentioned("A 2 km walk takes 40 minutes. How many metres is that?"))
    [Conversion(factor=Fraction(1000, 1), smaller='metres', larger='kilometres')]
    """
    return [
        Conversion(Fraction(sizes[larger]) / sizes[smaller], smaller, larger)
        for sizes in SYSTEMS
        for smaller, larger in pairwise(unit for unit in sizes if unit in units)
    ]
