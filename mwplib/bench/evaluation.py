"""Scoring a system on a test set, and comparing two."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any

import pandas as pd

from mwplib.bench import predictions, recorded
from mwplib.bench.predictions import Answer
from mwplib.bench.problems import read_test_set
from mwplib.errors import InputError
from mwplib.evaluation.intervals import Estimate, estimate, paired
from mwplib.expression.steps import shown
from mwplib.problem import Problem
from mwplib.text.normalise import printable
from mwplib.userdata.problems import CORPUS as OWN

SHIPPED = "shipped solver"
MOST_STEPS = 5  # longer solutions share one row of the breakdown
MOST_TOPICS = 30  # printed. A column of topics may hold anything


def _steps(problem: Problem) -> str:
    if problem.expression is None:
        return "unknown"
    count = sum(bool(node.operands) for node in problem.gold.walk())
    return str(count) if count < MOST_STEPS else f"{MOST_STEPS} or more"


def _percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """The scores of one system on one test set, in percent. `evaluate` makes it.

    Attributes:
        system: Its name.
        rows: A row a problem: `id`, `question`, `key`, `prediction`, `answered`, `right`, `topic`, `steps` and `group`.
            Where a problem's key is no number, `right` is NaN, and the problem counts only against `precision`.

    >>> import mwplib
    >>> problems = [mwplib.Problem(str(n), "", (), None, n, group=str(n)) for n in range(4)]
    >>> first, second = mwplib.evaluate([0, 1, 2, None], problems), mwplib.evaluate([0, 9, 9, 9], problems)
    >>> first.accuracy, first.answered, first.precision
    (75.0, 75.0, 100.0)
    >>> first.compare(second).mean, first.differences(second).id.tolist()
    (50.0, ['1', '2'])
    """

    system: str
    rows: pd.DataFrame

    @classmethod
    def of(cls, system: str, problems: Sequence[Problem], answers: Sequence[Answer]) -> "Evaluation":
        """From one answer for each problem."""
        keyed = pd.Series([not math.isnan(problem.answer) for problem in problems], dtype=bool)
        if not any(keyed):
            raise InputError("No problem has an 'answer' that is a number, or an 'equation', so nothing can be scored.")
        rows = pd.DataFrame(
            {
                "id": [problem.id for problem in problems],
                "question": [problem.text for problem in problems],
                "key": [problem.answer for problem in problems],
                "prediction": [answer.text for answer in answers],
                "answered": [bool(answer.text) for answer in answers],
                "numeric": [answer.numeric for answer in answers],
                "right": [float(answer.right) for answer in answers],
                "other_key": [answer.other_key for answer in answers],
                "topic": [problem.topic for problem in problems],
                "steps": list(map(_steps, problems)),
                "group": [problem.group or problem.id for problem in problems],
            }
        )
        return cls(system, rows.assign(right=rows.right.where(keyed)))

    @cached_property
    def _keyed(self) -> pd.DataFrame:
        return self.rows.dropna(subset="right").assign(pool="")

    @cached_property
    def _estimate(self) -> Estimate:
        return estimate(self._keyed, "right", "pool")

    @property
    def n(self) -> int:
        """The number of problems whose key is a number."""
        return len(self._keyed)

    @property
    def accuracy(self) -> float:
        """The share of those that it gets right. A declined problem counts as wrong."""
        return round(self._estimate.mean, 1)

    @property
    def low(self) -> float:
        """The lower end of the accuracy's 95% interval, which resamples groups of near-duplicates."""
        return round(self._estimate.low, 1)

    @property
    def high(self) -> float:
        """The upper end of that interval."""
        return round(self._estimate.high, 1)

    @property
    def answered(self) -> float | None:
        """The share that it does not decline."""
        return _percent(int(self._keyed.answered.sum()), self.n)

    @property
    def precision(self) -> float | None:
        """The share of its answers that are right, or None if it gives none."""
        needless = self.rows.numeric & self.rows.right.isna()
        return _percent(float(self._keyed.right.sum()), int(self._keyed.answered.sum() + needless.sum()))

    def by(self, column: str) -> pd.DataFrame:
        """The accuracy for each `topic`, or for each number of `steps` in the gold solution."""
        if column not in ("topic", "steps"):
            raise InputError(f"The accuracy can be broken down by 'topic' or by 'steps', and not by {column!r}.")
        parts = {name: estimate(part, "right", "pool") for name, part in self._keyed.groupby(column)}
        figures = [(name, each.n, each.mean, each.low, each.high) for name, each in parts.items()]
        return pd.DataFrame(figures, columns=[column, "n", "accuracy", "low", "high"]).round(1)

    def _shared(self, other: "Evaluation") -> tuple[pd.DataFrame, pd.DataFrame]:
        """The rows of each, for the problems that both were scored on. One test set must hold the other."""
        ours, theirs = (
            one[one.id.isin(two.id)].reset_index(drop=True) for one, two in permutations([self._keyed, other._keyed])
        )
        if len(ours) < min(self.n, other.n) or not ours[["id", "question"]].equals(theirs[["id", "question"]]):
            raise InputError(f"{self.system} and {other.system} were scored on different problems.")
        return ours, theirs

    def compare(self, other: "Evaluation") -> Estimate:
        """This system's accuracy minus the other's, in points, with the interval of the paired difference."""
        difference = paired(*self._shared(other), "right", "pool", keys=["id"])
        assert difference
        return difference

    def differences(self, other: "Evaluation") -> pd.DataFrame:
        """The problems that one of the two gets right and the other does not."""
        ours, theirs = self._shared(other)
        both = ours.assign(other_prediction=theirs.prediction, other_right=theirs.right)
        columns = ["id", "question", "key", "prediction", "right", "other_prediction", "other_right"]
        return both[both.right != both.other_right][columns].reset_index(drop=True)

    def to_dict(self) -> dict[str, object]:
        """What `mwp evaluate --json` prints."""
        names = ["system", "n", "accuracy", "low", "high", "answered", "precision"]
        return {name: getattr(self, name) for name in names}

    def remarks(self) -> list[str]:
        """What the figures alone would hide."""
        found = []
        if unread := (self._keyed.answered & ~self._keyed.numeric).sum():
            example = self._keyed.prediction[self._keyed.answered & ~self._keyed.numeric].iloc[0]
            found.append(
                f"{self.system}: no number can be read in {unread:,} of its answers, such as {example[:60]!r}."
            )
        if unkeyed := len(self.rows) - self.n:
            answered = (self.rows.numeric & self.rows.right.isna()).sum()
            found.append(
                f"{self.system}: the key is no number in {unkeyed:,} of the problems, which are left out of n. "
                f"It answers {answered:,} of them with a number, which counts against its precision."
            )
        if differing := self.rows.other_key.sum():
            found.append(
                f"{self.system}: {differing:,} of the problems have another key in the copy of the corpus that the run "
                "was tested on. Those keep the grades that the run gave them."
            )
        return found

    def __repr__(self) -> str:
        precision = "none" if self.precision is None else self.precision
        lines = [
            printable(self.system),
            f"  Accuracy   {self._estimate}, n = {self.n:,}",
            f"  Answered   {self.answered}",
            f"  Precision  {precision}",
        ]
        for column, title in ("topic", "By topic"), ("steps", "By number of steps"):
            if 1 < self._keyed[column].nunique() <= MOST_TOPICS:
                lines.append(f"  {title}")
                for name, n, accuracy, low, high in self.by(column).itertuples(index=False):
                    lines.append(
                        f"    {printable(name) or 'none':<32}{accuracy:5.1f} [{low:.1f}, {high:.1f}], n = {n:,}"
                    )
        return "\n".join(lines)


