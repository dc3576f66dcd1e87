"""Putting a typed question to a run's checkpoint. A kind of run that has one has a module here, with `load`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from mwplib.bench.trained.inspection import Inspection
from mwplib.errors import InputError
from mwplib.extras import require
from mwplib.solver.api import MAX_CHARACTERS
from mwplib.study.records import Results


@dataclass(frozen=True)
class TrainedModel:
    """The model of one run."""

    name: str
    _inspect: Callable[[str], Inspection]

    def solve(self, question: str) -> Inspection:
        """Its answer, its other candidates and its attention. Unlike the solver, it never declines."""
        if len(question) > MAX_CHARACTERS:
            raise InputError(f"The question is longer than the limit of {MAX_CHARACTERS:,} characters.")
        return self._inspect(question)

    def __repr__(self) -> str:
        return f"<TrainedModel {self.name}>"


def load_model(run: str, profile: str | Path = "cpu", out: str | Path | None = None) -> TrainedModel:
    """Load a run's checkpoint. Keep Transformers and torch models in separate processes.

    Args:
        run: The run's name, such as `type3-postfix-seed0`. Checkpoints are not committed, so make it first.
        profile: `quick`, `cpu`, `paper`, or the path of a profile file.
        out: A folder that stands in for `results/`.

    >>> load_model("majority-svamp-seed0")
    Traceback (most recent call last):
    mwplib.errors.InputError: majority-svamp-seed0 is a reference run, which keeps no checkpoint.
    """
    results = Results.for_reading(profile, out)
    if run not in results.names():
        raise InputError(f"{results.folder} has no run {run!r}. Make it with: mwp run --profile {profile} --only {run}")
    made = results.run_of(results.read(run))
    if not find_spec(module := f"{__name__}.{made.kind}"):
        raise InputError(f"{run} is a {made.kind} run, which keeps no checkpoint.")
    checkpoint = results.checkpoint(made)
    if not checkpoint.exists():
        raise InputError(
            f"{checkpoint} is missing: a checkpoint stays on the machine that trained it. Make one with "
            f"`mwp run --profile {profile} --only {run} --out DIR`, and pass out=DIR."
        )
    require("study", *made.frameworks)
    return TrainedModel(run, import_module(module).load(made, checkpoint))
