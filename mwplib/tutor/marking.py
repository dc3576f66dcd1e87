"""The rule by which an answer is marked, and how a number is printed as a choice. quiz.js applies the same rule."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import Value
from mwplib.text import numerals
from mwplib.text.numerals import Reading
from mwplib.text.units import SPELLINGS, asked_unit

ROUNDING = "Give the exact value, or at least two decimals and three significant digits."
MESSAGES = {
    "unread": "Type a number, such as 12, -0.5 or 3/4.",
    "digits": "That is close. Give another digit.",
    "unit": "Give the number alone, in the unit that the question asks for.",
}
# Words that may follow any answer, and words that would change one even if the question uses them.
HARMLESS = {"unit", "bit", "nat", "square", "cubic", "sq", "^2", "^3", "each", "per", "left", "in", "total", "all"}
CHANGING = re.compile(
    r"squared|cubed|root|factorial|double|twice|minus|negative|not|or|less|more|fewer|over|under|percent|dozen|pair|score"
    r"|hal(f|ve)|third|quarter|(four|fif|six|seven|eigh|nin|ten|hundred|thousand)th|ten|hundred|thousand|\w+illion"
)


class Option(NamedTuple):
    """A plain decimal, and what to tell a student who gives it."""

    text: str
    right: bool
    feedback: str

    @property
    def is_attempt(self) -> bool:
        """False for an answer that only has to be written in another way."""
        return self.feedback not in MESSAGES.values()


HALF_UP = Context(400, ROUND_HALF_UP)


def _places(value: float) -> int:
    return max(2, 2 - math.floor(math.log10(abs(value)))) if value else 0


def tolerance(value: Value) -> float:
    """What `ROUNDING` allows, and a little more for rounding on the way. A whole number must be exact."""
    return 0.0 if math.isclose(value, round(value), rel_tol=1e-12) else float(f"6e-{_places(float(value)) + 1}")


def decimal(value: Value, more: int = 0) -> str:
    """A plain decimal, with `more` places than `ROUNDING` asks for. One that ends within four places is exact."""
    if value % 1 == 0:
        return str(int(value))
    if not more and math.isclose(value, round(float(value), 4), rel_tol=1e-12):
        more = 2
    place = Decimal(1).scaleb(-_places(float(value)) - more)
    rounded = Decimal(f"{float(value):.15g}").quantize(place, context=HALF_UP)
    return f"{rounded:f}".rstrip("0").removesuffix(".")


@dataclass(frozen=True)
class Wording:
    """What may stand beside the number in an answer to one question."""

    nouns: frozenset[str]  # without a final s
    unit: str  # a pattern for the spellings of the unit that is asked for
    percent: bool  # whether 25% may stand for 25

    @classmethod
    def of(cls, question: str, unit: str | None) -> "Wording":
        """`unit` is the one that a family declares, which may be empty. With None, the question's words decide."""
        percent = unit == "percent" if unit is not None else bool(re.search(r"(?i)%|per ?cent", question))
        unit = asked_unit(question) if unit is None else unit
        any_unit = re.compile("|".join(SPELLINGS.values()))
        words = {word for word in re.findall(r"[^\W\d_]{3,}", question.lower()) if not any_unit.fullmatch(word)}
        nouns = {noun for word in words if not CHANGING.fullmatch(noun := word.removesuffix("s"))}
        spellings = SPELLINGS.get(unit, re.sub(r"\W", ".", unit.lower()) or "units?")
        return cls(frozenset(nouns | HARMLESS), f"(?:{spellings})[²³]?|°[cf]?", percent)

    def allows(self, word: str) -> bool:
        """Whether a number keeps its meaning with `word` beside it."""
        return word == "%" or word.removesuffix("s") in self.nouns or bool(re.fullmatch(self.unit, word))


def mark(typed: str, answer: Value, options: Sequence[Option], wording: Wording, yes_or_no: bool) -> Option:
    """The right option, one with a known mistake, or a new one. Raises `InputError` for text that is no number."""
    readings, words = numerals.read(typed, yes_or_no)
    if not readings:
        raise InputError(MESSAGES["unread"])
    if not all(map(wording.allows, words)):
        return Option(typed, False, MESSAGES["unit"])
    if "%" in words:
        readings = readings * wording.percent + [Reading(value / 100, place / 100) for value, place in readings]

    def gives(value: Value) -> bool:
        return any(math.isclose(each.value, value, rel_tol=1e-12, abs_tol=tolerance(value)) for each in readings)

    if gives(answer):
        return next(option for option in options if option.right)
    if any(0 < place < 1 and abs(value - Fraction(answer)) <= place * 0.5001 for value, place in readings):
        return Option(typed, False, MESSAGES["digits"])
    known = (option for option in options if not option.right and gives(float(option.text)))
    return next(known, Option(typed, False, ""))
