"""Solving an equation for its one unknown, as an expression in the equation's other leaves."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from mwplib.expression.operators import ExpressionError, Value
from mwplib.expression.tree import Expression

ZERO, ONE = Expression(Fraction(0)), Expression(Fraction(1))
UNKNOWN = Expression("unknown")
MAX_UNKNOWNS, MAX_LEAVES = 4, 200  # of a system, and of one of its equations as it is solved
INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


class NotLinear(ExpressionError):
    """The unknown stands in a power, in a function, or in a product with itself."""


def _count(side: Expression) -> int:
    return sum(node == UNKNOWN for node in side.walk())


def solve_equation(left: Expression, right: Expression) -> Expression:
    """The value of `UNKNOWN` for which `left` equals `right`. Raises `NotLinear` where none is found.

    >>> from mwplib import parse
    >>> solve_equation(parse("3 * unknown + 5"), parse("20"))
    parse('(20 - 5) / 3')
    """
    if _count(left) + _count(right) == 0:
        raise ExpressionError("it has no unknown")
    if not _count(left):
        left, right = right, left
    # Undo the operators around the unknown one at a time, as far as it stays in one operand.
    while not _count(right) and left.head in INVERSE and not all(map(_count, left.operands)):
        symbol, (first, second) = str(left.head), left.operands
        if _count(first):
            left, right = first, Expression(INVERSE[symbol], (right, second))
        elif symbol in "+*":
            left, right = second, Expression(INVERSE[symbol], (right, first))
        else:
            left, right = second, Expression(symbol, (first, right))
    if left == UNKNOWN and not _count(right):
        return right
    (a, b), (c, d) = _linear(left), _linear(right)
    return _combine("/", _combine("-", d, b), _combine("-", a, c))


def solve_system(
    equations: Sequence[tuple[Expression, Expression]], values: Mapping[str, Value]
) -> dict[str, Expression]:
    """Each unknown of some linear equations, by elimination. An unknown is any name that is not among `values`.

    >>> from mwplib import parse
    >>> solved = solve_system([(parse("x + y"), parse("9")), (parse("x - y"), parse("1"))], {})
    >>> {name: int(tree.value()) for name, tree in solved.items()}
    {'x': 5, 'y': 4}
    """
    unknowns = list(dict.fromkeys(n for pair in equations for side in pair for n in side.names() if n not in values))
    if len(unknowns) > MAX_UNKNOWNS:
        raise ExpressionError(f"it has more than {MAX_UNKNOWNS} unknowns")
    solved: dict[str, Expression] = {}
    for sides in equations:
        left, right = (side.substitute(solved) for side in sides)
        if len(left.names()) + len(right.names()) > MAX_LEAVES:
            raise ExpressionError("its system is too large")
        if name := next((name for name in unknowns if name in left.names() + right.names()), None):
            tree = solve_equation(left.substitute({name: UNKNOWN}), right.substitute({name: UNKNOWN}))
            solved = {other: each.substitute({name: tree}) for other, each in solved.items()} | {name: tree}
    if not unknowns or len(solved) < len(unknowns):
        raise ExpressionError("it has fewer equations than unknowns")
    return solved


def _linear(side: Expression) -> tuple[Expression, Expression]:
    """The a and b for which `side` is a * unknown + b."""
    if not _count(side):
        return ZERO, side
    if side == UNKNOWN:
        return ONE, ZERO
    symbol = str(side.head)
    if symbol == "neg":
        return _linear(Expression("-", (ZERO, *side.operands)))
    if symbol in INVERSE:
        (a, b), (c, d) = map(_linear, side.operands)
        if symbol in "+-":
            return _combine(symbol, a, c), _combine(symbol, b, d)
        if c == ZERO:
            return _combine(symbol, a, d), _combine(symbol, b, d)
        if a == ZERO and symbol == "*":
            return _combine("*", b, c), _combine("*", b, d)
    raise NotLinear("it is not linear in its unknown")


def _combine(symbol: str, left: Expression, right: Expression) -> Expression:
    """An operation, without the zeros and ones that collecting terms brings in."""
    neutral = ZERO if symbol in "+-" else ONE
    if right == neutral:
        return left
    if left == neutral and symbol in "+*":
        return right
    if (left == ZERO and symbol in "*/") or (right == ZERO and symbol == "*"):
        return ZERO
    return Expression(symbol, (left, right))
