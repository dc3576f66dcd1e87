from collections import Counter

import pytest

from mwplib.corpora import arithmetic, folds, ledger
from mwplib.corpora.arithmetic import Row, prepare
from mwplib.generators import toy_stories

TEXT = "There are 96 figs, 12 trays and 4 tins."


@pytest.mark.parametrize(
    ("equation", "answer", "expression", "status"),
    [
        ("X = 96 / 12", "8", "n1 / n2", "used"),
        ("96 - 4 = x", "92", "n1 - n3", "used"),
        ("96 = x * 12", "8", "n1 / n2", "repaired"),
        ("96 - x = 12", "84", "n1 - n2", "repaired"),
        ("96 / x = 12", "8", "n1 / n2", "repaired"),
        ("(x + 4) * 12 = 96", "4", "n1 / n2 - n3", "repaired"),
        ("12 * x = 96 + 4 * x", "12", "n1 / (n2 - n3)", "repaired"),
        ("x = 96 * 7", "672", "n1 * 7", "used"),
        ("x = 96 = 4", "100", "n1 + n3", "repaired"),
        ("x = 4 / 12", "0.333", "n3 / n2", "repaired"),
    ],
)
def test_an_equation_becomes_an_expression(equation, answer, expression, status):
    entry = prepare(Row("own/1", TEXT, [equation], answer))
    assert (str(entry.problem.gold), entry.status) == (expression, status)


@pytest.mark.parametrize(
    ("equations", "reason"),
    [
        ([], "no equation"),
        (["x = y", "y = 4"], "system"),
        (["x * x = 4"], "not linear"),
        (["x + y = 4"], "more than one unknown"),
        (["x = 96 / 0"], "division by zero"),
        (["x = 12 / 5"], "disagrees"),
    ],
)
def test_a_problem_is_left_out_with_its_reason(equations, reason):
    entry = prepare(Row("own/1", TEXT, equations, "2"))
    assert (entry.status, entry.problem) == ("left out", None)
    assert reason in entry.reason


def test_equal_numbers_are_used_in_turn():
    assert str(prepare(Row("own/1", "4 rows of 4.", ["x = 4 * 4"], "16")).problem.gold) == "n1 * n2"


def test_infix_keeps_the_corpus_brackets_and_canonical_infix_drops_them(beads):
    assert beads.target("infix") == "( ( n1 - n2 ) * n3 )"
    assert beads.target("canonical-infix") == "(n1 - n2) * n3"


def test_generated_problems_are_seeded_and_have_positive_answers():
    problems = toy_stories.generate(300)
    assert problems[:20] == toy_stories.generate(20) != toy_stories.generate(20, seed=1)
    assert all(problem.gold.value(problem.values) == problem.answer > 0 for problem in problems)


def test_the_ledger_has_the_papers_counts():
    book = ledger.committed()
    single = book[~book.reason.isin(["no equation", "a system of equations"])]
    assert Counter(single.id.str.split("/").str[0]) == {"ai2": 395, "cc": 600, "il": 562, "mawps": 2373}


def test_the_committed_ledger_is_that_of_the_corpora(mirror):
    assert ledger.count().to_numpy().tolist() == ledger.committed().to_numpy().tolist()


def test_number_words_do_not_change_which_problems_are_used(mirror):
    assert [p.id for p in arithmetic.load(True)] == [p.id for p in arithmetic.load(False)]


@pytest.mark.parametrize(("corpus", "size"), [("mawps", 1921), ("asdiv-a", 1217), ("svamp", 4138)])
def test_standard_splits(mirror, corpus, size):
    split = folds.load(corpus, 0)
    whole, bodies = (split.test[: len(split.test) // 2], split.test[len(split.test) // 2 :])
    assert len(split.train) + len(whole) == size
    assert sum(len(body.text) < len(p.text) for p, body in zip(whole, bodies, strict=True)) > 0.98 * len(whole)
