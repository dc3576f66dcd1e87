"""What a model made of one question."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

import numpy as np

from mwplib.evaluation.metrics import Ranked, value_of
from mwplib.expression import Expression, Value
from mwplib.expression.steps import shown
from mwplib.problem import Problem


class Candidate(NamedTuple):
    """A tree, with the question's numbers at its leaves."""

    expression: Expression
    value: Value | None
    probability: float


class Attention(NamedTuple):
    """Where the decoder looks as it writes its best tree. Each row of `weights` sums to 1."""

    written: Sequence[str]
    tokens: Sequence[str]
    weights: np.ndarray  # (written, tokens)


@dataclass(frozen=True, repr=False)
class Inspection:
    """The candidates are the likeliest first. There are none if the model writes nothing that can be read."""

    question: str
    candidates: list[Candidate]
    attention: Attention | None

    @classmethod
    def of(cls, problem: Problem, ranked: Ranked, attention: Attention | None) -> "Inspection":
        """From trees in the problem's tags."""
        candidates = [Candidate(tree.substitute(problem.values), value_of(tree, problem), p) for tree, p in ranked]
        return cls(problem.text, candidates, attention)

    @property
    def expression(self) -> Expression | None:
        """The likeliest tree."""
        return self.candidates[0].expression if self.candidates else None

    @property
    def answer(self) -> Value | None:
        """Its value."""
        return self.candidates[0].value if self.candidates else None

    def __repr__(self) -> str:
        lines = [
            f"{each.probability:6.1%}  {each.expression} → {'no value' if each.value is None else shown(each.value)}"
            for each in self.candidates
        ]
        return "\n".join(lines) or "The model writes no whole expression."

    def _repr_html_(self) -> str:
        rows = []
        if self.attention:
            for written, weights in zip(self.attention.written, self.attention.weights, strict=True):
                words = (
                    f'<span style="background:rgba(230,159,0,{weight / weights.max():.2f})">{escape(token)}</span>'
                    for token, weight in zip(self.attention.tokens, weights, strict=True)
                )
                rows.append(f'<tr><th>{escape(written)}</th><td style="text-align:left">{" ".join(words)}</td></tr>')
        caption = "<caption>What the decoder reads as it writes each token</caption>"
        table = f"<table>{caption}{''.join(rows)}</table>" if rows else ""
        return f'<div class="mathjax_ignore tex2jax_ignore"><pre>{escape(repr(self))}</pre>{table}</div>'
