"""Where exercises come from: a family, or a typed question."""

import math
import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from mwplib.expression import Value
from mwplib.generators.families import Family, built_in
from mwplib.generators.families.family import Exhausted, ValueSet
from mwplib.generators.families.formulas import quantity_of
from mwplib.generators.families.schema import Answer
from mwplib.generators.families.wordings import PLACEHOLDER, Wording, quantities_in, switches_in
from mwplib.problem import Problem
from mwplib.solver.reader.slots import Filled
from mwplib.text.latex import MATHEMATICS
from mwplib.tutor import naming
from mwplib.tutor.examples import renumbered
from mwplib.tutor.mistakes import NAMED, Mistake
from mwplib.tutor.working import Worked

EXAMPLES = 30  # tried for one that does not give the answer away
DISPUTED = {"nats", "sample"}  # options: the base of a logarithm, and the divisor of a variance
SAMPLE = 200  # value sets that show what an undeclared answer is like
SMALLEST = 0.001  # of a built-in question's answers, other than 0. Canvas cannot mark a smaller one


class Draft(NamedTuple):
    """A question, with what its hints and choices are made from."""

    kind: str
    worked: Worked
    named: list[Mistake]
    examples: Callable[[], Iterator[Worked]]
    source: "FromFamily | None" = None


def _named(match: naming.Match | None) -> list[Mistake]:
    """The family's mistakes that can be made with the values that the question gives."""
    found = match.unrolled.mistakes(match.values) if match else []
    return [Mistake(float(value), NAMED, feedback) for value, feedback in found]


def _is_polished(wording: str) -> bool:
    return not wording[0].islower() and not re.search(r"[\^_*]", PLACEHOLDER.sub("", MATHEMATICS.sub("", wording)))


def _is_explicit(family: Family, wording: Wording) -> bool:
    """A solver may assume a default, but a student should be told where courses differ."""
    unsaid = family.file.switches.keys() - switches_in(wording).keys()
    return not any(DISPUTED & family.file.switches[name].options.keys() for name in unsaid)


def _shuffled(family: Family, rng: random.Random) -> Iterator[ValueSet]:
    """All of its value sets, in an order that gives nothing away.

    In their own order `balance` alternates. And half of a ReLU's answers are 0, so most such sets wait until the end.
    """
    sets, size, zeros = family.value_sets(rng), 2 ** len(family.file.balance), list[ValueSet]()
    while True:
        block: list[ValueSet] = []
        with suppress(Exhausted):
            block.extend(islice(sets, size))
        for drawn in rng.sample(block, len(block)):
            if (
                drawn.answer == 0
                and not drawn.unrolled.formula.is_comparison
                and len(zeros) < 5000
                and rng.random() < 0.8
            ):
                zeros.append(drawn)
            else:
                yield drawn
        if len(block) < size:
            yield from zeros
            return


def _inferred(family: Family) -> Answer:
    """The narrowest of the usual ranges that holds a sample of the family's answers."""
    answers: list[Value] = []
    with suppress(Exhausted):
        answers.extend(drawn.answer for drawn in islice(family.value_sets(random.Random(0)), SAMPLE))
    whole = all(answer % 1 == 0 for answer in answers)
    ranges: list[dict[str, int]] = [] if whole else [{"min": 0, "max": 1}, {"min": -1, "max": 1}]
    if all(re.search(r"(?i)percent", wording) for wording in family.file.wordings):
        ranges.append({"min": 0, "max": 100})
    for limits in [*ranges, {"min": 0}]:
        if limits["min"] <= min(answers) and max(answers) <= limits.get("max", max(answers)):
            return Answer.model_validate(limits | {"whole": whole})
    return Answer(whole=whole)


class FromFamily:
    """Its questions and its examples share no values, so that no example answers another question of the quiz."""

    def __init__(self, family: Family, rng: random.Random) -> None:
        self.family, self.rng, self._examples = family, rng, list[Worked]()
        self._wordings = list(range(len(family.wordings)))
        self._sets = _shuffled(family, rng)
        if family.is_bundled:  # some are written as students type, for the solver to learn from
            self._wordings = [
                i
                for i, text in enumerate(family.file.wordings)
                if _is_polished(text) and _is_explicit(family, family.wordings[i])
            ]
            self._sets = (
                drawn for drawn in self._sets if not 0 < math.fabs(drawn.answer) < SMALLEST and self._fitting(drawn)
            )

    @cached_property
    def answer(self) -> Answer:
        """What its answers are like. Ours all say so, where there is anything to say."""
        return self.family.file.answer or (Answer() if self.family.is_bundled else _inferred(self.family))

    def _fitting(self, drawn: ValueSet) -> list[int]:
        return [wording for wording in self.family.wordings_for(drawn) if wording in self._wordings]

    def _worked(self, drawn: ValueSet) -> Worked:
        wording = self.rng.choice(self._fitting(drawn))
        problem = self.family.ask(wording, drawn, None)
        sources = self.family.file.quantities.values()
        seen = quantities_in(self.family.wordings[wording])
        seen |= {size for each in sources for size in (each.length, each.rows) if isinstance(size, str)}  # by counting
        given = {name: value for name, value in drawn.values.items() if quantity_of(name) in seen}
        return Worked(problem, naming.match_family(self.family, drawn.unrolled, problem, given))

    def __iter__(self) -> Iterator[Draft]:
        for worked in map(self._worked, self._sets):
            yield Draft(self.family.name, worked, _named(worked.match), self.examples, self)

    def examples(self) -> Iterator[Worked]:
        """One serves all of a quiz's questions, except those whose answer it would give away."""
        yield from list(self._examples)
        for drawn in islice(self._sets, max(0, EXAMPLES - len(self._examples))):
            self._examples.append(self._worked(drawn))
            yield self._examples[-1]


def _renumbered(problem: Problem, rng: random.Random) -> Iterator[Worked]:
    return map(Worked, renumbered(problem, rng))


def typed(problem: Problem, kind: str, filled: Filled | None = None) -> Draft:
    """Where the solver's tree is a family's formula, that family lends its steps, its mistakes and an example."""
    rng = random.Random(problem.text)
    family = filled.family if filled else built_in().get(kind)
    if family:
        if filled:
            cases = [(filled.unrolled, filled.values)]
        else:
            cases = [(drawn.unrolled, {}) for drawn in islice(_shuffled(family, rng), 30)]
        for unrolled, values in cases:
            if match := naming.match_family(family, unrolled, problem, values):
                return Draft(kind, Worked(problem, match), _named(match), FromFamily(family, rng).examples)
    return Draft(kind, Worked(problem), [], partial(_renumbered, problem, rng))