def describe_differences(first: Evaluation, second: Evaluation, count: int) -> str:
    """The first few problems on which two systems differ, for a terminal."""
    rows = first.differences(second)
    blocks = [f"They differ on {len(rows):,} problems."]
    for row in rows[:count].to_dict("records"):
        lines = [printable(f"{row['id']}: {row['question']}"), f"  Key: {shown(row['key'])}"]
        for system, side in (first.system, ""), (second.system, "other_"):
            grade = "right" if row[f"{side}right"] else "wrong"
            said = f"{row[f'{side}prediction']} ({grade})" if row[f"{side}prediction"] else "declined"
            lines.append(f"  {printable(f'{system}: {said}')}")
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def evaluate(
    predictions_or_system: Any, data: str | Path | Sequence[Problem], min_confidence: float | None = None
) -> Evaluation:
    """Score a system's answers on a test set.

    Args:
        predictions_or_system: The path of a file of predictions, of a trained solver or of a run's folder; None for the
            shipped solver; a DataFrame like such a file; a mapping from ids to predictions; a list in the problems'
            order; an object with `predict(problems)`; or a function of a question, such as `solve`. A prediction is
            a number, a text, an `Expression`, or None to decline.
        data: What `load_problems` takes, or what it returns.
        min_confidence: A solver declines below this. 0 forces an answer.

    >>> import mwplib
    >>> problems = [mwplib.Problem("q1", "What is 3 * 17?", (), None, 51)]
    >>> mwplib.evaluate({"q1": "$51"}, problems).accuracy, mwplib.evaluate(mwplib.solve, problems).accuracy
    (100.0, 100.0)
    """
    return evaluate_all([predictions_or_system], data, min_confidence, warnings.warn)[0]


