"""A solved problem, taken one operation at a time as the second paper's hints take it."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import Expression, Value
from mwplib.expression.steps import Step, shown, steps
from mwplib.problem import Problem
from mwplib.tutor import naming
from mwplib.tutor.ladder import Explanation, FamilySolution
from mwplib.tutor.typeset import pretty


def two_answers(tree: Expression) -> tuple[int, ...]:
    """Yes and no for a comparison, the two labels for a sign, and otherwise nothing."""
    return (1, 0) if tree.is_comparison else (1, -1) if tree.head == "sign" else ()


class Hint(NamedTuple):
    """`result` is the unrounded value of `expression`. A step of the expression itself has neither."""

    text: str
    expression: Expression | None = None
    result: Value | None = None


@dataclass(frozen=True)
class Worked:
    """A solved problem, and the family that it belongs to, if any."""

    problem: Problem
    match: naming.Match | None = None

    @cached_property
    def labels(self) -> dict[str, str]:
        """The family's label for each tag."""
        return self.match.labels() if self.match else {}

    @cached_property
    def names(self) -> dict[str, str]:
        """What to call each number of the expression."""
        return naming.names(self.problem, self.labels)

    @cached_property
    def _parts(self) -> list[str]:
        return [pretty(step.part, self.names) for step in self._steps]

    def growing(self) -> list[Hint]:
        """The numbers that matter, and then each part after its own parts."""
        tree, values = self.problem.gold, self.problem.values
        given = [
            name
            if name.startswith("“") and tag not in self.labels
            else f"{name} = {pretty(Expression(values[tag]), {})}"
            for tag, name in self.names.items()
        ]
        texts = [f"You need {', '.join(given[:-1])}{' and ' * (len(given) > 1)}{given[-1]}."] if given else []
        texts += [f"{'Then' if index else 'First'} work out {part}." for index, part in enumerate(self._parts[:-1])]
        ending = "The answer is yes if {}." if tree.is_comparison else "The answer is {}."
        return [Hint(text) for text in [*texts, ending.format(pretty(tree, self.names))]]

    @cached_property
    def _steps(self) -> list[Step]:
        return steps(self.problem.gold, self.problem.values)

    @cached_property
    def working(self) -> list[Hint]:
        """The last step gives the answer."""
        hints = []
        for step, part in zip(self._steps, self._parts, strict=True):
            operation = pretty(step.operation, {})
            link = ":" if step.part.is_comparison else " =" if step.result == step.exact else " ≈"
            text = f"{part}{link} {operation}" if part != operation else part
            hints.append(Hint(f"{text} {step.outcome.replace('-', '−')}", step.operation, step.result))
        if not hints:  # the question gives its own answer
            value = self.problem.answer
            tree = self.problem.gold.substitute(self.problem.values)
            hints = [Hint(f"{pretty(self.problem.gold, self.names)} = {shown(value).replace('-', '−')}", tree, value)]
        return hints

    @cached_property
    def explanation(self) -> Explanation:
        """In the family's named steps. Without any, each operation is a step."""
        if self.match and self.match.family.file.steps:
            return FamilySolution(self.problem, self.match, self.names).explanation()
        if self.match and self.match.family.file.let:
            with suppress(InputError):  # a `let` vector may have entries that the question does not give
                return FamilySolution(self.problem, self.match, self.names).explanation()
        *given, formula = (hint.text for hint in self.growing())
        idea = self.match.family.file.idea if self.match else None
        return Explanation(
            idea or "", [*given[:1], formula], "".join(given[:1]), [[hint.text] for hint in self.working], []
        )

    def gives_away(self, other: Problem) -> bool:
        """With only two possible answers, an example that always had the other one would give it away too."""
        values, theirs = self.problem.values, other.values
        if values == theirs:
            return True
        if two_answers(other.gold):
            return False
        if other.answer in (0, 1, 2):  # these turn up on the way in any example, and tell nothing
            return self.problem.answer == other.answer
        new = [value for name, value in values.items() if value != theirs.get(name)]
        numbers = [*new, self.problem.answer, *(step.result for step in self._steps)]
        return any(math.isclose(number, other.answer, rel_tol=1e-3) for number in numbers)
