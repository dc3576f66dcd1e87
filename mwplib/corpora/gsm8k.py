"""GSM8K's training part (Cobbe et al. 2021). Its solutions mark each step as <<6*7=42>>, and steps chain into trees."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from mwplib.corpora.sources import fetch
from mwplib.expression import Expression, ExpressionError, parse
from mwplib.problem import Problem
from mwplib.text.normalise import normalise

FILE = "gsm8k/train.jsonl"
STEP = re.compile(r"<<([^=<>]+)=[^<>]+>>")
# A step's sum, its mark and its result, in a sentence such as "She sold 48 / 2 = <<48/2=24>>24 clips in May."
WORKED = re.compile(r"[$(]*\.?\d[^<]*<<[^<>]+>>\$?[\d,]*\.?\d+")
MAX_NODES, MAX_NODES_OF_A_STEP = 15, 7
HUNDRED = Expression(Fraction(100))


class Entry(NamedTuple):
    """One problem, and the shorter ones that its steps make."""

    whole: Problem  # with no expression where the steps form no one tree
    steps: list[Problem]  # the same story, asking for the result of one step


class _Chain:
    """Finds where each number of a step comes from: an earlier step, the text, or common knowledge."""

    def __init__(self, problem: Problem, constants: Collection[Fraction]) -> None:
        self.values, self.constants = problem.values, constants
        self.sources = [Expression(name) for name in self.values]
        self.used: set[Expression] = set()

    def _source(self, value: Fraction) -> Expression | None:
        equal = [each for each in self.sources if each.value(self.values) == value]
        found = next((each for each in equal if each not in self.used), equal[0] if equal else None)
        self.used.update(filter(None, [found]))
        return found

    def resolve(self, node: Expression) -> Expression:
        if isinstance(node.head, Fraction):
            if found := self._source(node.head):
                return found
            if node.head < 1 and (found := self._source(node.head * 100)):
                return Expression("/", (found, HUNDRED))
            if node.head in self.constants:
                return node
            raise ExpressionError("a number comes from nowhere")
        if not node.operands:
            raise ExpressionError("a step holds a name")
        if node.head == "/" and isinstance(divisor := node.operands[1].head, Fraction) and divisor:
            written = self.values.values()
            if not node.operands[0].operands and (part := node.value()) in written and part % 1:  # 2/3 is one number
                return self.resolve(Expression(Fraction(part)))
            if divisor not in written and 1 / divisor in written:  # "half" is a quantity, which the step divides by 2
                node = Expression("*", (node.operands[0], Expression(1 / divisor)))
        return Expression(node.head, tuple(map(self.resolve, node.operands)))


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


def read(id: str, question: str, solution: str, constants: Collection[Fraction]) -> Entry:
    """A problem from its worked solution. Of the numbers that the text lacks, a step may use the `constants`."""
    answer = Fraction(solution.rpartition("####")[2].replace(",", "").strip())
    whole = replace(Problem.unsolved(normalise(question)), id=id, answer=answer, corpus="gsm8k", group=id)
    chain, steps = _Chain(whole, constants), list[Problem]()
    trees: list[Expression] = []
    try:
        for line in solution.splitlines():
            for step in STEP.findall(line):
                if (tree := chain.resolve(parse(step.replace("/", " / ")))).operands:
                    trees.append(tree)
                    chain.sources.insert(0, tree)
            if len(STEP.findall(line)) == 1 and trees and tree.value(chain.values) != answer:
                steps += _step_question(whole, line, tree)
    except ExpressionError:
        return Entry(whole, steps)
    if trees and trees[-1].value(chain.values) == answer and {*trees} <= {*trees[-1].walk()}:
        # A step done in the head leaves a number unused, and its result looks like a constant.
        guessed = any(isinstance(node.head, Fraction) for node in trees[-1].walk())
        if _size(trees[-1]) <= MAX_NODES and not (guessed and len({*chain.values} - {*trees[-1].names()}) > 1):
            whole = replace(whole, expression=trees[-1])
    return Entry(whole, steps)


def load(constants: Collection[Fraction]) -> list[Entry]:
    """Every problem of the training part."""
    rows = map(json.loads, fetch(FILE).read_text(encoding="utf-8").strip().split("\n"))
    return [read(f"gsm8k/{index}", row["question"], row["answer"], constants) for index, row in enumerate(rows)]
