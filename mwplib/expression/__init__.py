"""Expression trees: their operators, notations and pictures."""

from .operators import OPERATORS, ExpressionError, Value, format_number
from .reading import parse
from .tree import NOTATIONS, Expression

__all__ = ["NOTATIONS", "OPERATORS", "Expression", "ExpressionError", "Value", "format_number", "parse"]
