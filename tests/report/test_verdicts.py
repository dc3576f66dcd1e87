import pytest

from mwplib.evaluation.intervals import Estimate
from mwplib.report.tables import Table
from mwplib.report.verdicts import compare, misfit, on_accuracy, on_gain


def between(low, high, seeds=3, flagged=False):
    return Estimate((low + high) / 2, low, high, 100, seeds, flagged)


@pytest.mark.parametrize(
    ("ours", "lookup", "verdict"),
    [
        (None, None, "not run"),
        (between(91, 95), between(80, 90), "holds"),
        (between(88, 95), None, "consistent"),
        (between(80, 89), None, "does not hold"),
        (between(10, 20, flagged=True), None, "cannot tell: a run did not fit its training data"),
        (between(99, 100), between(99.9, 100), "cannot tell: the baseline scores 100 too"),
    ],
)
def test_the_verdict_on_a_published_accuracy_of_90(ours, lookup, verdict):
    assert on_accuracy(ours, 90, lookup) == verdict


@pytest.mark.parametrize(
    ("ours", "others", "verdict"),
    [
        (between(3, 9), {}, "holds"),
        (between(1, 4), {}, "holds, but is far smaller"),
        (between(-1, 4), {}, "does not hold"),
        (between(-1, 6), {}, "cannot tell: the interval is too wide"),
        (between(3, 9, seeds=2), {}, "cannot tell: 2 of 3 seeds"),
        (between(3, 9, flagged=True), {}, "cannot tell: a run did not fit its training data"),
        (between(-0.1, 0.1), {"baselines": [between(99.9, 100)]}, "cannot tell: the baseline scores 100 too"),
        (between(3, 9), {"controls": {"by value": between(2, 8)}}, "holds"),
        (between(3, 9), {"controls": {"by value": between(-1, 1)}}, "does not hold: it vanishes by value"),
        (between(3, 9), {"controls": {"by value": None}}, "cannot tell: it is not measured by value"),
    ],
)
def test_the_verdict_on_a_published_gain_of_10(ours, others, verdict):
    assert on_gain(ours, 10, **others) == verdict


def test_a_high_loss_or_a_collapse_is_a_misfit():
    assert [bool(misfit(*run)) for run in [(0.03, 40, 44), (0.29, 40, 44), (0.03, 3, 44)]] == [False, True, True]


@pytest.mark.parametrize(
    ("difference", "sentence"),
    [
        (None, "A has not been compared with b."),
        (between(-1, 7), "A cannot be told apart from b."),
        (between(1, 5), "A scores 3.0 points above b."),
        (between(-5, -1), "A scores 3.0 points below b."),
        (between(1, 5, flagged=True), "A cannot be compared with b, since a run did not fit its training data."),
    ],
)
def test_a_difference_counts_only_if_its_interval_leaves_out_zero(difference, sentence):
    assert compare(difference, "a", "b") == sentence


def test_a_table_explains_its_flags():
    for text in Table.markdown, Table.latex:
        assert "did not fit" in text(Table("T", [{"a": between(1, 5, flagged=True)}]))
        assert "did not fit" not in text(Table("T", [{"a": between(1, 5)}]))


def test_text_stays_text_in_every_format():
    table = Table("50% & more", [{"a_b": "=1|<b>"}])
    assert r"| =1\|&lt;b> |" in table.markdown()
    assert table.csv() == "a_b\n'=1|<b>\n"
    assert r"50\% \& more" in table.latex()
    assert r"a\_b" in table.latex()
