"""What the decoder chooses among, and gold trees laid out as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from mwplib.expression import OPERATORS, Expression
from mwplib.problem import Problem

# The columns of a laid-out tree, which has a row a node, in prefix order. A missing relative is -1.
CHOICE, PARENT, SIBLING, LEFT, RIGHT, DEPTH, HEIGHT = range(7)


@dataclass(frozen=True)
class Symbols:
    """The choices are the operators, then the constants, then the quantities of the question at hand."""

    operators: tuple[str, ...]
    constants: tuple[Fraction, ...]

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> "Symbols":
        """Those that the gold expressions use."""
        heads = {node.head for gold in {problem.gold for problem in problems} for node in gold.walk()}
        constants = sorted(head for head in heads if isinstance(head, Fraction))
        # With a constant to choose, a tree can be finished even for a question that holds no number.
        return cls(tuple(symbol for symbol in OPERATORS if symbol in heads), tuple(constants or [Fraction(1)]))

    @cached_property
    def fixed(self) -> list[str | Fraction]:
        """The choices that every question has."""
        return [*self.operators, *self.constants]

    def heads(self, problem: Problem) -> list[str | Fraction]:
        """The operator, constant or quantity that each choice stands for."""
        return [*self.fixed, *(quantity.name for quantity in problem.quantities)]

    def arities(self, choices: int) -> np.ndarray:
        """How many operands each choice takes."""
        return np.array([OPERATORS[symbol].arity for symbol in self.operators] + [0] * (choices - len(self.operators)))

    def lay_out(self, problem: Problem) -> np.ndarray:
        """(nodes, 7). SIBLING is set for a right operand, and names the left one."""
        heads = self.heads(problem)
        rows: list[list[int]] = []

        def visit(node: Expression, parent: int, sibling: int, depth: int) -> int:
            index, children = len(rows), [-1, -1]
            rows.append([heads.index(node.head), parent, sibling])
            for position, operand in enumerate(node.operands):
                children[position] = visit(operand, index, children[0] if position else -1, depth + 1)
            rows[index] += [
                *children,
                depth,
                max((rows[child][HEIGHT] + 1 for child in children if child >= 0), default=0),
            ]
            return index

        visit(problem.gold, -1, -1, 0)
        return np.array(rows)

    def build(self, choices: Sequence[int], problem: Problem) -> Expression:
        """The tree whose nodes, in prefix order, are `choices`."""
        heads, ahead = self.heads(problem), iter(choices)

        def read() -> Expression:
            head = heads[choice := next(ahead)]
            arity = OPERATORS[str(head)].arity if choice < len(self.operators) else 0
            return Expression(head, tuple(read() for _ in range(arity)))

        return read()
