"""Multiple choice as in Tran et al. 2021: distractors from small changes to the gold tree, and falling credit."""

import math
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction

import pandas as pd

from mwplib.evaluation.metrics import Ranked, same_value, value_of
from mwplib.expression import Expression, Value
from mwplib.problem import Problem

OPTIONS = 4
SMALLEST_ROTATED = 5  # nodes
LEAF_CHANGES: list[tuple[str, float]] = [("+", 1), ("+", 2), ("+", -1), ("+", -2), ("*", 2), ("*", -1), ("*", 0.5)]
TRIES = 200


def _replace(tree: Expression, position: int, operand: Expression) -> Expression:
    return Expression(tree.head, (*tree.operands[:position], operand, *tree.operands[position + 1 :]))


def rotations(tree: Expression) -> Iterator[Expression]:
    """Each tree that is one rotation away, as in a search tree: (a - b) * c becomes a - b * c."""
    for position, operand in enumerate(tree.operands):
        if len(tree.operands) == len(operand.operands) == 2:
            yield _replace(operand, 1 - position, _replace(tree, position, operand.operands[1 - position]))
        yield from (_replace(tree, position, rotated) for rotated in rotations(operand))


def _change_leaf(tree: Expression, rng: random.Random) -> Expression:
    if not tree.operands:
        symbol, constant = rng.choice(LEAF_CHANGES)
        return Expression(symbol, (tree, Expression(Fraction(constant))))
    position = rng.randrange(len(tree.operands))
    return _replace(tree, position, _change_leaf(tree.operands[position], rng))


def options(problem: Problem, seed: int = 0) -> list[Value]:
    """The answer and three distinct distractors, shuffled. A yes or no, or a label of ±1, has just the other one."""
    rng = random.Random(f"{seed}/{problem.id}")
    gold, found = problem.gold, [problem.answer]
    if gold.is_comparison or gold.head == "sign":
        found.append(Fraction(1 - problem.answer if gold.is_comparison else -problem.answer or 1))
    else:
        rotated = list(rotations(gold)) if len(list(gold.walk())) >= SMALLEST_ROTATED else []
        for attempt in range(TRIES):
            tree = rng.choice(rotated) if rotated and rng.random() < 0.5 else _change_leaf(gold, rng)
            for _ in range(attempt // 20):  # one change is often not enough to move a clipped ReLU
                tree = _change_leaf(tree, rng)
            value = value_of(tree, problem)
            if value is not None and not any(math.isclose(value, other, rel_tol=1e-2, abs_tol=1e-9) for other in found):
                found.append(value)
            if len(found) == OPTIONS:
                break
    return rng.sample(found, len(found))


def attempts(problem: Problem, offered: Sequence[Value], trees: Sequence[tuple[Expression, float]]) -> int:
    """The attempt at which the answer is picked. Options go by the weight of their trees, and ties as offered."""
    weighed = [(value, weight) for tree, weight in trees if (value := value_of(tree, problem)) is not None]
    order = sorted(offered, key=lambda option: -sum(weight for value, weight in weighed if same_value(value, option)))
    return order.index(problem.answer) + 1


def credit(attempt: int, offered: int) -> float:
    """1 at the first attempt, and 0 at the last. Guessing earns a half."""
    return (offered - attempt) / (offered - 1)


def grade_all(test: Sequence[Problem], rankings: Sequence[Ranked], seed: int, column: str) -> pd.DataFrame:
    """The credit for each problem in `column`, and in `<column>_first` whether the first attempt was right."""
    rows = []
    for problem, trees in zip(test, rankings, strict=True):
        offered = options(problem, seed)
        attempt = attempts(problem, offered, trees)
        rows.append((credit(attempt, len(offered)), int(attempt == 1)))
    return pd.DataFrame(rows, columns=[column, f"{column}_first"])
