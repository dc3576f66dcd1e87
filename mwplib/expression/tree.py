"""The expression tree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from mwplib.expression import drawing, printing
from mwplib.expression.operators import COMPARISON, OPERATORS, RESERVED, ExpressionError, Value

NOTATIONS = ("infix", "prefix", "postfix")


@dataclass(frozen=True, slots=True, repr=False)
class Expression:
    """An operator with its operands, or a leaf. `parse` makes one from text.

    Attributes:
        head: An operator's symbol, a constant, or the name of a quantity such as `n1`.
        operands: The subtrees, of which a leaf has none.

    >>> import mwplib
    >>> tree = mwplib.parse("(n1 - 7) * 8")
    >>> tree.to("prefix"), tree.value({"n1": Fraction(16)})
    ('* - n1 7 8', Fraction(72, 1))
    """

    head: str | Fraction
    operands: tuple["Expression", ...] = ()

    def __post_init__(self) -> None:
        arity = OPERATORS[self.head].arity if isinstance(self.head, str) and self.head in OPERATORS else 0
        if len(self.operands) != arity and (self.operands or self.head in RESERVED):
            raise ExpressionError(f"'{self.head}' takes {arity} operand(s), not {len(self.operands)}")

    @property
    def is_comparison(self) -> bool:
        """Whether it answers yes or no, as 1 or 0."""
        return bool(self.operands) and OPERATORS[str(self.head)].precedence == COMPARISON

    def value(self, quantities: Mapping[str, Value] | None = None) -> Value:
        """Evaluate, looking names up in `quantities`. Raises `ExpressionError` where there is no value."""
        if not isinstance(self.head, str):
            return self.head
        if self.operands:
            return OPERATORS[self.head](*[operand.value(quantities) for operand in self.operands])
        if quantities is None or self.head not in quantities:
            raise ExpressionError(f"'{self.head}' has no value")
        return quantities[self.head]

    def substitute(self, leaves: Mapping[str, "Fraction | str | Expression"]) -> "Expression":
        """Replace names with numbers, other names or subtrees."""
        if self.operands:
            return Expression(self.head, tuple([operand.substitute(leaves) for operand in self.operands]))
        if not isinstance(self.head, str) or self.head not in leaves:
            return self
        new = leaves[self.head]
        return new if isinstance(new, Expression) else Expression(new)

    def walk(self) -> Iterator["Expression"]:
        """Every subtree, each before its operands."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.operands))

    def names(self) -> list[str]:
        """The names at the leaves, left to right."""
        return [node.head for node in self.walk() if isinstance(node.head, str) and not node.operands]

    def to(self, notation: str) -> str:
        """Print as `infix`, `prefix`, `postfix` or `latex`."""
        if notation not in printing.PRINTERS:
            raise ExpressionError(f"unknown notation '{notation}': use one of {', '.join(printing.PRINTERS)}")
        return printing.PRINTERS[notation](self)

    def svg(self) -> str:
        """A drawing of the tree."""
        return drawing.svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.to("infix")

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"
