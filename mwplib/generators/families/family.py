"""A family: it draws values that meet its constraints, and puts them into a wording as a `Problem`."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import OPERATORS, Expression, ExpressionError, Value, format_number
from mwplib.expression.syntax import NAME, read_infix
from mwplib.generators.families import formulas, steps, wordings
from mwplib.generators.families.formulas import Term
from mwplib.generators.families.schema import MAX_ENTRIES, FamilyFile
from mwplib.generators.families.steps import NamedStep
from mwplib.paths import PACKAGE_DATA
from mwplib.problem import Problem
from mwplib.text import find_quantities
from mwplib.validation import explained, read_toml

MAX_BYTES = 1_000_000
TRIES = 5000  # draws in a row that may fail before a family counts as exhausted


class Exhausted(InputError):
    """A family has no further value set."""


@dataclass(frozen=True)
class Unrolled:
    """A family's formulas, for one choice of its vectors' lengths."""

    lengths: tuple[tuple[str, int | None], ...]
    computed: dict[str, Expression]
    formula: Expression
    require: tuple[Expression, ...]
    balance: tuple[Expression, ...]
    mistakes: tuple[Expression, ...]
    needed: tuple[str, ...]  # the names in the formula
    essential: tuple[str, ...]  # two value sets differ if they differ in one of these
    steps: tuple[NamedStep, ...]
    tagged: dict[tuple[str, ...], Expression] = field(default_factory=dict, compare=False, repr=False)


class ValueSet(NamedTuple):
    """A value for each of a family's quantities, and the answer that they give."""

    values: dict[str, Fraction]  # a vector's entries are named x[1], x[2], …
    unrolled: Unrolled
    answer: Value


