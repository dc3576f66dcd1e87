"""From an equation as a corpus writes it, such as `96 = x * 12`, to an expression in tags."""

import math
import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from mwplib.expression import OPERATORS, Expression, ExpressionError, Value, parse, syntax
from mwplib.expression.algebra import UNKNOWN, solve_equation
from mwplib.expression.operators import format_number
from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.text.numerals import readings

HUNDRED = Expression(Fraction(100))
# What a question may leave unsaid: days in a week, per cent, the 0 of a ReLU, and so on.
CONSTANTS = tuple(map(Fraction, [0, 0.5, 1, 2, 3, 4, 5, 7, 10, 12, 16, 24, 25, 30, 52, 60, 100, 365, 1000]))


def read_equation(equation: str, quantities: Sequence[Quantity]) -> tuple[Expression, str]:
    """The unknown as an expression in tags, and its tokens as written, which are empty if it had to be rearranged."""
    sides = [side.strip() for side in " ".join(tag_tokens(equation, quantities)).split(" = ")]
    if len(sides) > 2:
        raise ExpressionError("it has more than one '='")
    written = [side for side in sides if side != UNKNOWN.head]
    if len(written) == 1 and UNKNOWN not in (expression := parse(written[0])).walk():
        return expression, written[0]
    if len(sides) == 1:
        raise ExpressionError("it has an unknown but no '='")
    return solve_equation(*map(parse, sides)), ""


def tag_tokens(equation: str, quantities: Sequence[Quantity]) -> list[str]:
    """A number becomes the first unused quantity of that value, or stays a constant where the text has none."""
    unknowns: set[str] = set()
    tagged: list[str] = []

    def name(value: Fraction) -> str | None:
        equal = [q.name for q in quantities if math.isclose(q.value, value, rel_tol=1e-8)]
        return next((name for name in equal if name not in tagged), equal[0] if equal else None)

    for token in syntax.tokens(re.sub(r"(?<=\d)/(?=\d)", " / ", equation)):
        if re.fullmatch(syntax.NUMBER, token):
            value = Fraction(syntax.leaf(token).head)
            signed = tagged[-1:] == ["-"] and (len(tagged) == 1 or tagged[-2] in (*OPERATORS, "(", "=", ","))
            if signed and (negative := name(-value)):
                tagged[-1] = negative
            else:
                tagged.append(name(value) or format_number(value))
        elif re.fullmatch(syntax.NAME, token) and token not in OPERATORS:
            unknowns.add(token.lower())
            tagged.append(str(UNKNOWN.head))
        else:
            tagged.append(token)
    if len(unknowns) > 1:
        raise ExpressionError("it has more than one unknown")
    return tagged


class Chain:
    """Finds where each number of a step comes from: an earlier step, the text, or common knowledge.

    Args:
        problem: Gives the numbers of the text.
        constants: The only numbers that may come from neither. Any may, if this is None.
        names: Whether a step may hold an unknown. Its name then gets the prefix `?`, and so is no quantity's.
    """

    def __init__(self, problem: Problem, constants: Collection[Fraction] | None = None, names: bool = False) -> None:
        self.values, self.constants, self.names = problem.values, constants, names
        self.sources = [Expression(name) for name in self.values]
        self.used: set[Expression] = set()

    def _source(self, value: Fraction) -> Expression | None:
        equal = [each for each in self.sources if each.value(self.values) == value]
        found = next((each for each in equal if each not in self.used), equal[0] if equal else None)
        self.used.update(filter(None, [found]))
        return found

    def resolve(self, node: Expression) -> Expression:
        """A step in numbers, as a tree in the problem's tags."""
        if isinstance(node.head, Fraction):
            if found := self._source(node.head):
                return found
            if node.head < 1 and (found := self._source(node.head * 100)):
                return Expression("/", (found, HUNDRED))
            if self.constants is None or node.head in self.constants:
                return node
            raise ExpressionError("a number comes from nowhere")
        if not node.operands:
            if self.names:
                return Expression(f"?{node.head}")
            raise ExpressionError("a step holds a name")
        if node.head == "/" and isinstance(divisor := node.operands[1].head, Fraction) and divisor:
            written = self.values.values()
            if (
                isinstance(node.operands[0].head, Fraction) and (part := node.value()) in written and part % 1
            ):  # 2/3 is one number
                return self.resolve(Expression(Fraction(part)))
            if divisor not in written and 1 / divisor in written:  # "half" is a quantity, which the step divides by 2
                node = Expression("*", (node.operands[0], Expression(1 / divisor)))
        return Expression(node.head, tuple(map(self.resolve, node.operands)))


def agrees(value: Value, answer: str, whole_may_be_cut: bool = False) -> bool:
    """Whether `answer` states `value`: exactly, rounded to its own decimals, or cut off there and within 1%.

    A whole number must be exact, unless `whole_may_be_cut`, which takes 153 for 153.6 and still not 2 for 2.4.

    >>> [agrees(Fraction(10, 3), answer) for answer in ("3 1/3", "3.33", "3")]
    [True, True, False]
    """
    for reading in readings(answer, yes_or_no=True):
        error, last_place = math.fabs(value - reading.value), float(reading.precision)
        has_decimals = last_place < 1
        exact = math.isclose(value, reading.value, rel_tol=1e-9, abs_tol=1e-12)
        rounded = has_decimals and error <= 0.501 * last_place
        cut_off = (has_decimals or whole_may_be_cut) and error < min(last_place, math.fabs(value) / 100)
        if exact or rounded or cut_off:
            return True
    return False
