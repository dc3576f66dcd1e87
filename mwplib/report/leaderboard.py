"""Every system that has a record, test by test, beside what a lookup, a leak or a shortcut would score."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from mwplib.corpora.registry import CORPORA, TRAINABLE
from mwplib.evaluation.intervals import Estimate
from mwplib.report.evidence import ARITHMETIC, Evidence, pooled, published
from mwplib.report.tables import INTERVALS, Table
from mwplib.userdata.problems import CORPUS as OWN

NOTES = [
    f"{INTERVALS} Each is the share of all test problems that get the right value, with an answer forced.",
    "Lookup: the expression of the nearest training problem. Leaked: test problems with a copy or a near-duplicate in "
    "training. Question removed: the same system on the story without its question sentence. An empty cell was not "
    "measured.",
    "Published rows are as their authors give them, and some chose their best epoch on the test data. The solver "
    "trains on other data than the other systems do, so the lookup and the leaks do not apply to it.",
]


class Test(NamedTuple):
    """The rows of one split that belong to some test sets."""

    title: str
    split: str
    sets: list[str]


TESTS = [
    *(Test(CORPORA[name].title, training.name, [name]) for name, training in TRAINABLE.items() if training.name),
    Test(CORPORA["ml-2800"].title, "outside", ["ml-2800"]),
    *(Test(f"Your corpus, {split} split", split, [OWN]) for split in ("paper", "grouped")),
    *(Test(f"Arithmetic, {split} split", split, ARITHMETIC) for split in ("paper", "grouped")),
    Test("Course, seen wordings", "paper", ["course"]),
    Test("Course, new wordings", "grouped", ["course"]),
    Test("The solver's held-out stories", "validation", ["stories"]),
]


def _mean(rows: pd.DataFrame, column: str) -> str:
    return f"{100 * rows[column].mean():.1f}" if column in rows and rows[column].notna().any() else ""


def _name(model: str, variant: str, rows: pd.DataFrame, test: Test) -> str:
    name = variant if model == "custom" or variant.startswith(model) else f"{model} {variant}"
    folds = TRAINABLE[test.sets[0]].folds if rows.fold.notna().any() else 0
    return f"{name} ({rows.fold.nunique()} of {folds} folds)" if rows.fold.nunique() < folds else name


def _ours(in_split: pd.DataFrame, test: Test) -> Iterator[tuple[float, dict[str, object]]]:
    tested = in_split[in_split.test_set.isin(test.sets)]
    if test.sets == ["course"] and test.split == "paper":  # new values in fixed wordings: see `Evidence.course`
        tested = tested.assign(group=tested.id)
    without_question = in_split[in_split.test_set == f"{test.sets[0]}/no-question"]
    # A record of version 0.1 lacks the two controls, so it borrows those of the lookup's own record.
    lookups = tested[tested.variant == "nearest-neighbour"]
    for (model, variant), rows in tested.groupby(["model", "variant"]):
        borrowed = lookups[:0] if model == "solver" or variant == "published-answers" else lookups
        borrowed = borrowed[borrowed.id.isin(rows.id)]
        accuracy: Estimate | None = pooled(rows, "value")
        if accuracy:
            yield (
                accuracy.mean,
                {
                    "System": _name(str(model), str(variant), rows, test),
                    "Source": "published answers, regraded" if variant == "published-answers" else "run here",
                    "Accuracy": str(accuracy),
                    "n": f"{accuracy.n:,}",
                    "Lookup": _mean(rows, "lookup") or _mean(borrowed, "value"),
                    "Leaked": _mean(rows, "leaked") or _mean(borrowed, "leaked"),
                    "Question removed": _mean(without_question[without_question.run.isin(rows.run)], "value"),
                },
            )


def _published(test: Test) -> Iterator[tuple[float, dict[str, object]]]:
    if test.split in ("standard", "outside"):
        for system, figures in published()["field"].items():
            if (figure := figures.get(test.sets[0])) is not None:
                removed = figures.get(f"{test.sets[0]}/no-question", "")
                yield figure, {"System": system, "Source": "published", "Accuracy": figure, "Question removed": removed}


def leaderboard(evidence: Evidence) -> Table:
    """Within each test that has a record, the best first."""
    lines = []
    for test in TESTS:
        if ours := list(_ours(evidence.predictions[evidence.predictions.split == test.split], test)):
            ranked = sorted([*ours, *_published(test)], key=lambda pair: -pair[0])
            lines += [dict.fromkeys(ours[0][1], "") | line | {"Test": test.title} for _, line in ranked]
    return Table("Leaderboard", [{"Test": line.pop("Test"), **line} for line in lines], [*NOTES, evidence.source])
