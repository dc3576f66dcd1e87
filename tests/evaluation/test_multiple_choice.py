from statistics import fmean

import pytest

from mwplib import parse
from mwplib.evaluation import multiple_choice
from mwplib.generators import course


@pytest.fixture(scope="module")
def problems():
    return course.corpus(6)


def test_rotations():
    assert list(map(str, multiple_choice.rotations(parse("(a - b) * c")))) == ["a - b * c"]


def test_options_are_distinct_and_hold_the_answer(problems):
    for problem in problems:
        offered = multiple_choice.options(problem)
        assert problem.answer in offered
        assert len(set(offered)) == (2 if problem.gold.is_comparison or problem.gold.head == "sign" else 4)


def test_credit_falls_with_each_attempt(beads):
    trees = [(parse("n1"), 0.4), (beads.gold, 0.3), (parse("n1 / 0"), 0.3)]
    assert multiple_choice.attempts(beads, [1, 72, 16, 2], trees) == 2
    assert [multiple_choice.credit(attempt, 4) for attempt in (1, 2, 3, 4)] == pytest.approx([1, 2 / 3, 1 / 3, 0])


def test_the_gold_tree_earns_all_the_credit_and_no_tree_earns_half(problems):
    assert fmean(multiple_choice.grade_all(problems, [[(p.gold, 1)] for p in problems], 0, "mcq").mcq) == 1
    assert fmean(multiple_choice.grade_all(problems, [[] for _ in problems], 0, "mcq").mcq) == pytest.approx(
        0.5, abs=0.04
    )
