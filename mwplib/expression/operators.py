"""Values, and the one table of operators that act on them."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

Value = Fraction | float
"""A value is exact while it can be, and then a float."""

MAX_MAGNITUDE = 1e300
SMALL_BITS = 64
MAX_EXACT_BITS = 2048  # a longer numerator or denominator makes a float, so that no step is slow

COMPARISON, SUM, PRODUCT, NEGATION, POWER, ATOM = range(6)


class ExpressionError(ValueError):
    """An expression cannot be read, or has no value.

    >>> import mwplib
    >>> mwplib.parse("1 / 0").value()
    Traceback (most recent call last):
    mwplib.expression.operators.ExpressionError: division by zero
    """


@dataclass(frozen=True)
class Operator:
    """An operator whose precedence is `ATOM` is written as a function: `max(a, b)`."""

    symbol: str
    arity: int
    precedence: int
    function: Callable[..., Value | int]
    latex: str

    def __call__(self, *operands: Value) -> Value:
        try:
            result = self.function(*operands)
            if type(result) is Fraction and _bits(result) < SMALL_BITS:  # most are, and the checks below are slow
                return result
            if not abs(float(result)) <= MAX_MAGNITUDE:
                raise OverflowError
        except ZeroDivisionError:
            raise ExpressionError("division by zero") from None
        except OverflowError:
            raise ExpressionError(f"a value is out of range: above {MAX_MAGNITUDE:g}") from None
        except ValueError:
            given = " and ".join(f"{float(value):g}" for value in operands)
            raise ExpressionError(f"'{self.symbol}' is undefined for {given}") from None
        if isinstance(result, int):
            return Fraction(result)
        return float(result) if isinstance(result, Fraction) and _bits(result) > MAX_EXACT_BITS else result


def _bits(value: Fraction) -> int:
    numerator, denominator = value.as_integer_ratio()
    return (abs(numerator) | denominator).bit_length()


def _power(base: Value, exponent: Value) -> Value:
    whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    if isinstance(base, Fraction) and whole and _bits(base) * abs(int(exponent)) <= MAX_EXACT_BITS:
        return base ** int(exponent)
    return math.pow(base, exponent)


def _sqrt(value: Value) -> Value:
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return math.sqrt(value)


def _of_whole_numbers(function: Callable[[int, int], int]) -> Callable[[Value, Value], int]:
    def checked(left: Value, right: Value) -> int:
        if left % 1 or right % 1:
            raise ValueError
        return function(int(left), int(right))

    return checked


def _order(left: Value, right: Value) -> int:
    """-1, 0 or 1. Floats that differ only by rounding are equal, so that sqrt(2) * sqrt(2) == 2."""
    if (isinstance(left, float) or isinstance(right, float)) and math.isclose(left, right, rel_tol=1e-12):
        return 0
    return (left > right) - (left < right)


def _comparison(symbol: str, test: Callable[[int, int], bool], latex: str) -> Operator:
    return Operator(symbol, 2, COMPARISON, lambda left, right: test(_order(left, right), 0), f"{{}} {latex} {{}}")


OPERATORS = {
    entry.symbol: entry
    for entry in [
        Operator("+", 2, SUM, operator.add, "{} + {}"),
        Operator("-", 2, SUM, operator.sub, "{} - {}"),
        Operator("*", 2, PRODUCT, operator.mul, r"{} \times {}"),
        Operator("/", 2, PRODUCT, operator.truediv, r"\frac{{{}}}{{{}}}"),
        Operator("^", 2, POWER, _power, "{}^{{{}}}"),
        Operator("neg", 1, NEGATION, operator.neg, "-{}"),
        Operator("max", 2, ATOM, max, r"\max\left({}, {}\right)"),
        Operator("min", 2, ATOM, min, r"\min\left({}, {}\right)"),
        Operator("sqrt", 1, ATOM, _sqrt, r"\sqrt{{{}}}"),
        Operator("exp", 1, ATOM, math.exp, r"\exp\left({}\right)"),
        Operator("log", 1, ATOM, math.log, r"\ln\left({}\right)"),
        Operator("log2", 1, ATOM, math.log2, r"\log_2\left({}\right)"),
        Operator("abs", 1, ATOM, abs, r"\left|{}\right|"),
        Operator("floor", 1, ATOM, math.floor, r"\left\lfloor {} \right\rfloor"),
        Operator("ceil", 1, ATOM, math.ceil, r"\left\lceil {} \right\rceil"),
        Operator("sign", 1, ATOM, lambda value: (value > 0) - (value < 0), r"\operatorname{{sign}}\left({}\right)"),
        Operator("mod", 2, ATOM, operator.mod, r"\operatorname{{mod}}\left({}, {}\right)"),
        Operator("gcd", 2, ATOM, _of_whole_numbers(math.gcd), r"\gcd\left({}, {}\right)"),
        Operator("lcm", 2, ATOM, _of_whole_numbers(math.lcm), r"\operatorname{{lcm}}\left({}, {}\right)"),
        _comparison("<", operator.lt, "<"),
        _comparison("<=", operator.le, r"\le"),
        _comparison(">", operator.gt, ">"),
        _comparison(">=", operator.ge, r"\ge"),
        _comparison("==", operator.eq, "="),
        _comparison("!=", operator.ne, r"\ne"),
    ]
}
ALSO_NAMES = ("mod", "gcd", "lcm")  # a stored family may have a quantity that is called so
RESERVED = OPERATORS.keys() - ALSO_NAMES


def format_number(value: Value) -> str:
    """A fraction exactly, as `72`, `-3.5` or `1/3`; a float to six significant digits."""
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"  # adding zero drops the sign of -0.0
    if value.denominator == 1:
        return str(value.numerator)
    if 10 ** value.denominator.bit_length() % value.denominator:
        return str(value)
    exact = Context(prec=2 * _bits(value))
    return f"{exact.divide(Decimal(value.numerator), Decimal(value.denominator)):f}"


def plain_number(value: Value) -> int | float:
    """For JSON."""
    return int(value) if value % 1 == 0 and math.fabs(value) < 2**53 else float(value)
