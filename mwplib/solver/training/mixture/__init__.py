"""The mixture of problems that the solver trains on.

Here a problem's `topic` is its kind: `arithmetic`, a family, or a reason to decline.
"""

from mwplib.corpora.equations import CONSTANTS
from mwplib.solver.training.mixture.model_written import kinds
from mwplib.solver.training.mixture.sampling import MIX, OPTIONAL, PUBLIC, SCHOOL_MIX, SHIPPED_MIX, draw, held_out
from mwplib.solver.training.mixture.school import CONSTANTS as SCHOOL_CONSTANTS

__all__ = [
    "CONSTANTS",
    "MIX",
    "OPTIONAL",
    "PUBLIC",
    "SCHOOL_CONSTANTS",
    "SCHOOL_MIX",
    "SHIPPED_MIX",
    "draw",
    "held_out",
    "kinds",
]
