import numpy as np
import pytest

from mwplib.solver.training.calibration import LEAST, MOST, threshold


@pytest.mark.parametrize("easy_are_course", [True, False])
def test_many_right_answers_of_one_kind_do_not_excuse_wrong_ones_of_the_other(easy_are_course):
    confidence = np.repeat([0.99, 0.9, 0.705], [1000, 20, 10])
    assert threshold(confidence, confidence > 0.8, (confidence > 0.95) == easy_are_course) == 0.71


@pytest.mark.parametrize(("right", "expected"), [(True, LEAST), (False, MOST)])
def test_the_threshold_has_bounds(right, expected):
    assert threshold(np.full(4, 0.99), np.full(4, right), np.arange(4) > 1) == expected
