"""A system's answers to a test set: from a file, from Python objects, from a solver, or from a run's record."""

import math
import numbers
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from mwplib.errors import InputError
from mwplib.evaluation.metrics import is_right, value_of
from mwplib.expression import Expression, ExpressionError, Value, parse
from mwplib.expression.steps import shown
from mwplib.problem import Problem
from mwplib.solver.solution import Solution
from mwplib.study import custom_models
from mwplib.text import find_quantities
from mwplib.text.normalise import normalise
from mwplib.text.numerals import readings
from mwplib.text.ordinals import PERCENT
from mwplib.userdata.read import read_rows
from mwplib.userdata.rows import PREDICTION, Row, make_row

NOTHING = re.compile(r"(?i)|none|null|nan|n/?a|declined?|-")  # what programs write for no answer
FINAL = re.compile(r"(?is).*(?:answer(?: is|:)|\\boxed|####)(.*)")
SENTENCE = re.compile(r"(?s).*?(?:(?<![.\d])\.|\.(?!\d)|\n|$)")
# A sentence with one of these does not simply give its number.
HEDGE = re.compile(
    r"(?i)\bnot\b|n't|\bcannot\b|(?:less|more|fewer|greater) than|at (?:least|most)|[<>≤≥√π\\]|\d[a-z]\b"
)


class Answer(NamedTuple):
    """What a system said to one problem. Its text is empty if it declined."""

    text: str = ""
    numeric: bool = False
    right: bool = False
    other_key: bool = False  # a run graded it by its own copy of the problem, which has another key


def _values_in(text: str, problem: Problem) -> list[Value]:
    """What a written answer may mean: a number, a calculation, or the one number in a sentence."""
    if found := readings(text, yes_or_no=True, percent=bool(re.search(r"(?i)%|per ?cent", problem.text))):
        return [reading.value for reading in found]
    with suppress(ExpressionError):
        return [parse(re.sub(r"<(n\d+)>|^[a-z] ?=|= ?[-\d.]*$", r"\1", text)).value(problem.with_quantities().values)]
    if final := FINAL.fullmatch(text):
        [sentence, *_] = SENTENCE.findall(rest := final[1].strip(" .*:\n"))
        return _values_in(re.sub(r"^\{(.*)\}\W*$", r"\1", sentence.strip(" .*\n")), problem) if rest else []
    quantities = [each for each in find_quantities(text) if each.text.lower() != "one"]  # as in "each one"
    if len(quantities) != 1 or HEDGE.search(text):
        return []
    [number] = quantities
    return _values_in(f"{float(number.value)}%", problem) if PERCENT.match(text, number.end) else [number.value]


def _is_right(value: Value | None, problem: Problem) -> bool:
    """The tolerance is for rounding, and one whole number is no rounding of another."""
    keys = problem.answer, *problem.also_right
    if value is not None and not problem.one_means_yes and all(each % 1 == 0 for each in (value, *keys)):
        return any(math.isclose(value, key, rel_tol=1e-15) for key in keys)
    return is_right(value, problem)


def as_answer(prediction: Any, problem: Problem) -> Answer:
    """Grade a number, a text, an `Expression` or a `Solution`. None, NaN and the empty text decline."""
    if isinstance(prediction, Solution):
        prediction = prediction.answer
    values: Sequence[Value | None]
    if prediction is None or prediction is pd.NA:
        return Answer()
    if isinstance(prediction, numbers.Real | Decimal):
        if not math.isfinite(prediction):
            return Answer()
        text, values = shown(float(prediction)), [float(prediction)]
    elif isinstance(prediction, Expression):
        problem = problem.with_quantities()
        text, values = str(prediction.substitute(problem.values)), [value_of(prediction, problem)]
    elif NOTHING.fullmatch(text := str(prediction).strip()):
        return Answer()
    else:
        values = _values_in(text, problem)
    return Answer(text, any(value is not None for value in values), any(_is_right(value, problem) for value in values))


