"""What a report is made from: our records, and the published figures."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

from mwplib.corpora.arithmetic import FILES
from mwplib.evaluation.intervals import Estimate, estimate
from mwplib.paths import PACKAGE_DATA
from mwplib.report.verdicts import NOT_RUN, misfit
from mwplib.study.frames import RecordSet

ARITHMETIC = [*FILES, "generated"]


@cache
def published() -> dict[str, Any]:
    """The figures of both papers, and of the field, as their authors published them."""
    return tomllib.loads((PACKAGE_DATA / "published.toml").read_text(encoding="utf-8"))


def score(rows: pd.DataFrame, metric: str, over: str = "test_set") -> Estimate | None:
    """The mean of a metric over test sets, or over another column. None where no run has made these rows."""
    return estimate(rows, metric, over) if metric in rows and rows[metric].notna().any() else None


def pooled(rows: pd.DataFrame, metric: str) -> Estimate | None:
    """The mean of a metric over the rows themselves."""
    return score(rows.assign(pool=""), metric, "pool")


def shown(result: Estimate | None) -> str:
    """For a table's cell."""
    return str(result) if result else NOT_RUN


def with_n(result: Estimate | None) -> str:
    """For a table's cell, with the number of predictions."""
    return f"{result}, n = {result.n:,}" if result else NOT_RUN


@dataclass(frozen=True)
class Evidence:
    """The current records of one profile."""

    record_set: RecordSet

    @classmethod
    def open(cls, profile: str | Path = "cpu", out: str | Path | None = None) -> "Evidence":
        """`out` stands in for `results/`."""
        return cls(RecordSet.load(profile, out))

    @property
    def source(self) -> str:
        """The note under a table that says whose figures are ours."""
        profile = self.record_set.results.profile
        return f"Ours: profile `{profile.name}`. {profile.description}"

    @cached_property
    def misfits(self) -> dict[str, str]:
        """Why each run that did not fit its training data is flagged, by its name."""
        rows = self.record_set.predictions
        distinct = rows[rows.gold != ""].groupby("run")[["predicted", "gold"]].nunique()
        found = {}
        for record in self.record_set.current:
            # The solver draws new problems for each epoch, so its loss says nothing of its fit.
            if record.loss and record.name in distinct.index and record.model != "solver":
                found[record.name] = misfit(record.loss[-1], *distinct.loc[record.name])
        return {name: reason for name, reason in found.items() if reason}

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Every row of every record, `flagged` if its run is among the `misfits`."""
        rows = self.record_set.predictions
        return rows.assign(flagged=rows.run.isin(self.misfits))

    @cached_property
    def _by_variant(self) -> dict[Any, pd.DataFrame]:
        return dict(list(self.predictions.groupby("variant")))

    def rows(self, variant: str | Sequence[str], test_set: str | Sequence[str], split: str) -> pd.DataFrame:
        """The predictions of one or more variants on one or more test sets."""
        variants = [variant] if isinstance(variant, str) else variant
        sets = [test_set] if isinstance(test_set, str) else test_set
        parts = [self._by_variant[name] for name in variants if name in self._by_variant]
        rows = pd.concat(parts) if parts else self.predictions[:0]
        return rows[rows.test_set.isin(sets) & (rows.split == split)]

    def arithmetic(self, variant: str | Sequence[str], split: str = "paper") -> pd.DataFrame:
        """The predictions on the first paper's corpora."""
        return self.rows(variant, ARITHMETIC, split)

    def last_loss(self, variant: str) -> float | None:
        """The training loss of the last epoch on the paper's arithmetic split, as a mean over seeds."""
        runs = set(self.arithmetic(variant).run)
        losses = [record.loss[-1] for record in self.record_set.current if record.name in runs]
        return fmean(losses) if losses else None

    def course(self, variant: str, split: str = "paper") -> pd.DataFrame:
        """The paper's split asks about new values in fixed wordings, so there each question is its own group."""
        rows = self.rows(variant, "course", split)
        return rows.assign(group=rows.id) if split == "paper" else rows
