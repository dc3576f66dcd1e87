"""From an equation as a corpus writes it, such as `96 = x * 12`, to an expression in tags."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from ..expression import OPERATORS, Expression, ExpressionError, parse, syntax
from ..expression.algebra import UNKNOWN, solve_equation
from ..expression.operators import format_number
from ..text import Quantity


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
