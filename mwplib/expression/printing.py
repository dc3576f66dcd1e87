"""From a tree to text. Infix has the fewest brackets that read back as the same tree."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from mwplib.expression.operators import ATOM, COMPARISON, NEGATION, OPERATORS, POWER, format_number

if TYPE_CHECKING:
    from mwplib.expression.tree import Expression


def symbol(node: Expression) -> str:
    """The text of a node, without its operands."""
    return node.head if isinstance(node.head, str) else format_number(node.head)


def prefix(node: Expression) -> str:
    """Each operator before its operands."""
    return " ".join(map(symbol, node.walk()))


def postfix(node: Expression) -> str:
    """Each operator after its operands."""
    return " ".join([*map(postfix, node.operands), symbol(node)])


def _precedence(node: Expression) -> int:
    if node.operands:
        return OPERATORS[str(node.head)].precedence
    negative = node.head.startswith("-") if isinstance(node.head, str) else node.head.numerator < 0
    return NEGATION if negative else ATOM


def needs_brackets(parent: Expression, position: int) -> bool:
    """Whether infix must bracket the operand at `position`."""
    child = parent.operands[position]
    outer, inner = _precedence(parent), _precedence(child)
    if outer == ATOM:
        return False
    if outer == NEGATION:  # -(3) negates 3, where -3 is a constant
        return inner <= NEGATION or not isinstance(child.head, str)
    if inner == NEGATION and position == 1:  # 2 - (-3) reads better than 2 - -3
        return outer != COMPARISON
    if inner == outer:  # powers group to the right, comparisons not at all, the rest to the left
        return outer == COMPARISON or position == (0 if outer == POWER else 1)
    return inner < outer


def infix(node: Expression) -> str:
    """Each operator between its operands."""
    if not node.operands:
        return f"({symbol(node)})" if "/" in symbol(node) else symbol(node)
    parts = [f"({infix(child)})" if needs_brackets(node, i) else infix(child) for i, child in enumerate(node.operands)]
    if _precedence(node) == ATOM:
        return f"{node.head}({', '.join(parts)})"
    return f"-{parts[0]}" if node.head == "neg" else f" {node.head} ".join(parts)


def _latex_leaf(text: str) -> str:
    if fraction := re.fullmatch(r"(-?)(\d+)/(\d+)", text):
        return r"{}\frac{{{}}}{{{}}}".format(*fraction.groups())
    if indexed := re.fullmatch(r"([^\W\d_])_?(\d+)", text):
        return "{}_{{{}}}".format(*indexed.groups())
    if len(text) == 1 or re.fullmatch(r"-?[\d.]+", text):
        return text
    return r"\mathit{" + text.replace("_", r"\_") + "}"


def latex(node: Expression) -> str:
    """As LaTeX, without dollar signs."""
    if not node.operands:
        return _latex_leaf(symbol(node))
    parts = []
    for position, child in enumerate(node.operands):
        if node.head == "^":  # an exponent is set apart by its place, and a fraction as a base is not
            bracket = position == 0 and (needs_brackets(node, 0) or "/" in symbol(child))
        else:
            bracket = "/" not in (node.head, child.head) and needs_brackets(node, position)
        parts.append(rf"\left({latex(child)}\right)" if bracket else latex(child))
    return OPERATORS[str(node.head)].latex.format(*parts)


PRINTERS: dict[str, Callable[[Expression], str]] = {
    "infix": infix,
    "prefix": prefix,
    "postfix": postfix,
    "latex": latex,
}
