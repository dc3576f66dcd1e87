"""The answers that a run's record holds, to set beside another system's."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from mwplib.bench.predictions import Answer
from mwplib.corpora.registry import TRAINABLE, Choice
from mwplib.errors import InputError
from mwplib.evaluation.metrics import is_right
from mwplib.expression import ExpressionError, parse
from mwplib.expression.steps import shown
from mwplib.problem import Problem
from mwplib.study.profiles import load_profile
from mwplib.study.records import Record, Results
from mwplib.userdata.problems import CORPUS as OWN
from mwplib.userdata.problems import solved_problems
from mwplib.userdata.read import read_rows

FOLD = re.compile(r"-fold\d+")


def _folders(folder: Path) -> list[Path]:
    """A run's name without its fold stands for the runs on all the folds."""
    if (folder / "run.json").is_file():
        return [folder]
    return sorted(
        path.parent for path in folder.parent.glob("*-fold*/run.json") if FOLD.sub("", path.parent.name) == folder.name
    )


def is_record(folder: Path) -> bool:
    """Whether `folder` names a run, or the runs on a corpus's folds."""
    return bool(_folders(folder))


def _records(folder: Path) -> Iterator[tuple[Record, pd.DataFrame]]:
    results = Results(load_profile("quick"), folder.parents[1])  # reading a record takes no setting of a profile
    for name in (each.name for each in _folders(folder)):
        if (record := results.read(name)).predictions:
            yield record, results.rows(name)


def _as_seen(record: Record, rows: pd.DataFrame, problems: Sequence[Problem], file: Path | None) -> dict[str, Problem]:
    """The problems of the test that the run was asked, by their ids in its record.

    Each has the test's id, and the quantities and the key that the run had.
    """
    if "own corpus" in record.data:
        if not file or hashlib.sha256(file.read_bytes()).hexdigest() != record.data["own corpus"]:
            return {}
        ids = {f"{OWN}/{row.number}": row.id or str(row.number) for row in read_rows(file)}
        theirs = solved_problems(file, number_words=record.parameters.get("number_words", True))
        return {problem.id: replace(problem, id=ids[problem.id]) for problem in theirs}
    # In a file, an id such as chal-1 names a public corpus's problem. A row's number does not.
    asked = {each.id: each for each in problems if each.corpus in set(rows.test_set) or not each.id.isdecimal()}
    corpus, fold = record.parameters.get("corpus"), record.parameters.get("fold")
    if corpus in TRAINABLE and corpus != "arithmetic" and rows.id.isin(asked).any():
        return {each.id: each for each in TRAINABLE[corpus].split(Choice(fold=fold)).test if each.id in asked}
    return asked


def _described(predicted: str, notation: str, problem: Problem) -> str:
    try:
        tree = parse(predicted, notation.rpartition("-")[2]).substitute(problem.values)
        return f"{tree} → {shown(tree.value())}" if tree.operands else shown(tree.value())
    except ExpressionError:
        return predicted


def from_record(
    folder: Path, problems: Sequence[Problem], file: Path | None, min_confidence: float | None
) -> dict[str, Answer]:
    """By id, for the problems that the run was tested on. Each keeps the grade that its run gave it.

    `file` is the one that `problems` were read from, if any.
    """
    answers, test_sets = {}, set()
    keys = {problem.id: problem for problem in problems}
    for record, rows in _records(folder.resolve()):
        rows = rows[~rows.test_set.str.contains("/")]  # such as the test with its questions removed
        test_sets |= {
            "its profile's own corpus, as that file was then" if name == OWN else name for name in rows.test_set
        }
        seen, notation = _as_seen(record, rows, problems, file), record.parameters.get("notation", "postfix")
        rows = rows[rows.id.isin(seen) & (file is not None or rows.test_set == problems[0].corpus)]
        if "answered" in rows:
            declined = rows.answered == 0 if min_confidence is None else rows.confidence < min_confidence
            rows = rows.assign(predicted=rows.predicted.mask(declined, ""))
        for id, predicted, value in zip(rows.id, rows.predicted, rows.value, strict=True):
            problem = seen[id]
            text = _described(predicted, notation, problem.with_quantities()) if predicted else ""
            other_key = not math.isnan(problem.answer) and not is_right(problem.answer, keys[problem.id])
            if text and other_key:
                text += f" (on the run's copy of the problem, whose key is {shown(problem.answer)})"
            answers[problem.id] = Answer(text, bool(text), bool(text) and value == 1, other_key)
    if not answers:
        tested = ", ".join(sorted(test_sets)) or "none"
        raise InputError(f"{folder} was not tested on these problems, but on: {tested}.")
    return answers
