"""The fields of a family file, and the checks that need no formula to be read."""

import json
import random
import re
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from mwplib.errors import InputError

MAX_ENTRIES = 100
MAX_GRID = 10_000


def _exact(value: Any) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError("this must be a number, without quotes")
    if not abs(value) <= 1e15:
        raise ValueError("this must be between -1e15 and 1e15")
    return Fraction(Decimal(str(value)))  # the 0.1 that was typed, not the float nearest to it


def _length(value: Any) -> Any:
    if not isinstance(value, str) and not (type(value) is int and 1 <= value <= MAX_ENTRIES):
        raise ValueError(f"this must be a whole number from 1 to {MAX_ENTRIES}, or the name of a quantity")
    return value


def _as_typed(text: str) -> str:
    r"""In double quotes, TOML reads the \f of \frac and the \t of \times as control characters."""
    if lost := re.search(r"[\x08\f\r][a-z]+|(?<![\n\t])\t[a-z]+|\n(?:eq|abla|u)\b", text):
        command = json.dumps(lost[0]).strip('"')  # JSON has the same escapes
        raise ValueError(f"double quotes spoil {command}. Put the text between three single quotes")
    return text


Number = Annotated[Fraction, BeforeValidator(_exact)]
Text = Annotated[str, Field(min_length=1, max_length=4000), AfterValidator(_as_typed)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Source(_Table):
    """How a quantity gets its value."""

    label: str = ""
    min: Number | None = None
    max: Number | None = None
    step: Number = Fraction(1)
    choose: Annotated[list[Number], Field(min_length=1)] | None = None
    formula: Text | None = None
    length: Annotated[int | str, BeforeValidator(_length)] | None = None
    rows: Annotated[int | str, BeforeValidator(_length)] | None = None
    total: Number | None = None
    default: Number | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        grid = bool(self.model_fields_set & {"min", "max", "step"})
        if grid + (self.choose is not None) + (self.formula is not None) != 1:
            raise ValueError("give just one of: min and max, choose, formula")
        if grid and (self.min is None or self.max is None):
            raise ValueError("give both min and max")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max")
        if self.step <= 0:
            raise ValueError("step must be above 0")
        if self.formula and self.length is not None:
            raise ValueError("a quantity with a formula takes its length from the formula")
        if (self.rows is not None or self.total is not None) and self.length is None:
            raise ValueError("rows and total need a length")
        return self

    @cached_property
    def count(self) -> int:
        """How many values it can take."""
        return len(self.choose) if self.choose else ((self.max or 0) - (self.min or 0)) // self.step + 1

    @cached_property
    def _grid(self) -> tuple[int, int, int]:
        """The first value and the step, over one denominator. Whole numbers are much quicker than fractions."""
        start = Fraction(self.min or 0)
        denominator = start.denominator * self.step.denominator
        return int(start * denominator), int(self.step * denominator), denominator

    @cached_property
    def _allowed(self) -> set[Fraction]:
        return {self.value(index) for index in range(min(self.count, MAX_GRID))}

    def value(self, index: int) -> Fraction:
        """The value at `index`, from 0 to `count` - 1."""
        if self.choose:
            return self.choose[index]
        start, step, denominator = self._grid
        return Fraction(start + step * index, denominator)

    def draw(self, rng: random.Random) -> Fraction:
        """One of its values, at random."""
        return self.value(rng.randrange(self.count))

    def draw_row(self, length: int, rng: random.Random) -> list[Fraction]:
        """A vector's entries. With a `total`, they add up to it."""
        if self.total is None:
            return [self.draw(rng) for _ in range(length)]
        for _ in range(MAX_GRID):
            row = [self.draw(rng) for _ in range(length - 1)]
            if (rest := self.total - sum(row)) in self._allowed:
                return [*row, rest]
        raise InputError(f"no {length} of its values add up to the total. Allow smaller ones")


class Option(_Table):
    """One setting of a switch: what stands in the formula, and the ways to ask for it."""

    formula: Text
    words: list[Text] = []


class Switch(_Table):
    """A choice that a question makes in words, such as bits or nats."""

    options: Annotated[dict[str, Option], Field(min_length=2, max_length=12)]
    default: str | None = None

    @model_validator(mode="after")
    def _default_is_an_option(self) -> Self:
        if self.default not in (None, *self.options):
            raise ValueError(f"the default must be one of {', '.join(self.options)}")
        return self


class Mistake(_Table):
    """A wrong formula, and what to tell a student who used it."""

    formula: Text
    feedback: Text


class Step(_Table):
    """A named part of the solution, and what to tell a student about it."""

    name: Text
    formula: Text
    say: str = ""


class Answer(_Table):
    """What any answer must be like. A choice that is not like this is never offered."""

    min: Number | None = None
    max: Number | None = None
    whole: bool = False
    fraction: bool = False
    unit: str = ""


class FamilyFile(_Table):
    """The top level of a family file."""

    format: Literal[1]
    topic: Text
    formula: Text
    let: dict[str, Text] = {}
    require: list[Text] = []
    balance: Annotated[list[Text], Field(max_length=4)] = []
    wordings: Annotated[list[Text], Field(min_length=1, max_length=1000)]
    quantities: Annotated[dict[str, Source], Field(min_length=1, max_length=100)]
    mistakes: list[Mistake] = []
    switches: Annotated[dict[str, Switch], Field(max_length=4)] = {}
    name: str = ""
    idea: Text | None = None
    steps: Annotated[list[Step], Field(max_length=20)] = []
    answer: Answer | None = None
    grade: Annotated[int, Field(ge=1, le=12, strict=True)] | None = None
    standard: str = ""


# The fields that serve only hints and explanations. They change no question.
FOR_TEACHING = ("name", "mistakes", "idea", "steps", "answer", "grade", "standard")
