"""The grammar of infix text, shared by expressions and by the formulas of question families."""

import re
from fractions import Fraction
from typing import NamedTuple

from mwplib.expression.operators import ATOM, COMPARISON, NEGATION, OPERATORS, POWER, ExpressionError

MAX_LENGTH = 20_000
MAX_DEPTH = 100
MAX_DIGITS = 100

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2}(?![0-9]))?"
NAME = r"[^\W\d]\w*"
# A bracketed fraction without spaces, (1/3), is one constant: that is how such a constant is printed.
TOKEN = re.compile(rf"(?<!\w)\(-?[0-9]+/[0-9]+\)|{NUMBER}|{NAME}|[<>=!]=|\S")
SPELLINGS = {"−": "-", "×": "*", "·": "*", "÷": "/", "**": "^", "≤": "<=", "≥": ">=", "≠": "!="}


class Syntax(NamedTuple):
    """A number, a name, or an operator or function with its arguments. The head `[]` is indexing."""

    head: str | Fraction
    arguments: tuple["Syntax", ...] = ()
    depth: int = 1


def clean(text: str) -> str:
    """With each operator in its ASCII spelling. Raises `ExpressionError` past the limit of length."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"the expression is longer than {MAX_LENGTH:,} characters")
    for spelling, symbol in SPELLINGS.items():
        text = text.replace(spelling, symbol)
    return text


def tokens(text: str) -> list[str]:
    """The numbers, names, operators and brackets of an infix text."""
    return TOKEN.findall(clean(text))


def leaf(token: str) -> Syntax:
    """A number or a name."""
    if re.fullmatch(rf"-?(?:{NUMBER}|[0-9]+/[0-9]+)", token):
        if len(token) > MAX_DIGITS:
            raise ExpressionError(f"a number is longer than {MAX_DIGITS} digits")
        try:
            return Syntax(Fraction(token))
        except ZeroDivisionError:
            return node("/", *map(leaf, token.split("/")))
    if re.fullmatch(NAME, token):
        return Syntax(token)
    raise ExpressionError(f"expected a number or a name, found '{token}'" if token else "the expression ends too soon")


def node(head: str, *arguments: Syntax) -> Syntax:
    """An operator or a function with its arguments. Raises `ExpressionError` past the limit of depth."""
    depth = 1 + max(argument.depth for argument in arguments)
    _check_depth(depth)
    return Syntax(head, arguments, depth)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ExpressionError(f"the expression is nested more than {MAX_DEPTH} deep")


def read_infix(text: str) -> Syntax:
    """Precedence climbing."""
    ahead = ["", *reversed(tokens(text))]  # the empty token marks the end

    def take(token: str) -> bool:
        return ahead[-1] == token and bool(ahead.pop())

    def close(token: str) -> None:
        if not take(token):
            raise ExpressionError(f"expected '{token}', found '{ahead[-1]}'" if ahead[-1] else f"'{token}' is missing")

    def operand(depth: int) -> Syntax:
        if take("-"):
            literal = re.fullmatch(NUMBER, ahead[-1])
            inner = expression(NEGATION, depth + 1)
            return Syntax(-inner.head) if literal and isinstance(inner.head, Fraction) else node("neg", inner)
        if take("("):
            result = expression(COMPARISON, depth + 1)
            close(")")
        else:
            result = leaf(ahead.pop().removeprefix("(").removesuffix(")") if ahead[-1] != ")" else ")")
            if isinstance(result.head, str) and not result.arguments and take("("):
                arguments = [expression(COMPARISON, depth + 1)]
                while take(","):
                    arguments.append(expression(COMPARISON, depth + 1))
                close(")")
                result = node(result.head, *arguments)
        while take("["):
            result = node("[]", result, expression(COMPARISON, depth + 1))
            close("]")
        return result

    def expression(lowest: int, depth: int) -> Syntax:
        _check_depth(depth // 2)  # a level of the tree may cost two calls: an operand, and its brackets
        left = operand(depth)
        while (entry := OPERATORS.get(ahead[-1])) and entry.arity == 2 and lowest <= entry.precedence < ATOM:
            ahead.pop()
            right = expression(POWER if entry.precedence == POWER else entry.precedence + 1, depth + 1)
            left = node(entry.symbol, left, right)
            if entry.precedence == COMPARISON and ahead[-1] in OPERATORS:
                raise ExpressionError("comparisons cannot be chained: write each on its own")
        return left

    result = expression(COMPARISON, 1)
    if ahead[-1]:
        raise ExpressionError(f"expected an operator, found '{ahead[-1]}'")
    return result
