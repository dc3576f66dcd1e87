"""Grading what a model wrote. Malformed output, or an expression with no value, is a wrong answer."""

import math
from collections import Counter
from collections.abc import Sequence

import pandas as pd
from sacrebleu.metrics import BLEU

from mwplib.corpora import authors_infix
from mwplib.expression import Expression, ExpressionError, Value, parse
from mwplib.problem import Problem

Ranked = Sequence[tuple[Expression, float]]  # trees with their probabilities, the likeliest first

TOLERANCE = 1e-4
_BLEU2 = BLEU(max_ngram_order=2, smooth_method="add-k", smooth_value=1, tokenize="none", effective_order=True)


def same_value(found: Value, answer: Value) -> bool:
    """Within a relative tolerance. The absolute one only lets float noise equal an exact zero."""
    return math.isclose(found, answer, rel_tol=TOLERANCE, abs_tol=1e-12 if found == 0 or answer == 0 else 0)


def is_right(value: Value | None, problem: Problem) -> bool:
    """Whether the problem's key accepts `value`."""
    if value is not None and problem.one_means_yes:
        return same_value(value, 1.0) == same_value(problem.answer, 1.0)
    return value is not None and any(same_value(value, answer) for answer in (problem.answer, *problem.also_right))


def bleu2(predicted: str, gold: str) -> float:
    """From 0 to 100: equal weights on single tokens and pairs, with add-one smoothing of the pairs."""
    return _BLEU2.sentence_score(predicted, [gold]).score


def value_of(expression: Expression, problem: Problem) -> Value | None:
    """The value of an expression in the problem's tags, or None if it has none."""
    try:
        return expression.value(problem.values)
    except ExpressionError:
        return None


def _spaced(text: str) -> str:
    return " ".join(text.replace("(", " ( ").replace(")", " ) ").split())


def grade(problem: Problem, predicted: str, notation: str) -> dict[str, object]:
    """One row of a run's record."""
    gold = _spaced(problem.target(notation)) if problem.expression else ""
    predicted = _spaced(predicted)
    try:
        tree = parse(predicted, notation.rpartition("-")[2])
    except ExpressionError:
        tree = None
    value = value_of(tree, problem) if tree else None
    if right := is_right(value, problem):
        error = "" if predicted == gold or not gold else "right value, written otherwise"
    elif not predicted:
        error = "no answer"
    elif tree is None or value is None:
        error = "no value" if tree else "malformed"
    else:
        error = difference(tree, problem.expression) if problem.expression else "wrong value"
    same = authors_infix.same(predicted, gold, problem) if notation == authors_infix.NOTATION else predicted == gold
    return {
        "id": problem.id,
        "test_set": problem.corpus,
        "topic": problem.topic,
        "group": problem.group,
        "predicted": predicted,
        "gold": gold,
        "expression": int(same) if gold else None,
        "value": int(right),
        "bleu2": round(bleu2(predicted, gold), 2) if gold else None,
        "error": error,
    }


def difference(predicted: Expression, gold: Expression) -> str:
    """The kind of error in a tree that has the wrong value."""
    operators = [Counter(node.head for node in tree.walk() if node.operands) for tree in (predicted, gold)]
    leaves = [Counter(node.head for node in tree.walk() if not node.operands) for tree in (predicted, gold)]
    if steps := operators[0].total() - operators[1].total():
        return "too many steps" if steps > 0 else "too few steps"
    if operators[0] != operators[1]:
        return "wrong operator" if leaves[0] == leaves[1] else "wrong operator and number"
    return "wrong order" if leaves[0] == leaves[1] else "wrong number"


def grade_all(
    test: Sequence[Problem], predicted: Sequence[str], notation: str, train: Sequence[Problem], split: str
) -> pd.DataFrame:
    """A row a test problem. `seen`: training held the same problem; `wording_seen`: the same but for its numbers."""
    fingerprints = {problem.fingerprint for problem in train}
    wordings = {problem.wording for problem in train}
    rows = pd.DataFrame([grade(problem, text, notation) for problem, text in zip(test, predicted, strict=True)])
    rows.insert(1, "split", split)
    return rows.assign(
        seen=[int(problem.fingerprint in fingerprints) for problem in test],
        wording_seen=[int(problem.wording in wordings) for problem in test],
    )


def grade_ranked(
    test: Sequence[Problem], answers: Sequence[tuple[Ranked, str]], train: Sequence[Problem], split: str
) -> pd.DataFrame:
    """One chance: the likeliest tree, even if it has no value."""
    best = [ranked[0][0].to("postfix") for ranked, _ in answers]
    topics = [int(topic == p.topic) if p.topic else math.nan for p, (_, topic) in zip(test, answers, strict=True)]
    return grade_all(test, best, "postfix", train, split).assign(topic_right=topics)
