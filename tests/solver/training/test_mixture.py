import random
import re
from collections import Counter, defaultdict
from itertools import islice

import pytest

from mwplib.generators import world
from mwplib.solver.training import evaluation_sets, mixture
from mwplib.solver.training.mixture import augmentation, model_written, sampling
from mwplib.study.runs import SolverRun

OWN = {name: share or 10 for name, share in mixture.MIX.items() if name not in mixture.PUBLIC}


def test_a_model_that_ignores_the_question_fails_on_the_generator():
    answers = defaultdict(list)
    for story in islice(world.stories(0), 1500):
        for problem in story[:3]:
            answers[tuple(sorted(problem.values.values()))].append(problem.answer)
    best = sum(Counter(each).most_common(1)[0][1] for each in answers.values())
    assert best < 0.7 * sum(map(len, answers.values()))


def test_the_generator_has_whole_answers_and_numbers_that_play_no_part():
    problems = world.generate(500)
    assert all(problem.answer > 0 and problem.answer % 1 == 0 for problem in problems)
    assert sum(len(problem.quantities) > len(problem.gold.names()) for problem in problems) > 150


def test_variation_keeps_each_answer_and_each_span():
    for problem in mixture.draw(1500, 0, OWN):
        assert all(problem.text[each.start : each.end] == each.text for each in problem.quantities)
        if problem.expression:
            assert problem.gold.value(problem.values) == pytest.approx(problem.answer)


def test_a_spoilt_problem_is_one_to_decline(beads):
    rng = random.Random(0)
    spoilt = {each.topic: each for each in (augmentation.made_unanswerable(beads, rng) for _ in range(30)) if each}
    assert "earn" not in spoilt["no-question"].text
    assert len(spoilt["missing-information"].quantities) == 2


def test_training_meets_nothing_that_is_held_out_or_frozen():
    drawn = mixture.draw(3000, 0, OWN)
    assert not {each.group for each in drawn} & {each.group for each in mixture.held_out(public=False, sources=OWN)}
    texts = {each.text for source in ("stories", "drills", "declines") for each in sampling.fixed(source)}
    assert not texts & {each.text for name in evaluation_sets.FROZEN for each in evaluation_sets.frozen(name)}


def test_every_drill_can_be_taught_and_none_repeats_a_story():
    drills = sampling.fixed("drills")
    assert len(drills) == len(model_written.stories("drills")) > 3000
    assert not {each.fingerprint for each in drills} & {each.fingerprint for each in sampling.fixed("stories")}


def test_every_rewording_is_new_and_can_be_asked():
    rng = random.Random(0)
    assert sum(len(family.wordings) for family in model_written.families("rewordings")) > 1000
    for known, family in zip(model_written.families(), model_written.families("rewordings"), strict=True):
        assert len({*family.wordings} - {*known.wordings}) == len(family.wordings)
        drawn = next(family.value_sets(rng))
        for index in range(len(family.wordings)):
            asked = family.ask(index, drawn, rng)
            assert asked.gold.value(asked.values) == pytest.approx(asked.answer)


def test_a_bare_calculation_has_the_answer_that_its_text_gives():
    words = {"plus": "+", "minus|take away|−": "-", "times|multiplied by|[x×]": "*", "divided by|over|÷": "/"}
    for problem in mixture.draw(500, 0, {"sums": 1}, varied=False):
        text = re.search(r"[(\d].*[)\d]", problem.text)[0]
        for pattern, sign in words.items():
            text = re.sub(pattern, sign, text)
        assert eval(text) == pytest.approx(problem.gold.value(problem.values)) == problem.answer


@pytest.mark.parametrize("source", [name for name in mixture.OPTIONAL if name not in mixture.PUBLIC])
def test_a_further_source_plays_a_part_only_in_a_run_that_gives_it_a_share(source):
    plain, further = (SolverRun(epochs=1, generated=10_000, mix=mix) for mix in ({}, {source: 10}))
    assert plain.checksums() != further.checksums()
    for run in (plain, further):
        assert any(each.corpus == source for each in mixture.draw(200, 0, run.shares)) == (run is further)
        assert any(each.corpus == source for each in evaluation_sets.for_calibration(run.shares, run.generated)) == (
            run is further and source != "sums"
        )


def test_gsm8k_trees_give_their_answers_and_its_test_part_is_unseen(mirror):
    trees = [each for each in sampling.fixed("gsm8k") if each.expression]
    assert len(trees) > 5000
    assert all(each.gold.value(each.values) == pytest.approx(each.answer) for each in trees)
    drawn = mixture.draw(8000, 0, {"gsm8k": 1, "gsm8k-steps": 1}, varied=False)
    assert not {each.group for each in drawn} & {each.group for each in mixture.held_out(wanted="test")}


def test_the_further_public_sources_give_their_answers(mirror):
    for source, least in ("mathcamps", 3500), ("gsm8k-aug", 2000):
        problems = sampling.fixed(source)
        assert len(problems) > least
        assert all(each.gold.value(each.values) == pytest.approx(each.answer) for each in problems)


def test_a_question_that_school_teaches_is_no_longer_one_to_decline():
    def texts(mix):
        return " ".join(each.text for each in mixture.draw(700, 0, mix, varied=False))

    assert "greatest common divisor" in texts({"declines": 1})
    assert "greatest common divisor" not in texts({"declines": 1, "school": 1e-9})
