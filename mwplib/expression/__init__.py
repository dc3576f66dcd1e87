"""Expression trees: their operators, notations and pictures."""

from mwplib.expression.operators import OPERATORS, ExpressionError, Value, format_number
from mwplib.expression.parsing import parse
from mwplib.expression.tree import NOTATIONS, Expression

__all__ = ["NOTATIONS", "OPERATORS", "Expression", "ExpressionError", "Value", "format_number", "parse"]
