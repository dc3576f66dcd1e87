"""What the solver learns from. Here a problem's `topic` is its kind: `arithmetic`, a family, or a reason to decline."""

from .mixing import FURTHER, MIX, PUBLIC, draw, held_out
from .written import CONSTANTS, kinds

__all__ = ["CONSTANTS", "FURTHER", "MIX", "PUBLIC", "draw", "held_out", "kinds"]
