"""95% intervals for accuracies and for paired differences between them.

Copies of one problem, or questions in one wording, are right or wrong together, so the unit of resampling is the group
and never the row. Training with another seed gives another model, so the seeds are resampled too.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

DRAWS = 2000
PAIRED_BY = ["test_set", "split", "seed", "id"]
FLAG = "†"


class Estimate(NamedTuple):
    """In percent, over `n` predictions."""

    mean: float
    low: float
    high: float
    n: int
    seeds: int = 1
    flagged: bool = False  # some predictions are from a run that did not fit its training data

    def __str__(self) -> str:
        figures = f"{self.mean:z.1f} [{self.low:z.1f}, {self.high:z.1f}]"
        return f"{figures} {FLAG}" if self.flagged else figures

    @property
    def excludes_zero(self) -> bool:
        """Whether the whole interval lies on one side of zero."""
        return self.low > 0 or self.high < 0


def _tallies(rows: pd.DataFrame, scores: np.ndarray, over: str) -> np.ndarray:
    """(groups, 2, seeds, values of `over`): the sum of the scores, and their count."""
    labels = rows.group, rows.get("seed", pd.Series(0, rows.index)), rows[over]
    groups, seeds, cells = (pd.factorize(each, sort=True)[0] for each in labels)
    shape = groups.max() + 1, seeds.max() + 1, cells.max() + 1
    places = np.ravel_multi_index((groups, seeds, cells), shape)
    sums, counts = (np.bincount(places, weights, math.prod(shape)).reshape(shape) for weights in (scores, None))
    return np.stack([sums, counts], axis=1)


def _resampled(tallies: np.ndarray) -> np.ndarray:
    """(DRAWS, 2, values of `over`): the totals of each draw of groups and seeds, both with replacement."""
    groups, _, seeds, cells = tallies.shape
    # Groups with equal tallies are drawn as one, so the cost does not grow with the number of problems.
    frame = pd.DataFrame(tallies.reshape(groups, -1))
    _, first, copies = np.unique(pd.util.hash_pandas_object(frame, index=False), return_index=True, return_counts=True)
    order = np.argsort(first)
    rng = np.random.RandomState(0)  # its stream is frozen, so a report has the same numbers under every NumPy
    group_weights = rng.multinomial(groups, copies[order] / groups, DRAWS)
    seed_weights = rng.multinomial(seeds, np.full(seeds, 1 / seeds), DRAWS)
    totals = (group_weights @ frame.to_numpy()[first[order]]).reshape(DRAWS, 2, seeds, cells)
    return (totals * seed_weights[:, None, :, None]).sum(axis=2)


def estimate(rows: pd.DataFrame, metric: str, over: str = "test_set") -> Estimate:
    """The mean of `metric` within each value of `over`, and then over those, as both papers average.

    The interval is a percentile bootstrap over groups and seeds. Where every row agrees that has no width, and the
    exact binomial interval for the number of groups takes its place.
    """
    rows = rows.dropna(subset=[metric])
    scale = 1 if metric == "bleu2" else 100
    tallies = _tallies(rows, scale * rows[metric].to_numpy(float), over)
    sums, counts = tallies.sum(axis=(0, 2))
    mean = float(np.mean(sums / counts))
    if rows[metric].nunique() == 1:
        reach = 100 * (1 - 0.025 ** (1 / len(tallies)))
        low, high = max(min(0, mean), mean - reach), min(100, mean + reach)
    else:
        drawn_sums, drawn_counts = _resampled(tallies).transpose(1, 0, 2)
        # A draw may miss a topic that has few groups. It then keeps its observed mean, so the mix of topics is fixed.
        means = np.where(drawn_counts > 0, drawn_sums / np.maximum(drawn_counts, 1), sums / counts)
        low, high = np.percentile(means.mean(axis=1), [2.5, 97.5]).tolist()
    flagged = "flagged" in rows and bool(rows.flagged.any())
    return Estimate(mean, low, high, len(rows), tallies.shape[2], flagged)


def paired(
    first: pd.DataFrame, second: pd.DataFrame, metric: str, over: str = "test_set", keys: Sequence[str] = PAIRED_BY
) -> Estimate | None:
    """`first` minus `second`, on the rows that match in the columns `keys`; None if none do."""
    both = first.merge(second.groupby(list(keys), as_index=False).agg(other=(metric, "mean")), on=list(keys))
    both = both.assign(**{metric: both[metric] - both["other"]}).dropna(subset=[metric])
    if both.empty:
        return None
    result = estimate(both, metric, over)
    if "flagged" in second and second.flagged.any():
        result = result._replace(flagged=True)
    return result if both[metric].any() else result._replace(low=-result.high)
