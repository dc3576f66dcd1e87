"""From an equation as a corpus writes it, such as `96 = x * 12`, to an expression in tags."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from ..expression import OPERATORS, Expression, ExpressionError, parse, syntax
from ..expression.operators import format_number
from ..text import Quantity

ZERO, ONE = Expression(Fraction(0)), Expression(Fraction(1))
UNKNOWN = Expression("unknown")
INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


def read_equation(equation: str, quantities: Sequence[Quantity]) -> tuple[Expression, str]:
    """The unknown as an expression in tags, and its tokens as written, which are empty if it had to be rearranged."""
    sides = [side.strip() for side in " ".join(_tag_tokens(equation, quantities)).split(" = ")]
    if len(sides) > 2:
        raise ExpressionError("it has more than one '='")
    written = [side for side in sides if side != UNKNOWN.head]
    if len(written) == 1 and UNKNOWN not in (expression := parse(written[0])).walk():
        return expression, written[0]
    if len(sides) == 1:
        raise ExpressionError("it has an unknown but no '='")
    return _solve(*map(parse, sides)), ""


def _tag_tokens(equation: str, quantities: Sequence[Quantity]) -> list[str]:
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


def _count(side: Expression) -> int:
    return sum(node == UNKNOWN for node in side.walk())


def _solve(left: Expression, right: Expression) -> Expression:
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
    raise ExpressionError("it is not linear in its unknown")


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
