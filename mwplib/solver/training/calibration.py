"""Grading an exported solver from raw text, and fitting its confidence."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from mwplib.evaluation.metrics import grade, is_right
from mwplib.problem import Problem
from mwplib.solver.attempt import Attempt
from mwplib.solver.network import Settings

PRECISION = 0.93  # of the answers in validation. The aim is 0.9, on questions that are harder than those
LEAST = 0.5  # an answer that is more likely wrong than right is never the default
MOST = 0.95


def threshold(confidence: np.ndarray, right: np.ndarray, course: np.ndarray) -> float:
    """The lowest that gives `PRECISION` on course questions and on stories. Pooled, the first would hide the second."""

    def enough(least: float) -> bool:
        answered = (right[(confidence >= least) & kind] for kind in (course, ~course))
        return all(each.sum() >= PRECISION * len(each) for each in answered)

    return next(filter(enough, np.arange(LEAST, MOST, 0.01).round(2).tolist()), MOST)


def calibrated(settings: Settings, problems: Sequence[Problem], attempts: Sequence[Attempt]) -> Settings:
    """With the weights of a logistic regression on the evidence, and the default threshold."""
    from sklearn.linear_model import LogisticRegression

    pairs = [(each, problem) for each, problem in zip(attempts, problems, strict=True) if each.doubt == "unsure"]
    pairs = [(each, problem) for each, problem in pairs if not each.exact and not each.reader]
    evidence = pd.DataFrame([each.evidence for each, _ in pairs if each.best])
    right = np.array([is_right(each.best.value, problem) for each, problem in pairs if each.best])
    if min(right.sum(), (~right).sum()) < 10:
        return settings  # too few to learn from
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(evidence, right)
    confidence = fitted.predict_proba(evidence)[:, 1]
    least = threshold(confidence, right, evidence.course.to_numpy() == 1)
    weights = {name: round(float(weight), 4) for name, weight in zip(evidence, fitted.coef_[0], strict=True)}
    return settings.model_copy(update={"calibration": weights, "min_confidence": least})


def graded(settings: Settings, problems: Sequence[Problem], attempts: Sequence[Attempt], split: str) -> pd.DataFrame:
    """`value` grades the forced answer, and `answered` says whether the default confidence lets it through."""
    rows = []
    for problem, attempt in zip(problems, attempts, strict=True):
        read = attempt.problem
        gold = problem.expression if read.values == problem.values else None
        as_read = replace(problem, text=read.text, quantities=read.quantities, expression=gold)
        row = grade(as_read, attempt.best.tree.to("postfix") if attempt.best else "", "postfix")
        confidence = attempt.confidence(settings.calibration)
        row |= {"split": split, "expression": None, "bleu2": None, "confidence": round(confidence, 3)}
        row["answered"] = int(attempt.stands(confidence, attempt.threshold(settings.min_confidence)))
        rows.append(row | ({"value": None, "error": ""} if math.isnan(problem.answer) else {}))
    return pd.DataFrame(rows)
