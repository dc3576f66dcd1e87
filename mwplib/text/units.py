"""The unit of a quantity, and the unit that a question asks for."""

import re
from collections.abc import Iterator

from mwplib.expression import Expression
from mwplib.text.quantities import Quantity

# For each dimension, the spellings of each of its units.
UNITS = {
    "money": {"dollars": r"dollars?", "cents": r"cents?|¢|c", "pence": r"pence|p"},
    "length": {
        "millimetres": r"mm|millimet(?:re|er)s?",
        "centimetres": r"cm|centimet(?:re|er)s?",
        "metres": r"m|met(?:re|er)s?",
        "kilometres": r"km|kilomet(?:re|er)s?",
        "inches": r"inch(?:es)?",
        "feet": r"ft|foot|feet",
        "yards": r"yds?|yards?",
        "miles": r"miles?",
    },
    "mass": {
        "milligrams": r"mg|milligrams?",
        "grams": r"g|grams?",
        "kilograms": r"kgs?|kilos?|kilograms?",
        "ounces": r"oz|ounces?",
        "pounds": r"lbs?|pounds?",
        "tons": r"tons?",
        "tonnes": r"tonnes?",
    },
    "volume": {
        "millilitres": r"ml|millilit(?:re|er)s?",
        "litres": r"l|lit(?:re|er)s?",
        "cups": r"cups?",
        "pints": r"pints?",
        "quarts": r"quarts?",
        "gallons": r"gallons?",
    },
    "time": {
        "seconds": r"secs?|seconds",
        "minutes": r"mins?|minutes?",
        "hours": r"hrs?|hours?",
        "days": r"days?",
        "weeks": r"weeks?",
        "months": r"months?",
        "years": r"years?",
    },
}
CURRENCY_SIGNS = {"$": "dollars", "£": "pounds sterling", "€": "euros"}
SPELLINGS = {unit: spellings for units in UNITS.values() for unit, spellings in units.items()}
SPELLINGS |= {"dollars": r"dollars?|usd|\$", "pounds sterling": "pounds?|£", "euros": "euros?|€"}
# In running text a lone letter is as often a name, a cup, a degree Celsius, or the start of "p.m.".
IN_A_TEXT = SPELLINGS | {
    "cents": r"cents?|¢|(?<=\d)(?-i:c)",
    "pence": r"pence|(?:(?<=\d)|(?<=\d ))(?-i:p)(?!\.m)",
    "metres": r"(?-i:m)|met(?:re|er)s?",
    "grams": r"(?-i:g)|grams?",
}


def unit_of(text: str, quantity: Quantity) -> tuple[str, str] | None:
    """The dimension and the unit that `text` gives its `quantity`, if any."""
    if currency := CURRENCY_SIGNS.get(text[quantity.start - 1 : quantity.start]):
        return "money", currency
    for dimension, units in UNITS.items():
        for unit in units:
            if re.compile(rf"(?i) ?(?:more )?(?:{IN_A_TEXT[unit]})(?![\w-])").match(text, quantity.end):
                return dimension, unit
    return None


def asked_unit(question: str) -> str:
    """The unit after "how many" or a closing "in", or else the first that follows a number; or nothing."""
    any_unit = "|".join(SPELLINGS.values())
    patterns = [
        rf"\bhow many (?:more |fewer |square |cubic )?({any_unit})\b",
        rf"\bin (?:square |cubic )?({any_unit})\b[^.?]*[.?]?$",
        r"([$£€])\d(?![^$]*[^\s$]\$(?!\d))",  # a price, and no formula between dollar signs
        rf"\d ?({any_unit})\b",
    ]
    for pattern in patterns:
        if match := re.search(pattern, question.lower()):
            return next(unit for unit, spellings in SPELLINGS.items() if re.fullmatch(spellings, match[1]))
    return ""


def _terms(tree: Expression) -> Iterator[Expression]:
    if tree.head in ("+", "-"):
        for operand in tree.operands:
            yield from _terms(operand)
    else:
        yield tree


def mixed_units(text: str, quantities: tuple[Quantity, ...], tree: Expression) -> str:
    """Two units of one dimension that `tree` adds or subtracts unconverted, such as `metres and feet`; or nothing."""
    units = {quantity.name: unit_of(text, quantity) for quantity in quantities}
    for node in tree.walk():
        first_units: dict[str, str] = {}
        for dimension, unit in filter(None, (units.get(str(term.head)) for term in _terms(node))):
            if first_units.setdefault(dimension, unit) != unit:
                return f"{first_units[dimension]} and {unit}"
    return ""
