from collections import Counter

import pytest

from mwplib.corpora import duplicates, ml2800
from mwplib.evaluation import metrics
from mwplib.generators import course
from mwplib.generators.families import built_in


@pytest.fixture(scope="module")
def corpus():
    return course.corpus()


def test_the_corpus_has_the_papers_shape(corpus):
    assert len({problem.id for problem in corpus}) == 14_000
    assert Counter(Counter(problem.group for problem in corpus).values()) == {100: 28 * 5}
    assert {problem.topic for problem in corpus} == set(course.TOPICS)
    assert len(course.TOPICS) == 12


def test_thinning_gives_the_smaller_corpus(corpus):
    assert course.thinned(corpus, 3) == course.corpus(3)


def test_new_wordings_are_new_and_cover_every_family(corpus):
    new = course.new_wordings(corpus)
    assert not {problem.wording for problem in new} & {problem.wording for problem in corpus}
    assert len({problem.id.split("/")[0] for problem in new}) == 28


def test_longer_recurrences_are_longer_than_any_in_training(corpus):
    longer = course.longer_recurrences(2, beyond=[1])
    for family in course.RECURRENCES:
        known, new = ([len(p.gold.names()) for p in part if p.id.startswith(family)] for part in (corpus, longer))
        assert min(new) > max(known)


def test_the_sample_has_ten_questions_a_topic(corpus):
    chosen = course.sample(corpus, 0)
    assert Counter(p.topic for p in corpus if p.id in chosen) == dict.fromkeys(course.TOPICS, 10)


def test_no_wording_of_ours_is_near_one_of_the_papers(mirror):
    ours = list({problem.wording for family in built_in().values() for problem in family.questions(32)})
    theirs = list({problem.wording for problem in ml2800.load()})
    pairs = zip(*duplicates.near_duplicates(ours + theirs), strict=True)
    assert [ours[first] for first, second in pairs if first < len(ours) <= second] == []


def test_the_authors_answers_on_both_keys(mirror):
    """2,607 gives the per-topic figures of the paper's Table 1."""
    problems, answers = ml2800.load(), ml2800.authors_answers()
    right = Counter(p.corpus for p in problems if metrics.grade(p, answers[p.id], "postfix")["value"])
    assert Counter(p.corpus for p in problems) == {"ml-2800-published-key": 2800, "ml-2800": 2746}
    assert right == {"ml-2800-published-key": 2607, "ml-2800": 2150}
