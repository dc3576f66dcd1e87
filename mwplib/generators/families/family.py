"""A family: it draws values that meet its constraints, and puts them into a wording as a `Problem`."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import ExpressionError, Value
from mwplib.expression.operators import RESERVED
from mwplib.expression.syntax import NAME
from mwplib.generators.families import formulas, steps, unrolling, wordings
from mwplib.generators.families.formulas import Shape
from mwplib.generators.families.functions import Known
from mwplib.generators.families.schema import MAX_ENTRIES, FamilyFile
from mwplib.generators.families.unrolling import Case, Unrolled
from mwplib.generators.families.wordings import Slot, Wording
from mwplib.paths import PACKAGE_DATA
from mwplib.problem import Problem
from mwplib.text import find_quantities
from mwplib.text.ordinals import as_share
from mwplib.validation import explained, read_toml

MAX_BYTES = 1_000_000
TRIES = 5000  # draws in a row that may fail before a family counts as exhausted


class Exhausted(InputError):
    """A family has no further value set."""


class ValueSet(NamedTuple):
    """A value for each of a family's quantities, and the answer that they give."""

    values: dict[str, Fraction]  # a vector's entries are named x[1], x[2], …
    unrolled: Unrolled
    answer: Value


class Family:
    """One kind of question, read from its file."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self._unrolled: dict[Case, Unrolled] = {}
        with explained(str(path)):
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"a family file may have {MAX_BYTES:,} bytes at most")
            self.file = FamilyFile.model_validate(read_toml(path))
            self._check_names()
            self.wordings: list[Wording] = []
            for number, text in enumerate(self.file.wordings, 1):
                with explained(f"wordings[{number}]"):
                    self.wordings.append(self.read_wording(text))
        self.topic = self.file.topic

    @cached_property
    def is_bundled(self) -> bool:
        """Whether it comes with the library."""
        return self.path.is_relative_to(PACKAGE_DATA)

    @property
    def title(self) -> str:
        """What to call its formula."""
        return self.file.name or self.name.replace("_", " ")

    def read_wording(self, text: str) -> Wording:
        """Raises `InputError` if it leaves a switch open, or has no words for one."""
        wording = wordings.read(text, self.file.quantities, self.file.switches)
        said = wordings.switches_in(wording)
        for name, switch in self.file.switches.items():
            if name not in said and switch.default is None:
                raise InputError(f"it does not set the switch '{name}', which has no default")
            if name in said and said[name] is None and not all(option.words for option in switch.options.values()):
                raise InputError(f"{{{name}}} needs words for each of the switch's options")
        return wording

    def _check_names(self) -> None:
        sources = self.file.quantities
        step_names = [step.name for step in self.file.steps]
        for table, names in (
            ("quantities", sources),
            ("let", self.file.let),
            ("steps", step_names),
            ("switches", self.file.switches),
        ):
            for name in names:
                if not re.fullmatch(NAME, name) or name in RESERVED:
                    raise InputError(f"{table}.{name}: a name is letters, digits and '_', and is not a function's")
                if table != "quantities" and name in sources:
                    raise InputError(f"{table}.{name}: a quantity has this name already")
                if step_names.count(name) > 1:
                    raise InputError(f"steps.{name}: two steps have this name")
        for position, (name, source) in enumerate(sources.items()):
            for key, length in ("length", source.length), ("rows", source.rows):
                if not isinstance(length, str):
                    continue
                size = sources[length] if length in list(sources)[:position] else None
                if size is None or size.formula or size.length or size.default is not None:
                    raise InputError(f"quantities.{name}.{key}: '{length}' is no drawn number above it")
                if not all(size.value(index) in range(1, MAX_ENTRIES + 1) for index in range(size.count)):
                    raise InputError(f"quantities.{length}: a length is a whole number from 1 to {MAX_ENTRIES}")

    def _defaulted(self, wording: Wording) -> tuple[str, ...]:
        given = wordings.quantities_in(wording)
        return tuple(
            name for name, each in self.file.quantities.items() if each.default is not None and name not in given
        )

    def _options(self, wording: Wording) -> dict[str, list[str]]:
        """For each switch, the options that the wording can ask for."""
        said, found = wordings.switches_in(wording), {}
        for name, switch in self.file.switches.items():
            fixed = said.get(name, switch.default)
            found[name] = [fixed] if fixed else list(switch.options)
        return found

    @cached_property
    def has_variants(self) -> bool:
        """Whether its wordings may differ in what they ask, by a switch or an optional quantity."""
        return bool(self.file.switches) or any(each.default is not None for each in self.file.quantities.values())

    def wordings_for(self, drawn: ValueSet) -> list[int]:
        """The numbers of the wordings that can ask about this value set."""
        if not self.has_variants:
            return list(range(len(self.wordings)))
        case = drawn.unrolled.case
        return [
            number
            for number, wording in enumerate(self.wordings)
            if self._defaulted(wording) == case.defaulted
            and all(option in self._options(wording)[switch] for switch, option in case.options)
        ]

    def lengths_for(self, wording: int) -> dict[str, int]:
        """The lengths that a wording fixes, by giving a vector entry by entry and never whole."""
        slots = [part for part in self.wordings[wording] if isinstance(part, Slot)]
        whole = {slot.name for slot in slots if not slot.indices}
        highest: dict[str, int] = {}
        for slot in slots:
            source = self.file.quantities[slot.name]
            for size, index in zip(filter(None, (source.rows, source.length)), slot.indices, strict=False):
                if isinstance(size, str) and slot.name not in whole:
                    highest[size] = max(index, highest.get(size, 0))
        return highest

    def _draw(
        self, rng: random.Random, fixed: Mapping[str, int], wording: int | None
    ) -> tuple[dict[str, Fraction], Case]:
        case = Case(())
        if self.has_variants:
            chosen = rng.choice(self.wordings) if wording is None else self.wordings[wording]
            options = tuple((switch, rng.choice(names)) for switch, names in self._options(chosen).items())
            case = Case((), options, self._defaulted(chosen))
        values: dict[str, Fraction] = {}
        shapes: dict[str, Shape] = {}
        for name, source in self.file.quantities.items():
            if source.formula or name in case.defaulted:
                continue
            sizes = filter(None, (source.rows, source.length))
            shape = shapes[name] = tuple(int(values[size]) if isinstance(size, str) else size for size in sizes)
            if not shape:
                values[name] = Fraction(fixed[name]) if name in fixed else source.draw(rng)
                continue
            with explained(f"{self.path}: quantities.{name}"):
                rows = [source.draw_row(shape[-1], rng) for _ in range(shape[0] if source.rows else 1)]
            values |= zip(formulas.entries(name, shape), chain.from_iterable(rows), strict=True)
        return values, case._replace(shapes=tuple(shapes.items()))

    def _unroll(self, values: dict[str, Fraction], case: Case) -> Unrolled | str:
        """The formulas, or the reason why these values give none, such as an index past a vector's end."""
        if case in self._unrolled:
            return self._unrolled[case]
        known = Known(values)
        try:
            unrolled = unrolling.unroll(self.file, case, known)
        except InputError as error:
            if known.asked:
                return str(error)
            raise InputError(f"{self.path}: {error}") from None
        if not unrolled.by_value:
            self._unrolled[case] = unrolled
        return unrolled

    def value_sets(
        self, rng: random.Random, fixed: Mapping[str, int] | None = None, wording: int | None = None
    ) -> Iterator[ValueSet]:
        """An endless stream of distinct value sets. Each `balance` comparison holds in every other one.

        Args:
            rng: The source of the draws.
            fixed: Values that are not drawn, such as a vector's length.
            wording: The number of a wording that every value set must fit.
        """
        seen: set[tuple[object, ...]] = set()
        for number in count():
            faults: Counter[str] = Counter()
            while faults.total() < TRIES:
                values, case = self._draw(rng, fixed or {}, wording)
                unrolled = self._unroll(values, case)
                found = unrolled if isinstance(unrolled, str) else self._accept(values, unrolled, number)
                if isinstance(found, str):
                    faults[found] += 1
                elif (
                    key := (case.options, case.defaulted, *(values[name] for name in found.unrolled.essential))
                ) in seen:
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
                values[name] = unrolling.as_printed(tree.value(values))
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

    def write(self, wording: int, drawn: ValueSet, rng: random.Random | None) -> tuple[str, list[tuple[str, int]]]:
        """The text of a question, and the name and the end of each of its numbers."""
        case, phrases = drawn.unrolled.case, {}
        for switch, option in case.options:
            words = self.file.switches[switch].options[option].words or [""]
            phrases[switch] = rng.choice(words) if rng else words[0]
        return wordings.fill(self.wordings[wording], drawn.values, case.shapes, rng, phrases)

    def ask(
        self, wording: int, drawn: ValueSet, rng: random.Random | None, id: str = "", corpus: str = "course"
    ) -> Problem:
        """The question in wording number `wording`, counted from 0. Its tags are those that a reader finds in it."""
        values, unrolled, answer = drawn
        try:
            text, ends = self.write(wording, drawn, rng)
            quantities = {quantity.end: quantity for quantity in find_quantities(text)}
            for name, end in ends:
                if end in quantities and quantities[end].value == 100 * values[name] != 0:
                    quantities[end] = as_share(quantities[end], text)
            tags = {
                name: quantities[end].name
                for name, end in ends[::-1]
                if end in quantities and quantities[end].value == values[name]
            }
            if missing := [name for name in unrolled.needed if name not in dict(ends)]:
                raise InputError(
                    f"it does not give '{formulas.quantity_of(missing[0])}' whole, which the formula needs"
                )
            if missing := [name for name in unrolled.formula.names() if name not in tags]:
                raise InputError(f"'{missing[0]}' cannot be read as a number in \"{text}\". Put spaces around it")
        except InputError as error:
            raise InputError(f"{self.path}: wordings[{wording + 1}]: {error}") from None
        tree = unrolled.formula.substitute(tags)
        return Problem(id, text, tuple(quantities.values()), tree, answer, self.topic, corpus, f"{self.name}/{wording}")

    def questions(self, number: int, seed: int = 0) -> list[Problem]:
        """So many questions, each with its own values, going through the wordings in a seeded order."""
        rng = random.Random(f"{self.name}/{seed}")
        order, found = rng.sample(range(len(self.wordings)), len(self.wordings)), []
        for index, drawn in enumerate(islice(self.value_sets(rng), number)):
            fitting = [wording for wording in order if wording in self.wordings_for(drawn)]
            found.append(self.ask(fitting[index % len(fitting)], drawn, rng, f"{self.name}/{index}"))
        return found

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
    for wording in range(len(family.wordings) * family.has_variants):
        trials.append(next(family.value_sets(rng, wording=wording)))
    for drawn in trials:
        with explained(str(path)):
            drawn.unrolled.check_mistakes(drawn.values)
            if family.file.steps:
                steps.work_out(drawn.unrolled, drawn.values, drawn.answer)
        for wording in family.wordings_for(drawn):
            family.ask(wording, drawn, rng)
    return family


def _bundled(folder: str) -> dict[str, Family]:
    return {path.stem: Family(path) for path in sorted((PACKAGE_DATA / folder).glob("*.toml"))}


@cache
def built_in() -> dict[str, Family]:
    """The families that the study's models and the tree decoder train on, by name."""
    return _bundled("families")


@cache
def catalogue() -> dict[str, Family]:
    """Every formula of an introductory course: the `built_in` families, and those in data/catalogue."""
    return built_in() | _bundled("catalogue")


@cache
def course_family(name: str) -> Family | None:
    """One family of the `catalogue`, without reading the others."""
    paths = (PACKAGE_DATA / folder / f"{name}.toml" for folder in ("families", "catalogue"))
    return next((Family(path) for path in paths if path.is_file()), None)


@cache
def syllabus() -> dict[str, Family]:
    """The skills of school mathematics from grade 1 to grade 7, by name."""
    return _bundled("syllabus")
