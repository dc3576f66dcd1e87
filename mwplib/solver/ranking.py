"""Choosing among a question's trees, and the evidence that the choice is right."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from mwplib.expression import Expression, ExpressionError, Value
from mwplib.problem import Problem

OUTCOMES = ("whole", "fractional", "negative on the way")


def outcome(tree: Expression, values: Mapping[str, Value]) -> int:
    """An index into `OUTCOMES`. The decoder sees no values, so it cannot tell if a tree gives 2.5 people or -3 eggs."""
    if any(node.operands and node.value(values) < 0 for node in tree.walk()):
        return 2
    return int(tree.value(values) % 1 != 0)


class Candidate(NamedTuple):
    """The likeliest of the trees that give one value, and the probability of them all."""

    tree: Expression
    value: Value
    probability: float


def plausibility(tree: Expression, values: Mapping[str, Value], expected: np.ndarray | None) -> float:
    """A log-probability. `expected` holds that of each outcome, as judged from the text."""
    try:
        tree.value(values)
    except ExpressionError:
        return -math.inf
    return 0.0 if expected is None else float(expected[outcome(tree, values)])


def value_key(value: Value) -> str:
    """The same for two ways to work out one value."""
    return f"{float(value) + 0:.9g}"


def candidates(trees: Iterable[tuple[Expression, float]], problem: Problem) -> list[Candidate]:
    """The likeliest first."""
    values = problem.values
    scored = [Candidate(tree, tree.value(values), math.exp(score)) for tree, score in trees if score > -math.inf]
    merged: dict[str, Candidate] = {}
    for each in sorted(scored, key=lambda each: -each.probability):
        first = merged.setdefault(key := value_key(each.value), each._replace(probability=0.0))
        merged[key] = first._replace(probability=first.probability + each.probability)
    return sorted(merged.values(), key=lambda each: -each.probability)


def logit(probability: float) -> float:
    """The log-odds, within about ±9."""
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def sigmoid(score: float) -> float:
    """From log-odds to a probability."""
    return (1 + math.tanh(score / 2)) / 2


def evidence(
    ranked: list[Candidate], problem: Problem, tokens: int, in_scope: float, kind: float, course: bool
) -> dict[str, float]:
    """`in_scope` and `kind` are the probabilities that the question is one to answer, and of its likeliest kind."""
    best, total = ranked[0], sum(each.probability for each in ranked)
    steps = sum(bool(node.operands) for node in best.tree.walk())
    return {
        "constant": 1.0,
        "probability": logit(best.probability),
        "lead": logit(best.probability / total if total else 0),
        "in scope": math.log(max(in_scope, 1e-4)),
        "kind": logit(kind) if course else 0.0,
        "course": float(course),
        "steps": 0.0 if course else math.log1p(steps),
        "no step": float(steps == 0),
        "unused": min(len(problem.quantities) - len(set(best.tree.names())), 4),
        "length": 0.0 if course else math.log(tokens / 40),
    }


def confidence(found: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """With no `weights`, the model's own probability."""
    score = sum(weight * found[name] for name, weight in (weights or {"probability": 1.0}).items())
    return sigmoid(score)
