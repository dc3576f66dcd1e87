"""What the solver returns, as data, as text and in Jupyter."""

from dataclasses import dataclass, field
from html import escape

from mwplib.expression import Expression, Value
from mwplib.expression.operators import plain_number
from mwplib.expression.steps import Step, shown, steps
from mwplib.problem import Problem
from mwplib.solver.reader.slots import Filled
from mwplib.text.answer_unit import singular


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` returns. Where the solver declines, only `question`, `confidence` and `reason` are set.

    Attributes:
        question: The text as it was given.
        answer: A `Fraction` where it can be exact, and otherwise a float. Yes is 1 and no is 0.
        expression: The tree that gives the answer, with the question's numbers at its leaves.
        confidence: The estimated chance that the best expression is right, from 0 to 1.
        topic: `Arithmetic`, or a topic of the course.
        reason: Why the solver declined.
        unit: That of a story's answer, in the plural, where the question or its numbers make it plain.
        problem: The question as it was read, with its quantities and the expression in their names.
        family: The name of the question family that it was taken for, if any.
        filled: How a course question was read. `formula`, `slots` and `assumed` say it in words.

    >>> import mwplib
    >>> solution = mwplib.solve("What is (16 - 7) * 8?")
    >>> solution.steps
    ['16 - 7 = 9', '9 * 8 = 72']
    >>> solution.problem.gold
    parse('(n1 - n2) * n3')
    """

    question: str
    answer: Value | None
    expression: Expression | None
    confidence: float
    topic: str | None
    reason: str | None
    problem: Problem | None = field(default=None, compare=False)
    family: str | None = field(default=None, compare=False)
    filled: Filled | None = field(default=None, compare=False)
    unit: str | None = None

    @classmethod
    def declined(cls, question: str, reason: str, confidence: float = 0.0) -> "Solution":
        """The solution that gives a reason in place of an answer."""
        return cls(question, answer=None, expression=None, confidence=confidence, topic=None, reason=reason)

    @property
    def formula(self) -> str | None:
        """The name of the formula that a course question was taken to ask for."""
        return self.filled.family.title if self.filled else None

    @property
    def slots(self) -> dict[str, str]:
        """What the question was taken to give for each part of that formula."""
        return self.filled.slots() if self.filled else {}

    @property
    def assumed(self) -> dict[str, str]:
        """The defaults that stand in for what the question does not say."""
        return self.filled.defaults() if self.filled else {}

    @property
    def steps(self) -> list[str]:
        """The working, one operation a line."""
        return [str(step) for step in self._steps()]

    def _steps(self) -> list[Step]:
        return steps(self.expression) if self.expression else []

    def to_dict(self) -> dict[str, object]:
        """What `mwp solve --json` prints."""
        found: dict[str, object] = {
            "answer": None if self.answer is None else plain_number(self.answer),
            "expression": self.expression and str(self.expression),
            "confidence": round(self.confidence, 4),
            "topic": self.topic,
            "reason": self.reason,
        }
        if self.unit:
            found["unit"] = self.unit
        if self.filled:
            found |= {"formula": self.formula, "slots": self.slots, "assumed": self.assumed}
        return found

    def _rows(self) -> dict[str, list[str]]:
        if self.answer is None or self.expression is None:
            return {"Declined": [str(self.reason)]}
        answer = ("yes" if self.answer else "no") if self.expression.is_comparison else shown(self.answer)
        if self.unit:
            answer += f" {singular(self.unit) if self.answer == 1 else self.unit}"
        rows = {
            "Answer": [answer],
            "Formula": [self.formula] if self.formula else [],
            "Read as": [f"{name} = {value}" for name, value in self.slots.items()],
            "Assumed": [f"{name} = {value}" for name, value in self.assumed.items()],
            "Expression": [str(self.expression)],
            "Steps": self.steps,
        }
        # Only the parser is certain. Rounding must not make the model so.
        confidence = 1.0 if self.confidence == 1 else min(self.confidence, 0.99)
        return rows | {"Confidence": [f"{confidence:.0%}"], "Topic": [str(self.topic)]}

    def __repr__(self) -> str:
        rows = self._rows().items()
        return "\n".join(f"{'' if i else name:<12}{line}" for name, lines in rows for i, line in enumerate(lines))

    def _repr_html_(self) -> str:
        cell = 'style="text-align:left;vertical-align:top"'
        rows = "".join(
            f"<tr><th {cell}>{name}</th><td {cell}>{'<br>'.join(map(escape, lines))}</td></tr>"
            for name, lines in self._rows().items()
            if lines
        )
        tree = self.expression.svg() if self.expression else ""
        return f'<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:start"><table>{rows}</table>{tree}</div>'
