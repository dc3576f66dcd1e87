"""From text, in any of the three notations, to a tree."""

from mwplib.expression.operators import OPERATORS, ExpressionError
from mwplib.expression.syntax import Syntax, clean, leaf, node, read_infix
from mwplib.expression.tree import NOTATIONS, Expression


def parse(text: str, notation: str = "infix") -> Expression:
    """Read an expression. Raises `ExpressionError` for malformed text.

    Args:
        text: Numbers, names, operators and functions.
        notation: `infix`, `prefix` or `postfix`.

    >>> parse("16 7 - 8 *", "postfix")
    parse('(16 - 7) * 8')
    """
    if notation not in NOTATIONS:
        raise ExpressionError(f"unknown notation '{notation}': use one of {', '.join(NOTATIONS)}")
    return _build(read_infix(text) if notation == "infix" else _read_polish(text, prefix=notation == "prefix"))


def _read_polish(text: str, prefix: bool) -> Syntax:
    """Prefix, read backwards, is postfix with the operands swapped."""
    step = -1 if prefix else 1
    stack: list[Syntax] = []
    for token in clean(text).split()[::step]:
        if token not in OPERATORS:
            stack.append(leaf(token))
        elif len(stack) < (arity := OPERATORS[token].arity):
            raise ExpressionError(f"'{token}' lacks an operand")
        else:
            stack[-arity:] = [node(token, *stack[-arity:][::step])]
    if len(stack) != 1:
        raise ExpressionError("an operator is missing" if stack else "the expression is empty")
    return stack[0]


def _build(syntax: Syntax) -> Expression:
    if syntax.arguments and syntax.head not in OPERATORS:
        raise ExpressionError(f"'{syntax.head}' is no operator or function")
    return Expression(syntax.head, tuple(map(_build, syntax.arguments)))
