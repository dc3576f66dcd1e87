"""MathCAMPS (Mishra et al. 2024): model-written problems for Common Core standards, each with its equations."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from mwplib.corpora.equations import Chain, agrees
from mwplib.corpora.sources import fetch, manifest
from mwplib.expression import Expression, ExpressionError, parse
from mwplib.expression.algebra import solve_system
from mwplib.problem import Problem
from mwplib.text.normalise import normalise

EQUATION, ASKED = re.compile(r"\[\[var (.+?) = (.+?)\]\]"), re.compile(r"\[\[question \w+ = \['(\w+)'\]\]\]")
REMAINDER = re.compile(r"\((\w+) % (\w+)\)")
UNSAID = tuple(map(Fraction, (2, 3, 4)))  # a shape's sides. Any other number that the text lacks is the writer's slip


def files() -> list[str]:
    """One for each standard."""
    return [name for name in manifest() if name.startswith("mathcamps/")]


def read(id: str, text: str, structure: str, answer: str) -> Problem:
    """Raises `ExpressionError` unless the equations give `answer`, a single number, from the numbers of `text`."""
    problem, known = Problem.unsolved(normalise(text)), dict[str, Expression]()
    chain = Chain(problem, UNSAID, names=True)
    for sides in EQUATION.findall(REMAINDER.sub(r"mod(\1, \2)", structure)):
        left, right = (chain.resolve(parse(side)).substitute(known) for side in sides)
        solved = solve_system([(left, right)], problem.values)
        known = {name: tree.substitute(solved) for name, tree in known.items()} | solved
    asked = ASKED.search(structure)
    if not (tree := asked and known.get(f"?{asked[1]}")) or not agrees(value := tree.value(problem.values), answer):
        raise ExpressionError("its equations do not give its answer")
    return replace(problem, id=id, expression=tree, answer=value, corpus="mathcamps", group=id)


def load() -> Iterator[Problem]:
    """Those that can be read. A follow-up leans on the question before it, and is left out."""
    for file in files():
        for first, *_ in json.loads(fetch(file).read_text(encoding="utf-8")):
            with suppress(ExpressionError):
                yield read(f"mathcamps/{first['id']}", first["statement"], first["symbolic-struct"], first["answer"])
