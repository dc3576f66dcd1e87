"""From the fields of a row to a problem, with its equation set against its question and its answer."""

import math
from dataclasses import replace
from typing import NamedTuple

from mwplib.corpora.equation_forms import UNIT_IN_BRACKETS, Solved, shown, solutions
from mwplib.corpora.equations import agrees
from mwplib.corpora.implied import missing_numbers
from mwplib.corpora.layouts import Fields
from mwplib.expression import ExpressionError, Value, format_number
from mwplib.problem import Problem
from mwplib.text.normalise import normalise, printable
from mwplib.text.numerals import readings


class Checked(NamedTuple):
    """Each of the three texts is empty, or says what is wrong."""

    problem: Problem  # its answer is its expression's value
    answer: str  # as the row states it
    fault: str = ""  # why it could not be checked
    wrong_answer: str = ""
    missing_number: str = ""
    checked: bool = False  # its equation was set against an answer

    def with_stated_key(self) -> Problem:
        """The problem to test on. The row's own answer is its key, even where the equation disagrees."""
        if not self.answer:
            return self.problem
        stated = [] if ";" in self.answer else [each.value for each in readings(self.answer, yes_or_no=True)]
        if not stated:
            return replace(self.problem, expression=None, answer=math.nan)
        if self.problem.expression is None or not agrees(self.problem.answer, self.answer):
            return replace(self.problem, expression=None, answer=stated[0], also_right=tuple(stated[1:]))
        if stated == [self.problem.answer]:
            return self.problem
        # Of the readings of 1,250 the equation has chosen one. A key that is rounded is right too.
        rounded = min(stated, key=lambda value: math.fabs(value - self.problem.answer))
        return replace(self.problem, also_right=(rounded,))


def _fits(solved: Solved, value: Value, answers: list[str]) -> bool:
    return any(agrees(value, answer) for answer in answers) and (not solved.stated or agrees(value, solved.stated))


def check(row: Fields, number_words: bool = True) -> Checked:
    """Where the equation has several readings, the answer decides between them."""
    problem = Problem.unsolved(normalise(row.question), number_words)
    problem = replace(problem, topic=row.topic) if row.topic else problem
    answer = UNIT_IN_BRACKETS.sub("", row.answer) if "(" in row.answer else row.answer
    if not row.equation:
        return Checked(problem, answer)
    try:
        found = solutions(row.equation, problem)
    except ExpressionError as error:
        return Checked(problem, answer, f"its equation cannot be used: {error}")
    answers = [each.strip() for each in answer.split(";") if readings(each, yes_or_no=True)]
    fitting = next((pair for pair in found if _fits(*pair, answers)), None)
    solved, value = fitting or found[0]
    solved_problem = replace(problem, expression=solved.tree, written=solved.written, answer=value)
    if answer and not answers:
        return Checked(solved_problem, answer, f"its answer, {row.answer[:40]!r}, is no number")
    wrong = solved.slip
    if solved.stated and not agrees(value, solved.stated):
        wrong = f"its equation gives {shown(value)}, not {printable(solved.stated)}"
    if answers and not fitting and not wrong:
        if row.worked or not solved.final or len(answers) > 1:  # a last step may be unwritten
            return Checked(problem, answer, f"its steps end in {shown(value)}, and do not show how its answer follows")
        wrong = f"its equation gives {shown(value)}, not {printable(answers[0])}"
    lacking = missing_numbers(solved_problem) if solved.every_step and not row.worked else []
    missing = f"the question does not give {', '.join(map(format_number, lacking))}" if lacking else ""
    return Checked(solved_problem, answer, "", wrong, missing, checked=bool(answers or solved.stated))
