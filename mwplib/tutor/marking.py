"""How near a typed answer must be, and how a number is printed as a choice."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

from mwplib.expression import Value

ROUNDING = "Give the exact value, or at least two decimals and three significant digits."


def _places(value: float) -> int:
    return max(2, 2 - math.floor(math.log10(abs(value)))) if value else 0


def tolerance(value: Value) -> float:
    """What `ROUNDING` allows, and a little more for rounding on the way. A whole number must be exact."""
    return 0.0 if math.isclose(value, round(value), rel_tol=1e-12) else float(f"6e-{_places(float(value)) + 1}")


def decimal(value: Value, more: int = 0) -> str:
    """A plain decimal, with `more` places than `ROUNDING` asks for. One that ends within four places is exact."""
    if value % 1 == 0:
        return str(int(value))
    if not more and math.isclose(value, round(float(value), 4), rel_tol=1e-12):
        more = 2
    place = Decimal(1).scaleb(-_places(float(value)) - more)
    rounded = Decimal(f"{float(value):.15g}").quantize(place, context=Context(400, ROUND_HALF_UP))
    return f"{rounded:f}".rstrip("0").removesuffix(".")
