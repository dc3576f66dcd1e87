"""The hints to one question: the ladder that a student climbs, and the second paper's three kinds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from mwplib.expression.operators import plain_number
from mwplib.tutor.examples import as_printed
from mwplib.tutor.ladder import Rung
from mwplib.tutor.typeset import as_html
from mwplib.tutor.working import Hint, Worked


@dataclass(frozen=True, repr=False)
class Hints:
    """The hints to one question. `hints` makes them.

    Attributes:
        topic: The question's topic.
        ladder: What a student is shown, in 8 presses at most: the idea, the formula, the steps and a worked example.
        expression: The paper's first kind: the numbers that matter, and then the expression from its leaves up.
        value: Its second: the value of each part. The last is the answer.
        example: Its third: a question of the same kind with other numbers, worked through.
        reason: Why there are no hints, where the solver declines the question.

    >>> import mwplib
    >>> [rung.title for rung in mwplib.hints(mwplib.quiz("f1_score")[0]).ladder]
    ['Idea', 'Formula', 'Step 1', 'Step 2', 'Step 3', 'Example']
    """

    topic: str | None
    _worked: Worked | None = field(default=None, compare=False)
    _example: Worked | None = field(default=None, compare=False)
    reason: str | None = None

    @classmethod
    def of(cls, worked: Worked, examples: Iterable[Worked]) -> "Hints":
        """The example is the first that does not give the answer away."""
        example = next((each for each in examples if not each.gives_away(worked.problem)), None)
        return cls(worked.problem.topic, worked, example)

    @cached_property
    def ladder(self) -> tuple[Rung, ...]:
        """No rung states the answer."""
        if not self._worked:
            return ()
        example = [as_printed(self._example.problem), *self._example.explanation.working()] if self._example else []
        return tuple(self._worked.explanation.rungs(example))

    @property
    def expression(self) -> tuple[Hint, ...]:
        """The paper's expression hints."""
        return tuple(self._worked.growing()) if self._worked else ()

    @property
    def value(self) -> tuple[Hint, ...]:
        """The paper's value hints."""
        return tuple(self._worked.working) if self._worked else ()

    @property
    def example(self) -> tuple[Hint, ...]:
        """The paper's example hints. The example's question opens its first step."""
        if not self._example:
            return ()
        first, *rest = self._example.working
        return first._replace(text=f"{as_printed(self._example.problem)}\n{first.text}"), *rest

    def stages(self) -> dict[str, list[str]]:
        """The lines of each rung, by its title."""
        return {title: list(lines) for title, lines in self.ladder}

    def solution(self) -> list[str]:
        """The values that are given, and then every step."""
        return self._worked.explanation.solution() if self._worked else []

    def to_dict(self) -> dict[str, object]:
        """What `mwp hints --json` prints."""

        def step(hint: Hint) -> dict[str, object]:
            if hint.result is None:
                return {"text": hint.text}
            return {"text": hint.text, "expression": str(hint.expression), "result": plain_number(hint.result)}

        kinds = {"expression": self.expression, "value": self.value, "example": self.example}
        lists = {name: list(map(step, hints)) for name, hints in kinds.items()}
        ladder = [{"title": title, "text": "\n".join(lines)} for title, lines in self.ladder]
        return {"topic": self.topic, "ladder": ladder, **lists, "reason": self.reason}

    def _sections(self) -> dict[str, list[str]]:
        if not self._worked:
            return {"No hints": [str(self.reason)]}
        return {"Topic": [str(self.topic)], **self.stages(), "Answer": self._worked.explanation.working()[-1:]}

    def __repr__(self) -> str:
        sections = self._sections().items()
        return "\n".join("\n".join([title, *texts]).replace("\n", "\n  ") for title, texts in sections)

    def _repr_html_(self) -> str:
        return "".join(
            f"<details{' open' * (not self._worked)}><summary>{title}</summary>"
            f"{'<br>'.join(map(as_html, texts))}</details>"
            for title, texts in self._sections().items()
        )
