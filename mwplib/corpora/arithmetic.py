"""AI2, CC, IL and MAWPS. Every problem is accounted for: used, repaired, or left out with the reason."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from mwplib.corpora import layouts
from mwplib.corpora.equations import agrees, read_equation
from mwplib.corpora.sources import fetch
from mwplib.expression import ExpressionError, format_number
from mwplib.problem import Problem
from mwplib.text import find_quantities

FILES = {
    "ai2": "ai2/questions.txt",
    "cc": "cc/questions.json",
    "il": "il/questions.json",
    "mawps": "mawps/questions.json",
}


class Row(NamedTuple):
    """A problem as its corpus gives it."""

    id: str
    text: str
    equations: Sequence[str]
    answer: str


@dataclass(frozen=True)
class Entry:
    """What became of one row."""

    id: str
    status: str  # "used", "repaired" or "left out"
    reason: str
    problem: Problem | None = None


def rows(corpus: str) -> Iterator[Row]:
    """The rows of one of the four corpora, in the order of its file."""
    text = fetch(FILES[corpus]).read_text(encoding="utf-8")
    if corpus == "ai2":
        lines = [line for line in text.splitlines() if line.strip()]
        for index, (question, answer, equation) in enumerate(zip(lines[::3], lines[1::3], lines[2::3], strict=True)):
            yield Row(f"ai2/{index}", question, [equation], answer)
    else:
        for row in map(layouts.read, json.loads(text)):
            equations = row.equation.split("; ") if row.equation else []
            yield Row(f"{corpus}/{row.id}", row.question, equations, row.answer.partition(";")[0])


def prepare(row: Row, number_words: bool = True) -> Entry:
    """Tag a row's numbers, solve its equation for the unknown, and check the result against its answer."""
    if len(row.equations) != 1:
        return Entry(row.id, "left out", "a system of equations" if row.equations else "no equation")
    repairs = []
    text, equation = " ".join(row.text.split()), row.equations[0]
    if equation.count("=") == 2:  # + and = share a key; the check of the answer below confirms the guess
        equation = "+".join(equation.rsplit("=", 1))
        repairs.append("'=' typed for '+'")
    quantities = find_quantities(text, number_words)
    try:
        expression, written = read_equation(equation, quantities)
        value = expression.value({quantity.name: quantity.value for quantity in quantities})
    except ExpressionError as error:
        return Entry(row.id, "left out", f"unusable equation: {error}")
    if not written:
        repairs.append("equation rearranged")
    if not math.isclose(value, Fraction(row.answer), rel_tol=1e-4):
        stated = format_number(Fraction(row.answer))  # the corpora store 3 as 3.0
        if not agrees(value, stated, whole_may_be_cut=True):
            return Entry(row.id, "left out", "the equation disagrees with the answer")
        repairs.append("rounded answer made exact")
    corpus = row.id.split("/")[0]
    problem = Problem(row.id, text, quantities, expression, value, corpus=corpus, written=written, equation=equation)
    return Entry(row.id, "repaired" if repairs else "used", "; ".join(repairs), problem)


def ledger(number_words: bool = True) -> list[Entry]:
    """What became of each row of the four corpora."""
    return [prepare(row, number_words) for corpus in FILES for row in rows(corpus)]


def load(number_words: bool = True) -> list[Problem]:
    """The usable problems of the four corpora."""
    return [entry.problem for entry in ledger(number_words) if entry.problem]