def _wording(question: str) -> str:
    return "".join(re.findall(r"[^\W_]|[-+*/×÷^]|(?<=\d)[.](?=\d)", question.lower()))


def from_rows(rows: Iterable[Row], problems: Sequence[Problem], source: str) -> list[Answer]:
    """Match each row with its problem, by id or else by question. A problem with no row is declined."""
    places = {problem.id: place for place, problem in enumerate(problems)}
    by_question: dict[str, deque[int]] = defaultdict(deque)
    answers, given_in = [Answer()] * len(problems), dict[int, int]()
    for row in rows:
        where = f"{source}: row {row.number}"
        if row.fault:
            raise InputError(f"{where}: {row.fault}.")
        if row.id:
            # A spreadsheet may have saved the id 12 as 12.0.
            place = places.get(row.id, places.get(row.id.removesuffix(".0")))
            if place is None:
                raise InputError(f"{where}: no problem has the id {row.id!r}. Their ids look like {problems[0].id!r}.")
        else:
            if not by_question:
                for index, problem in enumerate(problems):
                    by_question[_wording(problem.text)].append(index)
            copies = by_question.get(_wording(row.question)) or by_question.get(_wording(normalise(row.question)))
            if not copies:
                raise InputError(f"{where}: no problem has the question {row.question[:80]!r}. Give its id.")
            place = copies.popleft() if len(copies) > 1 else copies[0]  # a corpus's copies are matched in order
        if given_in.setdefault(place, row.number) != row.number:
            raise InputError(f"{where} repeats the id {problems[place].id!r}, of row {given_in[place]}.")
        answers[place] = as_answer(row.answer or row.equation, problems[place])
    return answers


def from_file(path: Path, problems: Sequence[Problem]) -> list[Answer]:
    """A CSV, Excel or JSON file with `id` or `question`, and `answer` or `expression`."""
    rows = read_rows(path, keys=PREDICTION)
    if not any(row.answer or row.equation or row.fault for row in rows):
        raise InputError(f"{path}: no row has an 'answer' or an 'expression'. Check the names of its columns.")
    return from_rows(rows, problems, str(path))


def from_python(system: Any, problems: Sequence[Problem]) -> list[Answer]:
    """From a table, a mapping by id, a list in the problems' order, an object with `predict`, or a function."""
    if isinstance(system, pd.DataFrame):
        records = system.astype(object).where(system.notna(), None).to_dict("records")
        rows = (make_row(n, {str(k): v for k, v in each.items()}, PREDICTION) for n, each in enumerate(records, 1))
        return from_rows(rows, problems, "The table of predictions")
    if isinstance(system, Mapping | pd.Series):
        given = {str(id): prediction for id, prediction in system.items()}
        if unknown := given.keys() - {problem.id for problem in problems}:
            raise InputError(f"No problem has the id {min(unknown)!r}. Their ids look like {problems[0].id!r}.")
        predictions: list[Any] = [given.get(problem.id) for problem in problems]
    elif isinstance(system, type):
        raise InputError(f"{system.__name__} is a class. Pass a model that is trained, as in {system.__name__}().")
    elif hasattr(system, "predict"):
        predictions = custom_models.predict(system, [problem.with_quantities() for problem in problems])
    elif callable(system):
        predictions = [system(problem.text) for problem in problems]
    elif isinstance(system, Iterable):
        predictions = list(system)
    else:
        raise InputError(f"{system!r} is no list of predictions, and no path, model or function.")
    if len(predictions) != len(problems):
        raise InputError(f"There are {len(predictions):,} predictions for {len(problems):,} problems.")
    return list(map(as_answer, predictions, problems))


def from_solver(folder: Path | None, problems: Sequence[Problem], min_confidence: float | None) -> list[Answer]:
    """The solver in `folder`, or the shipped one."""
    from mwplib.solver import api

    rows = (Row(number, problem.text) for number, problem in enumerate(problems, 1))
    return list(map(as_answer, api.load(folder).solve_rows(rows, min_confidence), problems))
