"""A user's own corpus: from its rows to problems, with what is wrong in each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from mwplib.corpora import duplicates, splits
from mwplib.corpora.equations import agrees, read_equation
from mwplib.errors import InputError
from mwplib.expression import OPERATORS, Expression, ExpressionError, Value, format_number
from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.text.normalise import normalise, printable
from mwplib.text.numerals import readings
from mwplib.userdata.read import read_rows
from mwplib.userdata.rows import Row

CORPUS = "own"
LEAST = 10  # problems to train on
FUNCTION = re.compile(rf"\b(?:{'|'.join(name for name in OPERATORS if name.isalpha())})\d?\s*\(")
PER_CENT = re.compile(r" ?(%|per ?cent)")
# Numbers that a text gives by a word, and so does not lack.
IMPLIED = {
    r"%|per ?cent|cents?\b|centimet|\bcm\b|centur|penn(y|ies)": (100, 1),
    r"hour|minute|second": (60, 3600, 24),
    r"day|week|daily": (7, 24),
    r"year|month|annual": (12, 52, 365),
    r"kilo|milli|\b(km|kg|ml|mg|mm)\b": (1000,),
    r"doubl|pair|twice|half|halv|both|square|average|mean\b|perimeter": (2, Fraction(1, 2)),
    r"tripl|cube|triang|average|mean\b": (3,),
    r"quarter|square|average|mean\b": (4,),
    r"feet|foot|inch|dozen": (12,),
}


class Entry(NamedTuple):
    """With no `problem` the row could not be read. Each of the three texts is empty, or says what is wrong."""

    row: int
    problem: Problem | None
    fault: str = ""
    wrong_answer: str = ""
    missing_number: str = ""
    checked: bool = False  # its equation was set against an answer


def _whole_fractions(text: str, quantities: Sequence[Quantity]) -> str:
    """`2 1/2`, the `1/2` of `6 ÷ 1/2` and a fraction that the question gives are one number each."""

    def one(match: re.Match[str]) -> str:
        value = int(match[1] or 0) + Fraction(match[2])
        if any(each.value == value and not re.fullmatch(r"[\d.,]+", each.text) for each in quantities) and value % 1:
            return f"{float(value):.15f}"
        if match[1]:
            return f"({match[1]} + {match[2]})"
        return f"({match[2]})" if text[: match.start()].rstrip().endswith(("÷", "/")) else match[0]

    return re.sub(r"(?<![\w./^])(?:(\d{1,9}) )?(\d{1,9}/[1-9]\d{0,8})(?![\d./^])", one, text) if "/" in text else text


def _plain_equation(text: str) -> str:
    """Without currency, separators of thousands, decimal commas, `%` and `x` for times."""
    text = re.sub(r"[$€£]|^\s*=|=\s*\??\s*$", "", normalise(text) if "\\" in text else text).replace("–", "-")
    if not FUNCTION.search(text):
        text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", lambda match: match[0].replace(",", ""), text)
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"(?<=[\d)%])\s*[xX]\s*(?=[\d(])", " * ", text)
    text = re.sub(r"(?<=\d) ?(?=[a-df-zA-DF-Z]\b)|(?<=\d)(?=\()(?<!log2)|(?<=\))(?=\()", " * ", text)
    return re.sub(r"(?<![\d.])([\d.]+)\s*%", r"( \1 / 100 )", text)


def _missing(problem: Problem) -> list[Fraction]:
    constants = {abs(node.head) for node in problem.gold.walk() if isinstance(node.head, Fraction)} - {Fraction(0)}
    if constants:
        for pattern, implied in IMPLIED.items():
            constants -= {*implied} if re.search(pattern, problem.text, re.IGNORECASE) else set()
        for quantity in problem.quantities:  # 3/4 may be written as 3 / 4, and 15% more as 1.15
            value = abs(quantity.value)
            constants -= {value, *map(Fraction, re.findall(r"\d+(?=/)|(?<=/)\d+", quantity.text))}
            if PER_CENT.match(problem.text, quantity.end):
                constants -= {1 + value / 100, 1 - value / 100}
            if value.denominator > 1 and not re.search(r"\d", quantity.text):
                constants -= {Fraction(value.numerator), Fraction(value.denominator)}
    return sorted(constants)


def _with_percentages(tree: Expression, problem: Problem) -> Expression:
    """The 0.15 of an equation is the text's 15%, over 100."""
    if isinstance(tree.head, Fraction):
        for quantity in problem.quantities:
            if quantity.value == 100 * tree.head and PER_CENT.match(problem.text, quantity.end):
                return Expression("/", (Expression(quantity.name), Expression(Fraction(100))))
    return Expression(tree.head, tuple(_with_percentages(operand, problem) for operand in tree.operands))


def check_row(row: Row, number_words: bool = True) -> Entry:
    """The row as a problem, with its equation checked against its question and its answer."""
    if row.fault:
        return Entry(row.number, None, row.fault)
    name = f"{CORPUS}/{row.number}"
    problem = replace(Problem.unsolved(normalise(row.question), number_words), id=name, topic=row.topic, corpus=CORPUS)
    if not row.equation:
        return Entry(row.number, problem)
    equation = _plain_equation(row.equation)
    answers = [row.answer] if row.answer else []
    *sides, last = re.split(r"(?<![<>=!])=(?!=)", equation)
    if sides and readings(last) and not re.search(r"[^\W\d]", FUNCTION.sub("", sides[-1])):  # 5 + 3 = 8
        equation, answers = "=".join(sides), [*answers, last.strip()]
    try:
        tree, written = read_equation(_whole_fractions(equation, problem.quantities), problem.quantities)
        value = tree.value(problem.values)
    except ExpressionError as error:
        return Entry(row.number, problem, f"its equation cannot be used: {error}")
    problem = replace(problem, expression=_with_percentages(tree, problem), written=written, answer=value)
    if row.answer and not readings(row.answer, yes_or_no=True):
        return Entry(row.number, problem, f"its answer, {row.answer[:40]!r}, is no number")
    wrong = next(
        (f"its equation gives {_shown(value)}, not {printable(x)}" for x in answers if not agrees(value, x)), ""
    )
    missing = ", ".join(map(format_number, _missing(problem)))
    return Entry(row.number, problem, "", wrong, missing and f"the question does not give {missing}", bool(answers))


def _shown(value: Value) -> str:
    return format_number(value if len(format_number(value)) < 20 else float(value))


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
