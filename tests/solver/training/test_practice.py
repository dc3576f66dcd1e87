import pytest

from mwplib.corpora import duplicates
from mwplib.evaluation.metrics import same_value
from mwplib.generators.families import catalogue
from mwplib.solver.api import load
from mwplib.solver.reader.network import NO_NUMBER, UNKNOWN
from mwplib.solver.reader.slots import fill
from mwplib.solver.training import evaluation_sets
from mwplib.solver.training.reader import mixture, practice
from mwplib.solver.training.reader.questions import as_read


def labels(text, *fillers):
    return list(practice.labelled(load().formulas, [practice.Group(text=text, fillers=fillers)]))


def test_the_key_decides_the_label():
    population, sample, twisted, wordy = labels(
        "What is the variance of 2, 4 and 9{}?",
        ("", 26 / 3),
        (", as I would have it", 13),
        (", plus its square root", 26 / 3 + (26 / 3) ** 0.5),
        (" good for", "no number"),
    )
    assert (population.kind, population.roles, population.options) == ("variance", ("x",) * 3, {"divisor": None})
    assert (sample.kind, sample.options) == ("variance", {"divisor": "sample"})
    assert (twisted.kind, wordy.kind) == (UNKNOWN, NO_NUMBER)
    assert [each.is_answerable for each in (population, sample, twisted, wordy)] == [True, True, False, False]


def test_a_question_that_lacks_an_input_keeps_its_formula():
    whole, lacking = labels(
        "A dense layer has 20 inputs{}. Count its parameters.", (" and 5 units", 105), ("", "lacks an input")
    )
    assert (lacking.kind, lacking.roles, lacking.is_answerable) == (whole.kind, whole.roles[:1], False)


def test_a_group_with_no_reachable_key_is_left_out():
    assert labels("What is the variance of 2, 4 and 9{}?", ("", 123.456), (" good for", "no number")) == []


def test_practice_takes_its_share_of_the_mix():
    practised = labels("What is the variance of 2, 4 and 9{}?", ("", 26 / 3))
    drawn = mixture.with_practice(100, 0, practised, public=False)
    ours = [each for each in drawn if each.problem.answer == practised[0].problem.answer]
    assert len(ours) / len(drawn) == pytest.approx(mixture.PRACTICE, abs=0.02)


def test_no_practice_question_nearly_repeats_one_that_judges_the_reader():
    names = (*evaluation_sets.FROZEN, *evaluation_sets.BLIND_VALIDATION)
    judges = [as_read(each.text) for name in names for each in evaluation_sets.frozen(name)]
    written = [problem for group in practice.groups() for problem, _ in group.questions()]
    assert len(written) > 5000
    assert duplicates.leaked(written, judges) == []


def test_a_stored_label_gives_its_questions_key():
    some = practice.groups(short=True)[::40]
    answerable = [each for each in practice.stored(some) if each.is_answerable]
    assert len(answerable) > 2 * len(some)
    for each in answerable:
        family = catalogue()[each.kind]
        depths = load().formulas.settings.forms[each.kind].depths
        answer = fill(family, depths, each.problem, each.roles, each.options).problem.answer
        assert same_value(answer * (100 if each.percent else 1), each.problem.answer), each.problem.text
