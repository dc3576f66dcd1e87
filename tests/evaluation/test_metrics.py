import math
from dataclasses import replace

import pytest

from mwplib.corpora import arithmetic
from mwplib.evaluation import metrics


@pytest.mark.parametrize(
    ("predicted", "expression", "value", "error"),
    [
        ("n1 n2 - n3 *", 1, 1, ""),
        ("n3 n1 n2 - *", 0, 1, "right value, written otherwise"),
        ("n2 n1 - n3 *", 0, 0, "wrong order"),
        ("n1 n2 + n3 *", 0, 0, "wrong operator"),
        ("n1 n2 - n2 *", 0, 0, "wrong number"),
        ("n1 n2 -", 0, 0, "too few steps"),
        ("n1 n2 - *", 0, 0, "malformed"),
        ("", 0, 0, "no answer"),
        ("[unknown]", 0, 0, "malformed"),
        ("n1 n2 n2 - /", 0, 0, "no value"),
        ("n9", 0, 0, "no value"),
    ],
)
def test_grades(beads, predicted, expression, value, error):
    row = metrics.grade(beads, predicted, "postfix")
    assert (row["expression"], row["value"], row["error"]) == (expression, value, error)


def test_spare_brackets_count_in_infix_alone(beads):
    matches = [metrics.grade(beads, "(n1 - n2) * n3", name)["expression"] for name in ("infix", "canonical-infix")]
    assert matches == [0, 1]


def test_the_tolerance_is_relative():
    assert metrics.same_value(1000.05, 1000)
    assert not metrics.same_value(2e-6, 1e-6)


def test_bleu2_by_hand():
    assert metrics.bleu2("n1 n2 + n3 *", "n1 n2 - n3 *") == pytest.approx(100 * math.sqrt(4 / 5 * (2 + 1) / (4 + 1)))
    assert metrics.bleu2("n1 n2 -", "n1 n2 - n3 *") == pytest.approx(100 * math.exp(1 - 5 / 3))


def test_a_problem_is_seen_only_with_the_same_words_and_numbers(beads):
    text = beads.text.replace("16", "17")
    other = arithmetic.prepare(arithmetic.Row("own/2", text, ["x = (17 - 7) * 8"], "80")).problem
    rows = metrics.grade_all([beads, other], ["", ""], "postfix", [replace(beads, text=beads.text.upper())], "paper")
    assert rows[["seen", "wording_seen"]].to_numpy().tolist() == [[1, 1], [0, 1]]
