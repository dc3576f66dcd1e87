"""A solver and a tutor for math word problems, and a reproducible study of the neural models behind them.

The names in `__all__` are the public API. The modules below serve the notebooks, and may change with them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mwplib.errors import InputError
from mwplib.expression import Expression, ExpressionError, parse
from mwplib.problem import Problem

if TYPE_CHECKING:
    from mwplib.bench.evaluation import Evaluation, evaluate
    from mwplib.bench.problems import load_problems
    from mwplib.bench.trained import load_model
    from mwplib.solver.api import solve
    from mwplib.solver.solution import Solution
    from mwplib.study.frames import load_predictions, load_runs, load_scores
    from mwplib.tutor.exercises import Exercise, hints, quiz
    from mwplib.tutor.export import export_quiz
    from mwplib.tutor.hints import Hints

__all__ = [
    "Evaluation",
    "Exercise",
    "Expression",
    "ExpressionError",
    "Hints",
    "InputError",
    "Problem",
    "Solution",
    "evaluate",
    "export_quiz",
    "hints",
    "load_model",
    "load_predictions",
    "load_problems",
    "load_runs",
    "load_scores",
    "parse",
    "quiz",
    "solve",
]

_WIDGETS = ("Explorer", "Tutor")  # public too; `import *` leaves them out, since they need ipywidgets
_LATER = {
    "bench.evaluation": ["Evaluation", "evaluate"],
    "bench.explorer": ["Explorer"],
    "bench.problems": ["load_problems"],
    "bench.trained": ["load_model"],
    "solver.solution": ["Solution"],
    "solver.api": ["solve"],
    "study.frames": ["load_predictions", "load_runs", "load_scores"],
    "tutor.exercises": ["Exercise", "hints", "quiz"],
    "tutor.export": ["export_quiz"],
    "tutor.hints": ["Hints"],
    "tutor.widget": ["Tutor"],
}


def __getattr__(name: str) -> Any:
    """These are imported on first use, so that none waits for another's libraries."""
    if name in _WIDGETS:
        import_module(".extras", __name__).require("jupyter", "ipywidgets")
    for module, names in _LATER.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module 'mwplib' has no attribute '{name}'")
