"""A solver with a formula reader. It points at numbers and attends to no step, so it has no attention to show."""

from collections.abc import Callable
from pathlib import Path

from mwplib.bench.trained.inspection import Inspection
from mwplib.solver.api import Solver
from mwplib.study.runs import ReaderRun


def load(run: ReaderRun, checkpoint: Path) -> Callable[[str], Inspection]:
    """A function that puts a question to it."""
    solver = Solver(checkpoint)

    def inspect(question: str) -> Inspection:
        attempt = solver.attempt(question)
        return Inspection.of(attempt.problem, [(each.tree, each.probability) for each in attempt.ranked], None)

    return inspect
