"""95% intervals for accuracies and for paired differences between them.

Copies of one problem, or questions in one wording, are right or wrong together, and the seeds test some problems twice.
So the unit of resampling is the group, never the row.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

DRAWS = 2000
PAIRED_BY = ["test_set", "split", "seed", "id"]


class Estimate(NamedTuple):
    """In percent, over `n` predictions."""

    mean: float
    low: float
    high: float
    n: int

    def __str__(self) -> str:
        return f"{self.mean:.1f} [{self.low:.1f}, {self.high:.1f}]"

    @property
    def excludes_zero(self) -> bool:
        """Whether the whole interval lies on one side of zero."""
        return self.low > 0 or self.high < 0


@lru_cache(maxsize=32)
def _resamples(groups: int) -> np.ndarray:
    """How often each draw takes each group: (DRAWS, groups). Drawing is most of an interval's cost."""
    # RandomState's stream is frozen, so a report has the same numbers under every NumPy.
    return np.random.RandomState(0).multinomial(groups, np.full(groups, 1 / groups), DRAWS).astype("uint8")


def estimate(rows: pd.DataFrame, metric: str, over: str = "test_set") -> Estimate:
    """The mean of `metric` within each value of `over`, and then over those, as both papers average.

    The interval is a percentile bootstrap over groups. Where every row agrees that has no width, and the exact
    binomial interval for the number of groups takes its place.
    """
    rows = rows.dropna(subset=[metric])
    scale = 1 if metric == "bleu2" else 100
    cells = rows.groupby(["group", over])[metric]
    sums, counts = (each.unstack(fill_value=0).to_numpy(float) for each in (cells.sum() * scale, cells.count()))
    mean = float(np.mean(sums.sum(axis=0) / counts.sum(axis=0)))
    if rows[metric].nunique() == 1:
        reach = 100 * (1 - 0.025 ** (1 / len(sums)))
        return Estimate(mean, max(min(0, mean), mean - reach), min(100, mean + reach), len(rows))
    weights = _resamples(len(sums)).astype(float)
    totals = weights @ counts
    means = np.divide(weights @ sums, totals, out=np.full(totals.shape, np.nan), where=totals > 0)
    # A draw may miss a topic that has few groups. It then keeps its observed mean, so that the mix of topics is fixed.
    means = np.where(np.isnan(means), sums.sum(axis=0) / counts.sum(axis=0), means)
    low, high = np.percentile(means.mean(axis=1), [2.5, 97.5])
    return Estimate(mean, float(low), float(high), len(rows))


def paired(
    first: pd.DataFrame, second: pd.DataFrame, metric: str, over: str = "test_set", also: Sequence[str] = ()
) -> Estimate | None:
    """`first` minus `second`, on the rows that match in problem, seed and the columns `also`; None if none do."""
    keys = [*PAIRED_BY, *also]
    both = first.merge(second.groupby(keys, as_index=False).agg(other=(metric, "mean")), on=keys)
    if both.empty:
        return None
    both[metric] = both[metric] - both["other"]
    result = estimate(both, metric, over)
    return result if both[metric].any() else result._replace(low=-result.high)
