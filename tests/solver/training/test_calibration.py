from dataclasses import replace

import numpy as np
import pytest

from mwplib import Problem, parse
from mwplib.solver.api import SHIPPED, Attempt
from mwplib.solver.network import Settings
from mwplib.solver.ranking import Candidate
from mwplib.solver.training.calibration import LEAST, MOST, calibrated, threshold


@pytest.mark.parametrize("easy_are_course", [True, False])
def test_many_right_answers_of_one_kind_do_not_excuse_wrong_ones_of_the_other(easy_are_course):
    confidence = np.repeat([0.99, 0.9, 0.705], [1000, 20, 10])
    assert threshold(confidence, confidence > 0.8, (confidence > 0.95) == easy_are_course) == 0.71


@pytest.mark.parametrize(("right", "expected"), [(True, LEAST), (False, MOST)])
def test_the_threshold_has_bounds(right, expected):
    assert threshold(np.full(4, 0.99), np.full(4, right), np.arange(4) > 1) == expected


def test_the_fitted_confidence_is_the_chance_of_being_right():
    """The model's own probabilities here are far too sure: the true log-odds are a third of them, less 1."""
    rng, problem = np.random.RandomState(0), replace(Problem.unsolved("Add 1 to 2."), answer=3)
    claimed = rng.uniform(-6, 12, 4000)
    chances = 1 / (1 + np.exp(1 - claimed / 3))
    attempts = [
        Attempt(problem, "arithmetic", [Candidate(parse("n1"), 3 if right else 1, 1.0)], evidence)
        for right, logit in zip(rng.rand(4000) < chances, claimed, strict=True)
        for evidence in [{"constant": 1.0, "probability": logit, "course": 0.0}]
    ]
    settings = calibrated(Settings.read(SHIPPED), [problem] * len(attempts), attempts)
    confidences = np.array([attempt.confidence(settings.calibration) for attempt in attempts])
    assert np.abs(confidences - chances).max() < 0.04
    assert chances[confidences >= settings.min_confidence].mean() == pytest.approx(0.93, abs=0.02)
