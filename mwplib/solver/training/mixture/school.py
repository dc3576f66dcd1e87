"""Model-written problems of grades 1 to 7. A blind second solution confirmed each key.

`school` has a file for each skill, and `exercises` one for each kind of textbook or question.
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

from mwplib.corpora.equations import Chain
from mwplib.expression import Expression, parse
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.training.mixture import model_written

SOURCES = ("school", "exercises")
PI = Fraction("3.141592653589793")
# Beyond the corpora's constants: counts, the minutes of "quarter to", coins and notes, angles and parts.
CONSTANTS = (
    *map(Fraction, ["6", "8", "9", "11", "14", "15", "20", "31", "45", "50", "90", "180", "360", "1/4", "1/3", "3/2"]),
    PI,
)
REASONS = ("no-number", "missing-information")
# Some of the questions that are labelled as too advanced ask for these.
TAUGHT = re.compile(
    r"(?i)common (?:divisor|multiple)|area of a (?:semi)?circle|two angles|triangle has base|trapezium|comes next"
)


def _with_remainders(tree: Expression) -> Expression:
    """With mod(a, b) for a - b * floor(a / b)."""
    tree = Expression(tree.head, tuple(map(_with_remainders, tree.operands)))
    if tree.head == "-" and tree.operands[1].head == "*":
        whole, factors = tree.operands[0], tree.operands[1].operands
        for divisor, quotient in factors, factors[::-1]:
            if quotient == Expression("floor", (Expression("/", (whole, divisor)),)):
                return Expression("mod", (whole, divisor))
    return tree


def labelled(problem: Problem, label: str) -> Problem:
    """`label` is an expression in the text's numbers, or a reason to decline."""
    if label in REASONS:
        return replace(problem, topic=label)
    tree = Chain(problem).resolve(_with_remainders(parse(label).substitute({"pi": PI})))
    return replace(problem, expression=tree, answer=tree.value(problem.values))


def skill(problem: Problem) -> str:
    """The name of its file."""
    return problem.group.split("/")[1]


@cache
def problems(source: str = "school") -> list[Problem]:
    """All of them. The questions on one story are a group, and its name holds the skill's."""
    return [
        labelled(replace(model_written.as_read(text, ARITHMETIC, source, group), id=f"{group}/{index}"), label)
        for group, index, text, label in model_written.questions(source)
    ]