def _name(system: Any) -> str:
    if system is None or isinstance(system, str | Path):
        return SHIPPED if system is None else str(system)
    return getattr(system, "__name__", type(system).__name__ if hasattr(system, "predict") else "predictions")


def _answers(system: Any, problems: Sequence[Problem], min_confidence: float | None) -> list[Answer]:
    if system is None:
        return predictions.from_solver(None, problems, min_confidence)
    if not isinstance(system, str | Path):
        return predictions.from_python(system, problems)
    if (path := Path(system)).is_dir():
        if runs := sorted(path.glob("runs/*/run.json")):
            raise InputError(f"{path} holds a profile's results. Name one of its runs, such as {runs[0].parent}.")
        return predictions.from_solver(path, problems, min_confidence)
    return predictions.from_file(path, problems)


def evaluate_all(
    systems: Sequence[Any],
    data: str | Path | Sequence[Problem],
    min_confidence: float | None,
    warn: Callable[[str], None],
) -> list[Evaluation]:
    """Like `evaluate`, for several systems. If a run was tested on a part of `data`, all are scored on that part."""
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence is {min_confidence}, and must be from 0 to 1.")
    problems = read_test_set(data, warn, tagged=False) if isinstance(data, str | Path) else data
    file = Path(data) if isinstance(data, str | Path) and problems[0].corpus == OWN and Path(data).is_file() else None
    found: list[Sequence[Answer | None]] = []
    for system in systems:
        if isinstance(system, str | Path) and recorded.is_record(Path(system)):
            by_id = recorded.from_record(Path(system), problems, file, min_confidence)
            found.append([by_id.get(problem.id) for problem in problems])
        else:
            found.append(_answers(system, problems, min_confidence))
    shared = [place for place, answers in enumerate(zip(*found, strict=True)) if None not in answers]
    if problems and not shared:
        raise InputError("These runs were tested on different problems, so they cannot be compared. Score each alone.")
    if len(shared) < len(problems):
        warn(f"Only {len(shared):,} of the {len(problems):,} problems are scored: those that each run was tested on.")
    return [
        Evaluation.of(_name(system), [problems[i] for i in shared], [answers[i] or Answer() for i in shared])
        for system, answers in zip(systems, found, strict=True)
    ]
