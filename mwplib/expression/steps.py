"""The working of an expression: one operation a step, each true as it is printed."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from mwplib.expression.operators import OPERATORS, ExpressionError, Value, format_number
from mwplib.expression.tree import Expression

DIGITS = 6  # significant, of a rounded result
MAX_DENOMINATOR = 1000


def is_short(value: Value) -> bool:
    """Whether it can be printed exactly and read at a glance."""
    return isinstance(value, Fraction) and (value.denominator <= MAX_DENOMINATOR or 10**8 % value.denominator == 0)


def rounded(value: Value, digits: int = DIGITS) -> Fraction:
    """To so many significant digits."""
    return Fraction(f"{float(value):.{digits - 1}e}")


def shown(value: Value) -> str:
    """`72`, `10/3 ≈ 3.33333` or `≈ 1.41421`."""
    if is_short(value) and "/" not in (text := format_number(value)):
        return text
    if rounded(value) == value:
        return format_number(Fraction(value))
    return f"{format_number(value) if is_short(value) else ''} ≈ {format_number(rounded(value))}".lstrip()


class Step(NamedTuple):
    """One operation of the working."""

    part: Expression  # the subtree that it works out
    operation: Expression  # with the operands as they are printed
    result: Value  # of `operation`, unrounded
    exact: Value  # of `part`

    @property
    def outcome(self) -> str:
        """What follows the operation when it is printed, such as `= 72` or `is true`."""
        if self.operation.is_comparison:
            return "is true" if self.result else "is false"
        text = shown(self.result).removeprefix(f"{self.operation} ".replace(" / ", "/"))  # not 3 / 7 = 3/7
        return text if text.startswith("≈") else f"= {text}"

    def __str__(self) -> str:
        return f"{self.operation} {self.outcome}"


def steps(tree: Expression, values: dict[str, Fraction] | None = None) -> list[Step]:
    """From the leaves up. A part that occurs twice is worked out once.

    An operand is printed with as many digits as its step needs to come out right, and at least `DIGITS`. Where no
    number of digits will do, as in a test for equality, it stays unevaluated.
    """
    found: dict[Expression, Step] = {}

    def visit(node: Expression) -> Value:
        if not node.operands:
            return node.value(values)
        if node in found:
            return found[node].exact
        operands = [visit(operand) for operand in node.operands]
        exact = OPERATORS[str(node.head)](*operands)
        if all(map(is_short, operands)):
            found[node] = Step(
                node, Expression(node.head, tuple(Expression(Fraction(x)) for x in operands)), exact, exact
            )
            return exact
        for digits in range(DIGITS, 13):
            leaves = [Fraction(value) if is_short(value) else rounded(value, digits) for value in operands]
            operation = Expression(node.head, tuple(map(Expression, leaves)))
            with suppress(ExpressionError):
                if (result := operation.value()) == exact or rounded(result) == rounded(exact):
                    break
        else:
            operation, result = node.substitute(values or {}), exact
        found[node] = Step(node, operation, result, exact)
        return exact

    visit(tree)
    return list(found.values())