class Family:
    """One kind of question, read from its file."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self._unrolled: dict[tuple[int | None, ...], Unrolled] = {}
        with explained(str(path)):
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"a family file may have {MAX_BYTES:,} bytes at most")
            self.file = FamilyFile.model_validate(read_toml(path))
            self._check_names()
            self.wordings = []
            for number, text in enumerate(self.file.wordings, 1):
                with explained(f"wordings[{number}]"):
                    self.wordings.append(wordings.read(text, self.file.quantities))
        self.topic = self.file.topic

    @property
    def is_bundled(self) -> bool:
        """Whether it comes with the library."""
        return self.path.is_relative_to(PACKAGE_DATA)

    def _check_names(self) -> None:
        sources = self.file.quantities
        step_names = [step.name for step in self.file.steps]
        for table, names in ("quantities", sources), ("let", self.file.let), ("steps", step_names):
            for name in names:
                if not re.fullmatch(NAME, name) or name in OPERATORS:
                    raise InputError(f"{table}.{name}: a name is letters, digits and '_', and is not a function's")
                if table != "quantities" and name in sources:
                    raise InputError(f"{table}.{name}: a quantity has this name already")
                if step_names.count(name) > 1:
                    raise InputError(f"steps.{name}: two steps have this name")
        for position, (name, source) in enumerate(sources.items()):
            if isinstance(source.length, str):
                size = sources[source.length] if source.length in list(sources)[:position] else None
                if size is None or size.formula or size.length:
                    raise InputError(f"quantities.{name}.length: '{source.length}' is no drawn number above it")
                if not all(size.value(index) in range(1, MAX_ENTRIES + 1) for index in range(size.count)):
                    raise InputError(f"quantities.{source.length}: a length is a whole number from 1 to {MAX_ENTRIES}")

    def _unroll(self, drawn: Mapping[str, int | None]) -> Unrolled:
        scope: dict[str, Term] = {}
        computed: dict[str, Expression] = {}
        for name, source in self.file.quantities.items():
            length = drawn.get(name)
            if source.formula:
                with explained(f"quantities.{name}.formula"):
                    term = formulas.expand(read_infix(source.formula), scope)
                if isinstance(term, tuple):
                    length = len(term)
                    computed |= {formulas.entry(name, index): part for index, part in enumerate(term, 1)}
                else:
                    computed[name] = term
            scope[name] = formulas.symbol(name, length)
        lengths = tuple((name, len(term) if isinstance(term, tuple) else None) for name, term in scope.items())
        for name, text in self.file.let.items():
            with explained(f"let.{name}"):
                scope[name] = formulas.expand(read_infix(text), scope)

        def read(place: str, text: str, comparison: bool = False) -> Expression:
            with explained(place):
                tree = formulas.number(read_infix(text), scope)
                if comparison and not tree.is_comparison:
                    raise InputError("this must be a comparison, such as 'a > 0'")
                return tree

        formula = read("formula", self.file.formula)
        require, balance = (
            tuple(read(f"{key}[{number}]", text, True) for number, text in enumerate(getattr(self.file, key), 1))
            for key in ("require", "balance")
        )
        mistakes = tuple(read(f"mistakes[{i}].formula", wrong.formula) for i, wrong in enumerate(self.file.mistakes, 1))
        needed = tuple(dict.fromkeys(formula.names()))
        essential = tuple(dict.fromkeys(name for tree in (formula, *require) for name in tree.names()))
        named = steps.unroll(self.file, dict(lengths), needed)
        return Unrolled(lengths, computed, formula, require, balance, mistakes, needed, essential, named)

    def _draw(self, rng: random.Random, fixed: Mapping[str, int]) -> tuple[dict[str, Fraction], Unrolled]:
        values: dict[str, Fraction] = {}
        lengths: dict[str, int | None] = {}
        for name, source in self.file.quantities.items():
            length = lengths[name] = int(values[source.length]) if isinstance(source.length, str) else source.length
            if length:
                values |= {formulas.entry(name, index + 1): source.draw(rng) for index in range(length)}
            elif not source.formula:
                values[name] = Fraction(fixed[name]) if name in fixed else source.draw(rng)
        if (shape := tuple(lengths.values())) not in self._unrolled:
            with explained(str(self.path)):
                self._unrolled[shape] = self._unroll(lengths)
        return values, self._unrolled[shape]

    def value_sets(self, rng: random.Random, fixed: Mapping[str, int] | None = None) -> Iterator[ValueSet]:
        """An endless stream of distinct value sets. Each `balance` comparison holds in every other one."""
        seen: set[tuple[Fraction, ...]] = set()
        for number in count():
            faults: Counter[str] = Counter()
            while faults.total() < TRIES:
                values, unrolled = self._draw(rng, fixed or {})
                found = self._accept(values, unrolled, number)
                if isinstance(found, str):
                    faults[found] += 1
                elif (key := tuple(values[name] for name in unrolled.essential)) in seen:
                    faults["quantities"] += 1
                else:
                    seen.add(key)
                    yield found
                    break
            else:
                place = "quantities" if faults["quantities"] else faults.most_common(1)[0][0]
                cause = f"they give only {number} distinct value sets" if faults["quantities"] else "no values fit"
                raise Exhausted(f"{self.path}: {place}: {cause}. Widen the ranges or loosen the conditions")

    @staticmethod
    def _accept(values: dict[str, Fraction], unrolled: Unrolled, number: int) -> ValueSet | str:
        """The value set, or the field that rules it out."""
        place = "quantities"
        try:
            for name, tree in unrolled.computed.items():
                value = tree.value(values)
                values[name] = value if isinstance(value, Fraction) else Fraction(format_number(value))  # as printed
            for index, condition in enumerate(unrolled.require):
                place = f"require[{index + 1}]"
                if not condition.value(values):
                    return place
            for index, condition in enumerate(unrolled.balance):
                place = f"balance[{index + 1}]"
                if condition.value(values) == number >> index & 1:
                    return place
            place = "formula"
            return ValueSet(values, unrolled, unrolled.formula.value(values))
        except ExpressionError as error:
            return f"{place}: {error}"

    def ask(
        self, wording: int, drawn: ValueSet, rng: random.Random | None, id: str = "", corpus: str = "course"
    ) -> Problem:
        """The question in wording number `wording`, counted from 0. Its tags are those that a reader finds in it."""
        values, unrolled, answer = drawn
        try:
            text, ends = wordings.fill(self.wordings[wording], values, unrolled.lengths, rng)
            quantities = find_quantities(text)
            found = {quantity.end: quantity for quantity in quantities}
            tags = {
                name: found[end].name for name, end in ends[::-1] if end in found and found[end].value == values[name]
            }
            if missing := [name for name in unrolled.needed if name not in tags]:
                if missing[0] not in dict(ends):
                    raise InputError(f"it does not give '{missing[0].split('[')[0]}' whole, which the formula needs")
                raise InputError(f"'{missing[0]}' cannot be read as a number in \"{text}\". Put spaces around it")
        except InputError as error:
            raise InputError(f"{self.path}: wordings[{wording + 1}]: {error}") from None
        if (key := tuple(tags[name] for name in unrolled.needed)) not in unrolled.tagged:
            unrolled.tagged[key] = unrolled.formula.substitute(tags)
        return Problem(id, text, quantities, unrolled.tagged[key], answer, self.topic, corpus, f"{self.name}/{wording}")

    def questions(self, number: int, seed: int = 0) -> list[Problem]:
        """So many questions, each with its own values, going through the wordings in a seeded order."""
        rng = random.Random(f"{self.name}/{seed}")
        order = rng.sample(range(len(self.wordings)), len(self.wordings))
        drawn = enumerate(islice(self.value_sets(rng), number))
        return [self.ask(order[index % len(order)], values, rng, f"{self.name}/{index}") for index, values in drawn]

    def __repr__(self) -> str:
        return f"<Family {self.name}: {self.file.formula}>"


def load_family(path: str | Path) -> Family:
    """Read a family file, and try each wording on some values. `InputError` names the file, the field and the cause."""
    family = Family(Path(path))
    rng = random.Random(0)
    sets = family.value_sets(rng)
    trials = list(islice(sets, 2 ** len(family.file.balance)))
    with suppress(Exhausted):  # a family may have few value sets
        trials.extend(islice(sets, 20))
    for drawn in trials:
        with explained(str(path)):
            steps.work_out(drawn.unrolled.steps, drawn.values, drawn.answer)
        for wording in range(len(family.wordings)):
            family.ask(wording, drawn, rng)
    return family


def _bundled(folder: str) -> dict[str, Family]:
    return {path.stem: Family(path) for path in sorted((PACKAGE_DATA / folder).glob("*.toml"))}


@cache
def built_in() -> dict[str, Family]:
    """The machine-learning course's families, by name."""
    return _bundled("families")


@cache
def syllabus() -> dict[str, Family]:
    """The skills of school mathematics from grade 1 to grade 7, by name."""
    return _bundled("syllabus")
