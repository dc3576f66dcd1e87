"""Problems: where they come from, and how they are split."""

from .problem import Problem

__all__ = ["Problem"]
