"""The second paper's three kinds of hint: the expression, the values of its parts, and a worked example."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mwplib.expression import Expression, Value
from mwplib.expression.operators import plain_number
from mwplib.expression.steps import Step, shown, steps
from mwplib.problem import Problem
from mwplib.tutor import naming
from mwplib.tutor.examples import as_printed
from mwplib.tutor.typeset import as_html, pretty


class Hint(NamedTuple):
    """`result` is the unrounded value of `expression`. A step of the expression itself has neither."""

    text: str
    expression: Expression | None = None
    result: Value | None = None


@dataclass(frozen=True)
class Worked:
    """A solved problem, and the labels that its generator gave its numbers."""

    problem: Problem
    labels: Mapping[str, str] = field(default_factory=dict)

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

    def gives_away(self, other: Problem) -> bool:
        """With only two possible answers, an example that always had the other one would give it away too."""
        values, theirs = self.problem.values, other.values
        if values == theirs:
            return True
        if other.gold.is_comparison or other.gold.head == "sign":
            return False
        new = [value for name, value in values.items() if value != theirs.get(name)]
        numbers = [*new, self.problem.answer, *(step.result for step in self._steps)]
        return any(math.isclose(number, other.answer, rel_tol=1e-3) for number in numbers)


@dataclass(frozen=True, repr=False)
class Hints:
    """The hints to one question. `hints` makes them.

    Attributes:
        topic: The question's topic.
        expression: The numbers that matter, and then the expression from its leaves up.
        value: The value of each part. The last is the answer.
        example: A question of the same kind with other numbers, worked through.
        reason: Why there are no hints, where the solver declines the question.

    >>> import mwplib
    >>> mwplib.hints("What is (16 - 7) * 8?").topic
    'Arithmetic'
    """

    topic: str | None
    expression: tuple[Hint, ...] = ()
    value: tuple[Hint, ...] = ()
    example: tuple[Hint, ...] = ()
    reason: str | None = None

    @classmethod
    def of(cls, worked: Worked, examples: Iterable[Worked]) -> "Hints":
        """The example is the first that does not give the answer away. Its question opens its first step."""
        example: list[Hint] = []
        if other := next((each for each in examples if not each.gives_away(worked.problem)), None):
            first, *rest = other.working
            example = [first._replace(text=f"{as_printed(other.problem)}\n{first.text}"), *rest]
        return cls(worked.problem.topic, tuple(worked.growing()), tuple(worked.working), tuple(example))

    def stages(self) -> dict[str, list[str]]:
        """By their titles, in the order to give them. The step that states the answer is not among them."""
        found = {
            "Topic": [self.topic] if self.topic else [],
            "Expression": [hint.text for hint in self.expression],
            "Values": [hint.text for hint in self.value[:-1]],
            "Example": [hint.text for hint in self.example],
        }
        return {title: texts for title, texts in found.items() if texts}

    def solution(self) -> list[str]:
        """The names, and then every step."""
        return [hint.text for hint in (*self.expression[:-1][:1], *self.value)]

    def to_dict(self) -> dict[str, object]:
        """What `mwp hints --json` prints."""

        def step(hint: Hint) -> dict[str, object]:
            if hint.result is None:
                return {"text": hint.text}
            return {"text": hint.text, "expression": str(hint.expression), "result": plain_number(hint.result)}

        kinds = {"expression": self.expression, "value": self.value, "example": self.example}
        lists = {name: list(map(step, hints)) for name, hints in kinds.items()}
        return {"topic": self.topic, **lists, "reason": self.reason}

    def _sections(self) -> dict[str, list[str]]:
        return self.stages() | {"Answer": [self.value[-1].text]} if self.value else {"No hints": [str(self.reason)]}

    def __repr__(self) -> str:
        sections = self._sections().items()
        return "\n".join("\n".join([title, *texts]).replace("\n", "\n  ") for title, texts in sections)

    def _repr_html_(self) -> str:
        return "".join(
            f"<details{' open' * (not self.value)}><summary>{title}</summary>"
            f"{'<br>'.join(map(as_html, texts))}</details>"
            for title, texts in self._sections().items()
        )
