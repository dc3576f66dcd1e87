"""A reproducible study of neural math-word-problem solvers.

The names in `__all__` are the public API. The modules below serve the notebooks, and may change with them.
"""

from typing import TYPE_CHECKING, Any

from .corpora import Problem
from .errors import InputError
from .expression import Expression, ExpressionError, parse

if TYPE_CHECKING:
    from .study.frames import load_predictions, load_runs, load_scores

__all__ = [
    "Expression",
    "ExpressionError",
    "InputError",
    "Problem",
    "load_predictions",
    "load_runs",
    "load_scores",
    "parse",
]


def __getattr__(name: str) -> Any:
    """The loaders are imported on first use, since pandas is slow to import."""
    if name in __all__:
        from .study import frames

        return getattr(frames, name)
    raise AttributeError(f"module 'mwplib' has no attribute '{name}'")
