"""Infix as the first paper's released code prepares and scores it. One control run uses it in place of our own.

Its targets are the corpora's raw strings, where prefix and postfix are printed from a tree. Its clean-up of `.0` also
takes the next character, which is often a bracket or an operator. Its scorer deletes every character before a 0.
"""

import re
from dataclasses import replace

from mwplib.corpora.equations import tag_tokens
from mwplib.expression import format_number
from mwplib.problem import Problem

NOTATION = "authors-infix"


def prepared(problem: Problem) -> Problem:
    """The problem with the authors' target as its `written` form. One that had to be rearranged keeps ours.

    >>> problem = replace(Problem.unsolved("Add 21 to 8."), written="( n1 + n2 )", equation="X=(21.0+8.0)")
    >>> prepared(problem).written
    '( n1 n2'
    """
    if not (problem.written and problem.equation):
        return problem
    cleaned = re.sub(r"\.0[^0-9]", " ", problem.equation.lower())
    without_unknown = re.sub(r"^\s*[a-z_]\w*\s*=|=\s*[a-z_]\w*\s*$", "", cleaned).replace("=", "+")
    return replace(problem, written=" ".join(tag_tokens(without_unknown, problem.quantities)))


def same(predicted: str, gold: str, problem: Problem) -> bool:
    """Whether the authors' scorer counts `predicted` as right. It compares numbers, and not tags."""
    numbers = {name: format_number(value) for name, value in problem.values.items()}

    def scored(text: str) -> list[str]:
        return re.sub(r".0", "", " ".join(numbers.get(token, token) for token in text.split())).split()

    return scored(predicted) == scored(gold)
