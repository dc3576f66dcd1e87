"""Bare calculations, such as `12*9+4` and `what is 7 times 8 minus 3`."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count

from mwplib.expression import Expression, ExpressionError, format_number
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.training.mixture.model_written import as_read

SPELLINGS = [
    {"+": "+", "-": "-", "*": "*", "/": "/"},
    {"+": "+", "-": "-", "*": "x", "/": "÷"},
    {"+": " + ", "-": " - ", "*": " * ", "/": " / "},
    {"+": " + ", "-": " - ", "*": " x ", "/": " / "},
    {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "},
    {"+": " plus ", "-": " minus ", "*": " times ", "/": " divided by "},
    {"+": " plus ", "-": " take away ", "*": " multiplied by ", "/": " over "},
]
FRAMES = [
    *("{}", "{}", "{} =", "{} = ?", "{}?", "what is {}", "What is {}?", "whats {}", "How much is {}?"),
    *("Calculate {}.", "Evaluate {}", "Work out {}.", "Find the value of {}.", "Compute {}.", "what does {} equal"),
]


def _number(rng: random.Random) -> Fraction:
    return Fraction(rng.randint(1, rng.choice([12, 12, 99, 99, 999])), rng.choice([1] * 8 + [10, 100]))


def _tree(names: list[str], rng: random.Random) -> Expression:
    if len(names) == 1:
        return Expression(names[0])
    cut = rng.choice([len(names) - 1, rng.randrange(1, len(names))])  # most people type from left to right
    return Expression(rng.choice("+-*/"), (_tree(names[:cut], rng), _tree(names[cut:], rng)))


def _sum(rng: random.Random, id: str) -> Problem | None:
    """None if it divides by zero, or if a reader finds other numbers in it: `3/4` is one."""
    values = {f"n{index + 1}": _number(rng) for index in range(rng.choice([2, 2, 3, 3, 3, 4, 4]))}
    tree, signs = _tree(list(values), rng), rng.choice(SPELLINGS)
    try:
        answer = tree.value(values)
    except ExpressionError:
        return None
    words = signs | {name: format_number(value) for name, value in values.items()}
    text = re.sub(r"n\d|[-+*/]", lambda match: words[match[0]], str(tree).replace(" ", ""))
    problem = as_read(rng.choice(FRAMES).format(text), ARITHMETIC, "sums", id)
    return replace(problem, id=id, expression=tree, answer=answer) if problem.values == values else None


def sums(rng: random.Random) -> Iterator[Problem]:
    """An endless stream of bare calculations."""
    return filter(None, (_sum(rng, f"sums/{number}") for number in count()))
