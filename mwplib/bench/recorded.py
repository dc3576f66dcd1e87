"""The answers that a run's record holds, to set beside another system's."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from mwplib.bench.predictions import Answer
from mwplib.corpora.registry import TRAINABLE, Choice
from mwplib.errors import InputError
from mwplib.expression import ExpressionError, parse
from mwplib.expression.steps import shown
from mwplib.problem import Problem
from mwplib.study.profiles import load_profile
from mwplib.study.records import Record, Results

FOLD = re.compile(r"-fold\d+")


def is_record(folder: Path) -> bool:
    """Whether `folder` is a run's."""
    return (folder / "run.json").is_file()


def _records(folder: Path) -> Iterator[tuple[Record, pd.DataFrame]]:
    """A run on one fold comes with the runs on the other folds, which lie beside it."""
    results = Results(load_profile("quick"), folder.parents[1])  # reading a record takes no setting of a profile
    for name in results.names():
        if FOLD.sub("", name) == FOLD.sub("", folder.name) and (record := results.read(name)).predictions:
            yield record, results.rows(name)


def _as_seen(record: Record, problems: Sequence[Problem]) -> dict[str, Problem]:
    """By id, with the quantities that the record's tags refer to. A solver finds those that we do."""
    corpus, fold = record.parameters.get("corpus"), record.parameters.get("fold")
    seen = TRAINABLE[corpus].split(Choice(fold=fold)).test if corpus == problems[0].corpus else problems
    return {problem.id: problem.with_quantities() for problem in seen if problem.corpus == problems[0].corpus}


def _described(predicted: str, notation: str, problem: Problem) -> str:
    try:
        tree = parse(predicted, notation.rpartition("-")[2]).substitute(problem.values)
        return f"{tree} → {shown(tree.value())}" if tree.operands else shown(tree.value())
    except ExpressionError:
        return predicted


def from_record(folder: Path, problems: Sequence[Problem], min_confidence: float | None) -> list[Answer]:
    """Each recorded prediction keeps the grade that its run gave it. A problem that the run lacks is declined."""
    answers, test_sets = {}, set()
    ids = {problem.id for problem in problems}
    for record, rows in _records(folder.resolve()):
        test_sets |= {name for name in rows.test_set if "/" not in name}
        rows = rows[(rows.test_set == problems[0].corpus) & rows.id.isin(ids)]
        if rows.empty:
            continue
        if "answered" in rows:
            declined = rows.answered == 0 if min_confidence is None else rows.confidence < min_confidence
            rows = rows.assign(predicted=rows.predicted.mask(declined, ""))
        seen, notation = _as_seen(record, problems), record.parameters.get("notation", "postfix")
        for id, predicted, value in zip(rows.id, rows.predicted, rows.value, strict=True):
            answers[id] = Answer(_described(predicted, notation, seen[id]), True, value == 1) if predicted else Answer()
    if not answers:
        raise InputError(
            f"{folder} was not tested on these problems, but on: {', '.join(sorted(test_sets)) or 'none'}."
        )
    return [answers.get(problem.id, Answer()) for problem in problems]
