import pandas as pd
import pytest
from scipy.stats import binomtest

from mwplib.evaluation.intervals import estimate, paired


def rows(values, test_set="a", copies=1):
    frame = pd.DataFrame({"value": values, "test_set": test_set, "split": "paper", "seed": 0})
    frame["group"] = test_set + frame.index.astype(str)
    return pd.concat([frame.assign(id=frame.group + f"/{copy}") for copy in range(copies)])


@pytest.mark.parametrize("right", [300, 400])
def test_independent_rows_get_the_binomial_interval(right):
    result, exact = estimate(rows([1] * right + [0] * (400 - right)), "value"), binomtest(right, 400).proportion_ci()
    assert (result.low, result.high) == pytest.approx((100 * exact.low, 100 * exact.high), abs=0.6)


def test_copies_do_not_narrow_the_interval():
    once, often = (estimate(rows([1, 1, 0] * 20, copies=copies), "value") for copies in (1, 10))
    assert often[:3] == pytest.approx(once[:3])


def test_each_test_set_counts_the_same():
    assert estimate(pd.concat([rows([1] * 90, "a"), rows([0] * 10, "b")]), "value").mean == 50


def test_the_name_of_a_test_set_changes_nothing():
    assert estimate(rows([1, 1, 0] * 20, ""), "value") == estimate(rows([1, 1, 0] * 20, "a"), "value")


def test_pairing_finds_a_gain_that_separate_intervals_hide():
    better, worse = rows([1] * 58 + [0] * 42), rows([1] * 50 + [0] * 50)
    assert estimate(better, "value").low < estimate(worse, "value").high
    gain = paired(better, worse, "value")
    assert (gain.mean, gain.excludes_zero) == (8, True)


def test_no_difference_and_nothing_to_pair():
    same = rows([1, 0] * 20)
    assert not paired(same, same, "value").excludes_zero
    assert paired(same, same.assign(seed=1), "value") is None


def test_the_interval_covers_the_seeds():
    worse, better = rows([1] * 200 + [0] * 800), rows([1] * 300 + [0] * 700).assign(seed=1)
    both = estimate(pd.concat([worse, better]), "value")
    assert (both.seeds, both.low < 20, both.high > 30) == (2, True, True)


def test_a_flagged_run_flags_what_it_is_compared_with():
    fitted, unfit = rows([1, 0] * 20).assign(flagged=False), rows([0] * 40).assign(flagged=True)
    assert [paired(*pair, "value").flagged for pair in [(fitted, unfit), (unfit, fitted), (fitted, fitted)]] == [
        1,
        1,
        0,
    ]
