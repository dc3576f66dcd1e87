"""The unit of a story's answer: the one that is asked for, or else the one that its expression leaves."""

import re
from collections.abc import Sequence

from mwplib.expression import Expression
from mwplib.text.dimensions import ANY, WRITTEN_UNIT, name_of, power_of, powers_of
from mwplib.text.quantities import Quantity
from mwplib.text.units import UNITS

POWER_NAMES = {1: "", 2: "square ", 3: "cubic "}
SINGULARS = {"feet": "foot", "inches": "inch", "pence": "penny", "pounds sterling": "pound sterling"}
DIMENSIONS = {unit: dimension for dimension, units in UNITS.items() for unit in units}
DIMENSIONS |= {"euros": "money", "pounds sterling": "money"}

QUESTION = re.compile(r"(?i)\b(?:how|what|whats|find|calculate|compute|determine|work out)\b(?!.*\b(?:how|what)\b)")
ASKED_UNIT = rf"{WRITTEN_UNIT}(?:(?: per |/| an )(?P<per>{ANY}|h|s|second)\b)?"
PLURAL = r"(?=(?:square |sq\.? |cubic )?(?:\w+s|feet|pence|\w\w?[23²³]?)\b)"  # "how many litre jugs" counts jugs
ASKED = [
    re.compile(rf"(?i)how many (?:(?:more|fewer|less|total|extra|additional|whole|full) )?{PLURAL}{ASKED_UNIT}"),
    re.compile(
        rf"(?i)(?!how many).*?\b(?:number of|in) {ASKED_UNIT}(?= ?[,.?)]|$| (?:is|are|was|were|do|does|did|of)\b)"
    ),
]
ASKS_PERCENT = re.compile(r"(?i)what (?:is the |was the )?(?:per ?cent|%)|how many per ?cent|.*\bas a per ?cent")
ASKS_NO_UNIT = re.compile(r"(?i)how many|what (?:fraction|part|share)|.*\b(?:ratio|probability|times as|fraction)\b")
# The first of these that the question has says what is measured: in which dimensions, and to which powers.
MEASURED = {
    r"how fast|speed|\brate\b": {},
    r"\barea\b": {"length": 2},
    r"\bvolume\b": {"length": 3, "volume": 1},
    r"how old|\bage\b|how much (?:older|younger|(?:\w+ )?time)": {"time": 1},
    r"money|cost|price|\bpa(?:y|id)\b|change\b|profit|\bearn|\bspen[dt]\b|\bowe|worth|charge|\bvalue\b|\bbill\b": {
        "money": 1
    },
    r"\bweigh|heav(?:y|ier)|lighter|\bmass\b": {"mass": 1},
    r"how long|how much (?:longer|shorter)": {"length": 1, "time": 1},
    r"how (?:much )?(?:far|further|tall|high|wide|deep)|length|width|height|distance|perimeter|circumference": {
        "length": 1
    },
    r"how much": {"money": 1, "mass": 1, "volume": 1, "length": 1},
}


def answer_unit(text: str, quantities: Sequence[Quantity], tree: Expression) -> str:
    """In the plural, such as `square metres`. It is empty for a count, and wherever it is not plain.

    >>> from mwplib import parse
    >>> from mwplib.text import find_quantities
    >>> text = "A rope is 2 m long, and another 50 cm. How long are they together?"
    >>> answer_unit(text, find_quantities(text), parse("n1 * 100 + n2"))
    'centimetres'
    """
    if not (asks := QUESTION.search(text)):
        return ""
    question = text[asks.start() :]
    if ASKS_PERCENT.match(question):
        return "percent"
    if asked := next(filter(None, (pattern.match(question) for pattern in ASKED)), None):
        unit, power = name_of(asked["unit"]), power_of(asked["power"] or asked["raised"])
        if power == 1 and DIMENSIONS[unit] == "length" and re.search(r"(?i)area|volume", question):
            return ""  # an area in metres may be meant in square metres
        return POWER_NAMES[power] + unit + (f" per {singular(name_of(asked['per']))}" if asked["per"] else "")
    if ASKS_NO_UNIT.match(question):
        return ""
    measured = next((powers for words, powers in MEASURED.items() if re.search(f"(?i){words}", question)), {})
    powers = powers_of(text, quantities, tree)
    left = [(unit, power) for unit, power in powers.items() if power > 0 and DIMENSIONS.get(unit) in measured]
    if len(left) != 1 or left[0][1] != measured[DIMENSIONS[left[0][0]]]:
        return ""
    return POWER_NAMES[left[0][1]] + left[0][0]


def singular(unit: str) -> str:
    """`square feet per hour` becomes `square foot per hour`."""
    name = re.sub(r"^(?:square|cubic) | per .*", "", unit)
    return unit.replace(name, SINGULARS.get(name, name.removesuffix("s")), 1)
