"""The records as DataFrames."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from mwplib.errors import InputError
from mwplib.study.records import KEPT, TEXT_COLUMNS, Record, Results

METRICS = {
    "expression": "expression",
    "value": "value",
    "bleu2": "bleu2",
    "mcq": "mcq",
    "mcq_first": "mcq-first",
    "topic_right": "topic",
}
"""From a column of the predictions to the metric's name in scores.csv."""

RUN_COLUMNS = ["run", "model", "variant", "fold", "seed"]
SCORE_COLUMNS = ["run", "model", "variant", "split", "fold", "seed", "test_set", "metric", "value", "n"]


@dataclass(frozen=True)
class RecordSet:
    """The records in a folder that belong in its report, and why each other one does not."""

    results: Results
    current: list[Record]
    left_out: dict[str, str]

    @classmethod
    def of(cls, results: Results) -> "RecordSet":
        """Read every record in the folder."""
        current, left_out = [], {}
        for name in results.names():
            try:
                record = results.read(name)
                reason = "it is a tuning run" if record.parameters.get("tune") else results.staleness(record)
                if KEPT.search(name):
                    reason = f"it is kept beside {record.name}, and {reason or 'is in no report'}"
            except InputError as error:
                reason = str(error)
            if reason:
                left_out[name] = reason
            else:
                current.append(record)
        return cls(results, current, left_out)

    @classmethod
    def load(cls, profile: str | Path, out: str | Path | None) -> "RecordSet":
        """For a reader in Python, who is warned of each record that is left out."""
        record_set = cls.of(Results.for_reading(profile, out))
        for name, reason in record_set.left_out.items():
            warnings.warn(f"Left out {name}: {reason}", stacklevel=3)
        if not record_set.results.names():
            warnings.warn(f"{record_set.results.folder} holds no records.", stacklevel=3)
        return record_set

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """The rows of all current records, each with its run's name and settings."""
        frames = [
            self.results.rows(record.name).assign(
                run=record.name,
                model=record.model,
                variant=record.variant,
                fold=record.parameters.get("fold"),
                seed=record.seed,
            )
            for record in self.current
            if record.predictions
        ]
        rows = pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()
        columns = dict.fromkeys([*RUN_COLUMNS, *TEXT_COLUMNS, *METRICS, "seen", "wording_seen", "sampled", *rows])
        types = (
            {"fold": "Int64"}
            | dict.fromkeys(METRICS, "float")
            | dict.fromkeys([*RUN_COLUMNS[:3], *TEXT_COLUMNS], "str")
        )
        return rows.reindex(columns=list(columns)).astype(types)


def scores(predictions: pd.DataFrame) -> pd.DataFrame:
    """Each metric's mean, from 0 to 100, for each run, split and test set."""
    course = predictions[predictions.test_set == "course"]
    parts = [
        predictions,
        course.assign(test_set="course/" + course.topic),
        course[course.sampled == 1].assign(test_set="course-120"),
    ]
    keys = SCORE_COLUMNS[:7]
    long = pd.concat(parts).melt(keys, list(METRICS), var_name="metric", value_name="score").dropna(subset=["score"])
    table = long.groupby([*keys, "metric"], dropna=False).score.agg(value="mean", n="count").reset_index()
    table["value"] = (table["value"] * table.metric.map(lambda metric: 1 if metric == "bleu2" else 100)).round(2)
    return table.assign(metric=table.metric.map(METRICS))[SCORE_COLUMNS]


def load_predictions(profile: str | Path = "cpu", out: str | Path | None = None, text: bool = False) -> pd.DataFrame:
    """A row for each test problem of each current run. docs/formats.md lists the columns.

    Args:
        profile: `quick`, `cpu`, `paper`, or the path of a profile file.
        out: A folder that stands in for `results/`.
        text: Add each problem's text, as the column `question`. The corpora are downloaded if need be.

    >>> rows = load_predictions("cpu").query("run == 'type2-postfix-seed0'")
    >>> rows.test_set.value_counts().to_dict()
    {'mawps': 117, 'cc': 30, 'il': 28, 'ai2': 20}
    """
    records = RecordSet.load(profile, out)
    if not text:
        return records.predictions
    from mwplib.study.questions import questions

    rows = records.predictions
    known = {record.name: questions(records.results.run_of(record)) for record in records.current if record.predictions}
    keys = zip(rows.run, rows.test_set, rows.id, strict=True)
    return rows.assign(question=[getattr(known[run].get((test_set, id)), "text", "") for run, test_set, id in keys])


def load_scores(profile: str | Path = "cpu", out: str | Path | None = None) -> pd.DataFrame:
    """The table of scores.csv: a row for each run, test set and metric, in percent.

    Args:
        profile: `quick`, `cpu`, `paper`, or the path of a profile file.
        out: A folder that stands in for `results/`.

    >>> list(load_scores("cpu").columns)
    ['run', 'model', 'variant', 'split', 'fold', 'seed', 'test_set', 'metric', 'value', 'n']
    """
    return scores(RecordSet.load(profile, out).predictions)


def load_runs(profile: str | Path = "cpu", out: str | Path | None = None) -> pd.DataFrame:
    """A row for each current run: its parameters, device, seconds and loss curve.

    Args:
        profile: `quick`, `cpu`, `paper`, or the path of a profile file.
        out: A folder that stands in for `results/`.

    >>> len(load_runs("cpu").set_index("run").loss["type2-postfix-seed0"])  # a loss an epoch
    25
    """
    columns = ["model", "variant", "trained_on", "seconds", "loss", "commit"]
    rows = [
        {"run": record.name, **record.parameters, **record.model_dump(include=set(columns))}
        | {"device": record.device["name"], "precision": record.device["precision"]}
        for record in RecordSet.load(profile, out).current
    ]
    return pd.DataFrame(rows, columns=None if rows else ["run", *columns])
