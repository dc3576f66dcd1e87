"""From an equation as a corpus writes it, such as `96 = x * 12`, to an expression in tags."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from mwplib.expression import OPERATORS, Expression, ExpressionError, Value, parse, syntax
from mwplib.expression.algebra import UNKNOWN, solve_equation
from mwplib.expression.operators import format_number
from mwplib.text import Quantity
from mwplib.text.numerals import readings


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
    return solve_equation(*map(parse, sides)), ""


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
