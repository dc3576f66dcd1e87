"""From a family, its switches and a role for each number to an expression, or to the reason why there is none."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import ExpressionError, Value, format_number
from mwplib.generators.families import Family, formulas, unrolling
from mwplib.generators.families.formulas import Shape
from mwplib.generators.families.functions import Known
from mwplib.generators.families.schema import Source
from mwplib.generators.families.unrolling import Case, Unrolled
from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.text.ordinals import as_share

IDLE, SETTING = "(idle)", "(setting)"  # a number that plays no part, and one that the formula has no slot for
NEGATED = "-"  # before a role: the slot takes the negative of the number
LACKS = "it does not give"  # begins the fault of a question without a needed input
WITHIN_A_ROW = re.compile(r"[\s,&]*(?:and\s+)?")


class Unfilled(Exception):
    """The roles give no answer. The message completes "This looks like the variance, but"."""


class Filled(NamedTuple):
    """A question, read as one case of a family."""

    family: Family
    unrolled: Unrolled
    values: dict[str, Fraction]  # of the family's quantities
    problem: Problem  # with its expression and its answer
    assumed: tuple[str, ...]  # the switches that the question leaves to their defaults

    def _label(self, name: str) -> str:
        return self.family.file.quantities[name].label or name

    def slots(self) -> dict[str, str]:
        """The value of each slot that the question fills, and the option of each switch that it sets."""
        needed = {formulas.quantity_of(name) for name in self.unrolled.needed}
        found = {}
        for name, shape in self.unrolled.case.shapes:
            if name in needed:
                texts = [format_number(self.values[entry]) for entry in formulas.entries(name, shape)]
                found[self._label(name) if self._label(name) not in found else name] = formulas.bracketed(texts, shape)
        return found | _in_words({name: each for name, each in self.unrolled.case.options if name not in self.assumed})

    def defaults(self) -> dict[str, str]:
        """What the question does not say, and is taken to be as usual."""
        file, options = self.family.file, dict(self.unrolled.case.options)
        used = [name for name in unrolling.used_by(file, options) if name in self.unrolled.case.defaulted]
        found = {self._label(name): format_number(file.quantities[name].default or Fraction(0)) for name in used}
        return found | _in_words({name: options[name] for name in self.assumed})


def _in_words(options: Mapping[str, str]) -> dict[str, str]:
    return {name.replace("_", " "): option.replace("_", " ") for name, option in options.items()}


def _extremes(source: Source) -> tuple[Fraction, Fraction]:
    drawn = source.choose or [source.value(0), source.value(source.count - 1)]
    return min(drawn), max(drawn)


def _takes_shares(source: Source) -> bool:
    """Whether 80% is 0.8 in this slot, as for a probability. Among exam marks it is 80."""
    return bool(source.formula) or max(map(abs, _extremes(source))) <= 1


def _shape(numbers: Sequence[Quantity], depth: int, text: str, label: str) -> Shape:
    if depth == 0 and len({number.value for number in numbers}) > 1:
        raise Unfilled(f"it gives more than one value for {label}")
    if depth < 2:
        return (len(numbers),) * depth
    breaks = [not WITHIN_A_ROW.fullmatch(text, one.end, other.start) for one, other in pairwise(numbers)]
    rows = sum(breaks) + 1
    width = len(numbers) // rows
    if breaks != [(place + 1) % width == 0 for place in range(len(breaks))] or rows * width != len(numbers) or rows < 2:
        raise Unfilled(f"the rows of {label} cannot be told apart. Write it as [[1, 2], [3, 4]]")
    return rows, width


def _sizes(family: Family, shapes: Mapping[str, Shape], values: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """The values of the quantities that are lengths. Raises `Unfilled` unless the lists agree with them."""
    sizes: dict[str | int, Fraction] = {}
    for name, shape in shapes.items():
        source = family.file.quantities[name]
        for size, length in zip(filter(None, (source.rows, source.length)), shape, strict=False):
            stated = Fraction(size) if isinstance(size, int) else values.get(size, Fraction(length))
            if sizes.setdefault(size, stated) != length:
                raise Unfilled(f"{source.label or name} has {length} entries where {sizes[size]} are expected")
    return {size: length for size, length in sizes.items() if isinstance(size, str)}


def _check_answer(family: Family, answer: Value) -> None:
    like = family.file.answer
    if like and (
        (like.min is not None and answer < like.min - 1e-9)
        or (like.max is not None and answer > like.max + 1e-9)
        or (like.whole and answer % 1)
    ):
        raise Unfilled(f"its numbers give {format_number(answer)}, which cannot be right")


def fill(
    family: Family, depths: Mapping[str, int], problem: Problem, roles: Sequence[str], options: Mapping[str, str | None]
) -> Filled:
    """Unroll the family's formula on the numbers of `problem`. Raises `Unfilled` if they do not fit it.

    Args:
        family: The formula that was named.
        depths: For each of its slots, 0 for a number, 1 for a vector and 2 for a matrix.
        problem: The question, with its slot numbers.
        roles: For each of those, a slot's name, `IDLE` or `SETTING`. `NEGATED` may stand before a slot's name.
        options: For each switch, its option, or None where the question does not set it.
    """
    file, text = family.file, problem.text
    chosen = {name: option or file.switches[name].default or "" for name, option in options.items()}
    for name in (name for name, option in chosen.items() if not option):
        choices = " or ".join(file.switches[name].options).replace("_", " ")
        raise Unfilled(f"it does not say which is meant: {choices}")
    numbers = []
    for number, role in zip(problem.quantities, roles, strict=True):
        source = file.quantities.get(role.removeprefix(NEGATED))
        number = as_share(number, text) if source and _takes_shares(source) else number
        numbers.append(replace(number, value=-number.value) if role.startswith(NEGATED) else number)
    given: dict[str, list[Quantity]] = defaultdict(list)
    for number, role in zip(numbers, roles, strict=True):
        given[role.removeprefix(NEGATED)].append(number)
    for number in given[SETTING][:1]:
        context = re.sub(r"^\S* |.*[.,;?] ", "", text[max(0, number.start - 30) : number.start])
        raise Unfilled(f"that formula has no place for “{context}{number.text}”")

    shapes, tags = dict[str, Shape](), dict[str, Quantity]()
    for name in filter(given.get, depths):
        shapes[name] = _shape(given[name], depths[name], text, file.quantities[name].label or name)
        tags |= dict(zip(formulas.entries(name, shapes[name]), given[name], strict=False))
    values = {name: number.value for name, number in tags.items()}
    counted = {name: value for name, value in _sizes(family, shapes, values).items() if name not in values}
    values, shapes = values | counted, shapes | dict.fromkeys(counted, ())
    defaulted = tuple(name for name, each in file.quantities.items() if each.default is not None and name not in shapes)
    if missing := [name for name in unrolling.used_by(file, chosen) if name not in (*shapes, *defaulted)]:
        raise Unfilled(f"{LACKS} {' or '.join(file.quantities[name].label or name for name in missing)}")

    case = Case(tuple(shapes.items()), tuple(chosen.items()), defaulted)
    try:
        unrolled = unrolling.unroll(file, case, Known(values), generating=False)
        answer = unrolled.formula.value(values)
    except (InputError, ExpressionError) as error:
        raise Unfilled(f"it cannot be worked out: {str(error).removeprefix('formula: ')}") from None
    _check_answer(family, answer)
    tree = unrolled.formula.substitute({name: number.name for name, number in tags.items()} | counted)
    solved = replace(problem, quantities=tuple(numbers), expression=tree, answer=answer, topic=family.topic)
    return Filled(family, unrolled, values, solved, tuple(name for name, option in options.items() if not option))
