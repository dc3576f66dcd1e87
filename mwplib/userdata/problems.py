"""A user's own corpus: from its rows to problems, with what is wrong in each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from mwplib.corpora import checking, duplicates, splits
from mwplib.errors import InputError
from mwplib.expression import ExpressionError, parse
from mwplib.problem import Problem
from mwplib.userdata.read import read_rows
from mwplib.userdata.rows import Row

CORPUS = "own"
PLAIN_EQUATION = re.compile(r"(?:[xX] ?=)?([-+*/() .0-9]*)(?:= ?[xX])?")
LEAST = 10  # problems to train on


class Entry(NamedTuple):
    """With no `problem` the row could not be read. Each of the three texts is empty, or says what is wrong."""

    row: int
    problem: Problem | None
    fault: str = ""
    wrong_answer: str = ""
    missing_number: str = ""
    checked: bool = False  # its equation was set against an answer


def check_row(row: Row, number_words: bool = True) -> Entry:
    """The row as a problem, with its equation checked against its question and its answer."""
    if row.fault:
        return Entry(row.number, None, row.fault)
    found = checking.check(row.fields, number_words)
    problem = replace(found.problem, id=f"{CORPUS}/{row.number}", corpus=CORPUS)
    return Entry(row.number, problem, found.fault, found.wrong_answer, found.missing_number, found.checked)


def _untagged(row: Row, id: str) -> Problem | None:
    """A row with a whole number for its answer, and at most a plain sum for its equation. None for any other."""
    plain = PLAIN_EQUATION.fullmatch(row.equation)
    if not plain or not re.fullmatch(r"-?[0-9]{1,30}(\.0)?", row.answer):
        return None
    answer = Fraction(int(row.answer.removesuffix(".0")))
    try:
        tree = parse(plain[1].replace("/", " / ")) if plain[1] else None
        agreed = tree is None or tree.value() == answer
    except ExpressionError:
        return None
    return Problem(id, row.question, (), tree, answer, row.topic, CORPUS) if agreed else None


def keyed_problems(path: Path, warn: Callable[[str], None], tagged: bool = True) -> list[Problem]:
    """The problems of a file as a test: each has the file's own id, or its row's number, and the file's answer.

    Finding quantities is most of the work, and scoring needs none. Without `tagged`, a plain row is spared it.
    """
    problems, rows_by_id = [], dict[str, int]()
    for row in read_rows(path):
        if row.fault:
            warn(f"{path}: row {row.number} is left out: {row.fault}.")
            continue
        id = row.id or str(row.number)
        if rows_by_id.setdefault(id, row.number) != row.number:
            raise InputError(f"{path}: rows {rows_by_id[id]} and {row.number} have the same id, {id!r}. Change one.")
        problem = None if tagged else _untagged(row, id)
        problems.append(problem or replace(checking.check(row.fields).with_stated_key(), id=id, corpus=CORPUS))
    return problems


def read_entries(path: Path, number_words: bool = True) -> list[Entry]:
    """Every row of a file, checked."""
    return [check_row(row, number_words) for row in read_rows(path)]


def solved_problems(
    path: Path, warn: Callable[[str], None] = lambda _: None, number_words: bool = True
) -> list[Problem]:
    """The problems of a file that a model can train on. Each other row is reported through `warn`."""
    found, problems = read_entries(path, number_words), []
    if not any(each.fault or (each.problem and each.problem.expression) for each in found):
        raise InputError(f"{path}: training needs an 'equation' for each question, such as 16 - 7.")
    for each in found:
        solved = each.problem and each.problem.expression
        if reason := each.fault or each.wrong_answer or ("" if solved else "it has no equation"):
            warn(f"{path}: row {each.row} is left out: {reason}.")
        elif each.problem:
            problems.append(each.problem)
    if len(problems) < LEAST:
        raise InputError(f"{path}: training needs {LEAST} problems with a usable equation, and it has {len(problems)}.")
    return problems


def hold_out_share(problems: Sequence[Problem], share: float, seed: int, grouped: bool) -> splits.Split:
    """Near-duplicates share a group, and a `grouped` split keeps each group on one side."""
    problems = duplicates.with_groups(problems)
    split = (splits.by_group if grouped else splits.at_random)(problems, share, seed)
    if len(split.test) > len(split.train):
        raise InputError("The problems are near-duplicates of too few wordings for a grouped split.")
    return split
