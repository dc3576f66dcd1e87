"""What a report is made from: our records, and the published figures."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

from mwplib.corpora.arithmetic import FILES
from mwplib.evaluation.intervals import Estimate, estimate
from mwplib.paths import PACKAGE_DATA
from mwplib.study.frames import RecordSet

ARITHMETIC = [*FILES, "generated"]
NOT_RUN = "not run"


@cache
def published() -> dict[str, Any]:
    return tomllib.loads((PACKAGE_DATA / "published.toml").read_text(encoding="utf-8"))


def score(rows: pd.DataFrame, metric: str, over: str = "test_set") -> Estimate | None:
    """None where no run has made these rows."""
    return estimate(rows, metric, over) if metric in rows and rows[metric].notna().any() else None


def shown(result: Estimate | None) -> str:
    return str(result) if result else NOT_RUN


def with_n(result: Estimate | None) -> str:
    return f"{result}, n = {result.n:,}" if result else NOT_RUN


@dataclass(frozen=True)
class Evidence:
    record_set: RecordSet

    @classmethod
    def open(cls, profile: str | Path = "cpu", out: str | Path | None = None) -> "Evidence":
        return cls(RecordSet.load(profile, out))

    @property
    def source(self) -> str:
        profile = self.record_set.results.profile
        return f"Ours: profile `{profile.name}`. {profile.description}"

    def rows(self, variant: str | Sequence[str], test_set: str | Sequence[str], split: str) -> pd.DataFrame:
        rows = self.record_set.predictions
        variants, sets = ([given] if isinstance(given, str) else given for given in (variant, test_set))
        return rows[rows.variant.isin(variants) & rows.test_set.isin(sets) & (rows.split == split)]

    def arithmetic(self, variant: str | Sequence[str], split: str = "paper") -> pd.DataFrame:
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
