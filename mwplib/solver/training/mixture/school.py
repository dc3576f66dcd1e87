"""Model-written problems of grades 1 to 7, in one file for each skill. A blind second solution confirmed each key."""

from dataclasses import replace
from functools import cache

from mwplib.corpora.equations import Chain
from mwplib.expression import parse
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.training.mixture import model_written

PI = "3.14159265"


def _labelled(problem: Problem, label: str) -> Problem:
    """`label` is an expression in the text's numbers, or a reason to decline."""
    if label in ("conceptual", "missing-information"):
        return replace(problem, topic=label)
    tree = Chain(problem).resolve(parse(label.replace("pi", PI)))
    return replace(problem, expression=tree, answer=tree.value(problem.values))


@cache
def problems() -> list[Problem]:
    """All of them. The questions on one story are a group, and its name holds the skill's."""
    return [
        _labelled(replace(model_written.as_read(text, ARITHMETIC, "school", group), id=f"{group}/{index}"), label)
        for group, index, text, label in model_written.questions("school")
    ]
