"""GSM8K's training part (Cobbe et al. 2021). Its solutions mark each step as <<6*7=42>>, and steps chain into trees."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from mwplib.corpora import layouts
from mwplib.corpora.equations import CONSTANTS, Chain
from mwplib.corpora.sources import fetch
from mwplib.expression import Expression, ExpressionError, parse
from mwplib.problem import Problem
from mwplib.text.normalise import normalise

FILE = "gsm8k/train.jsonl"
AUGMENTED = "gsm8k-aug/middletrain.txt"  # model-written from the training part (Deng et al. 2023): steps, and no words
# A step's sum, its mark and its result, in a sentence such as "She sold 48 / 2 = <<48/2=24>>24 clips in May."
WORKED = re.compile(r"[$(]*\.?\d[^<]*<<[^<>]+>>\$?[\d,]*\.?\d+")
MAX_NODES, MAX_NODES_OF_A_STEP = 15, 7


class Entry(NamedTuple):
    """One problem, and the shorter ones that its steps make."""

    whole: Problem  # with no expression where the steps form no one tree
    steps: list[Problem]  # the same story, asking for the result of one step


def _size(tree: Expression) -> int:
    return sum(1 for _ in tree.walk())


def _step_question(whole: Problem, line: str, tree: Expression) -> Iterator[Problem]:
    """The step's sentence asks for its own result: "She sold how many clips in May?"."""
    story, worked = re.match(r"(.*[.!]) [^.!]*$", whole.text), WORKED.search(line)
    if story and worked and 1 < _size(tree) <= MAX_NODES_OF_A_STEP:
        before, after = line[: worked.start()].strip(), line[worked.end() :].strip(" .")
        before = re.sub(r"^(?:so|thus|then|therefore|hence|this means(?: that)?),? ", "", before, flags=re.IGNORECASE)
        asks = "how much" if "$" in worked[0] else "how many"
        problem = Problem.unsolved(normalise(f"{story[1]} {before} {asks} {after}".strip() + "?"))
        readable = (
            (after or "$" in worked[0])
            and len(before.split()) > 1
            and not re.search(r"[=:+<]|\b(?:add|subtract|multipl|divid|find)", line.replace(worked[0], "").lower())
        )
        if (
            readable
            and all(q.end < story.end(1) + 1 for q in problem.quantities)
            and {*tree.names()} <= {*problem.values}
        ):
            answer = tree.value(problem.values)
            yield replace(whole, text=problem.text, quantities=problem.quantities, expression=tree, answer=answer)


def read(id: str, question: str, solution: str) -> Entry:
    """A problem from its worked solution."""
    answer = Fraction(layouts.read({"answer": solution}).answer.replace(",", ""))
    whole = replace(Problem.unsolved(normalise(question)), id=id, answer=answer, corpus="gsm8k", group=id)
    chain, steps = Chain(whole, CONSTANTS[2:]), list[Problem]()
    trees: list[Expression] = []
    try:
        for line in solution.splitlines():
            for step, _ in layouts.MARKED_STEP.findall(line):
                if (tree := chain.resolve(parse(step.replace("/", " / ")))).operands:
                    trees.append(tree)
                    chain.sources.insert(0, tree)
            if len(layouts.MARKED_STEP.findall(line)) == 1 and trees and tree.value(chain.values) != answer:
                steps += _step_question(whole, line, tree)
    except ExpressionError:
        return Entry(whole, steps)
    if trees and trees[-1].value(chain.values) == answer and {*trees} <= {*trees[-1].walk()}:
        # A step done in the head leaves a number unused, and its result looks like a constant.
        guessed = any(isinstance(node.head, Fraction) for node in trees[-1].walk())
        if _size(trees[-1]) <= MAX_NODES and not (guessed and len({*chain.values} - {*trees[-1].names()}) > 1):
            whole = replace(whole, expression=trees[-1])
    return Entry(whole, steps)


def load() -> list[Entry]:
    """Every problem of the training part."""
    rows = map(json.loads, fetch(FILE).read_text(encoding="utf-8").strip().split("\n"))
    return [read(f"gsm8k/{index}", row["question"], row["answer"]) for index, row in enumerate(rows)]


def load_augmented() -> list[Problem]:
    """The problems of GSM8K-Aug's slice whose steps form one tree."""
    problems = []
    for index, line in enumerate(fetch(AUGMENTED).read_text(encoding="utf-8").strip().split("\n")):
        question, _, solution = line.partition("||")
        with suppress(ValueError):  # a few answers are no number
            problems.append(read(f"gsm8k-aug/{index}", question, solution.replace(" #### ", "\n#### ")).whole)
    return [replace(problem, corpus="gsm8k-aug") for problem in problems if problem.expression]
