"""Grading a model that returns ranked trees and a topic."""

import math
from collections.abc import Sequence

import pandas as pd

from ..corpora import Problem
from ..expression import Expression
from . import metrics, multiple_choice

Ranked = Sequence[tuple[Expression, float]]


def open_response(
    test: Sequence[Problem], answers: Sequence[tuple[Ranked, str]], train: Sequence[Problem], split: str
) -> pd.DataFrame:
    """One chance: the likeliest tree, even if it has no value."""
    best = [ranked[0][0].to("postfix") for ranked, _ in answers]
    topics = [int(topic == p.topic) if p.topic else math.nan for p, (_, topic) in zip(test, answers, strict=True)]
    return metrics.grade_all(test, best, "postfix", train, split).assign(topic_right=topics)


def choices(test: Sequence[Problem], rankings: Sequence[Ranked], seed: int, column: str) -> pd.DataFrame:
    """The credit for each problem in `column`, and in `<column>_first` whether the first attempt was right."""
    rows = []
    for problem, trees in zip(test, rankings, strict=True):
        offered = multiple_choice.options(problem, seed)
        attempt = multiple_choice.attempts(problem, offered, trees)
        rows.append((multiple_choice.credit(attempt, len(offered)), int(attempt == 1)))
    return pd.DataFrame(rows, columns=[column, f"{column}_first"])
