import pytest

from mwplib.evaluation.intervals import Estimate
from mwplib.report.experiments import judge
from mwplib.report.tables import Table


@pytest.mark.parametrize(
    ("difference", "verdict"),
    [
        (None, "A: not run."),
        (Estimate(3, -1, 7, 100), "A: no difference that these data can show."),
        (Estimate(3, 1, 5, 100), "A: 3.0 points better."),
        (Estimate(-3, -5, -1, 100), "A: 3.0 points worse."),
    ],
)
def test_a_difference_counts_only_if_its_interval_leaves_out_zero(difference, verdict):
    assert judge(difference, "A") == verdict


def test_text_stays_text_in_every_format():
    table = Table("50% & more", [{"a_b": "=1|<b>"}])
    assert r"| =1\|&lt;b> |" in table.markdown()
    assert table.csv() == "a_b\n'=1|<b>\n"
    assert r"50\% \& more" in table.latex()
    assert r"a\_b" in table.latex()
