from dataclasses import replace

import pytest

from mwplib import Problem
from mwplib.corpora import duplicates, splits
from mwplib.generators import toy_stories


@pytest.fixture(scope="module")
def problems():
    return duplicates.with_groups(
        [replace(p, corpus="ab"[i % 4 == 0]) for i, p in enumerate(toy_stories.generate(400))]
    )


def ids(part):
    return {problem.id for problem in part}


def test_a_random_split_takes_its_share_of_each_corpus(problems):
    split = splits.at_random(problems, 0.05, 0)
    assert sorted(problem.corpus for problem in split.test) == ["a"] * 15 + ["b"] * 5
    assert ids(split.train) == ids(problems) - ids(split.test)


def test_a_split_rests_on_the_seed_and_not_on_the_order(problems):
    first, backwards, other = (
        splits.at_random(*given) for given in [(problems, 0.1, 0), (problems[::-1], 0.1, 0), (problems, 0.1, 1)]
    )
    assert ids(first.test) == ids(backwards.test) != ids(other.test)


def test_no_group_is_on_both_sides(problems):
    split = splits.by_group(problems, 0.1, 0)
    assert len(split.test) >= 40
    assert not {p.group for p in split.train} & {p.group for p in split.test}


def test_validation_never_touches_the_test_part(problems):
    split = splits.at_random(problems, 0.1, 0)
    tuning = splits.validation(split, 0)
    assert tuning.test
    assert ids(tuning.train) | ids(tuning.test) == ids(split.train)


def test_another_name_or_number_makes_a_near_duplicate():
    texts = [
        "Mia fills 4 trays with 6 figs apiece. How many figs are packed?",
        "Kofi fills nine trays with 2 figs apiece. How many figs are packed?",
        "A kite costs 4 dollars. What do 6 cost?",
    ]
    grouped = duplicates.with_groups([replace(Problem.unsolved(text), id=str(i)) for i, text in enumerate(texts)])
    assert [problem.group for problem in grouped] == ["0", "0", "2"]
