"""What the solver returns, as data, as text and in Jupyter."""

from dataclasses import dataclass, field
from html import escape

from ..corpora import Problem
from ..expression import Expression, Value
from ..expression.operators import plain_number
from ..expression.working import Step, shown, steps


@dataclass(frozen=True, repr=False)
class Solution:
    """Where the solver declines, `answer`, `expression` and `topic` are None, and `reason` says why."""

    question: str
    answer: Value | None
    expression: Expression | None  # with the question's numbers at its leaves
    confidence: float
    topic: str | None
    reason: str | None
    _problem: Problem = field(compare=False)
    _tagged: Expression | None = field(compare=False)
    _kind: str = field(compare=False)

    @property
    def steps(self) -> list[str]:
        """The working, one operation a line."""
        return [str(step) for step in self._steps()]

    def _steps(self) -> list[Step]:
        return steps(self.expression) if self.expression else []

    def to_dict(self) -> dict[str, object]:
        """What `mwp solve --json` prints."""
        return {
            "answer": None if self.answer is None else plain_number(self.answer),
            "expression": self.expression and str(self.expression),
            "confidence": round(self.confidence, 4),
            "topic": self.topic,
            "reason": self.reason,
        }

    def _rows(self) -> dict[str, list[str]]:
        if self.answer is None or self.expression is None:
            return {"Declined": [str(self.reason)]}
        answer = ("yes" if self.answer else "no") if self.expression.is_comparison else shown(self.answer)
        rows = {"Answer": [answer], "Expression": [str(self.expression)], "Steps": self.steps}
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
