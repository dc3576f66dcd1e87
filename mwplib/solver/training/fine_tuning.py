"""Fine-tuning a solver on a user's problems."""

import hashlib
import random
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from mwplib import files
from mwplib.corpora import duplicates, splits
from mwplib.errors import InputError
from mwplib.evaluation.intervals import Estimate, estimate
from mwplib.evaluation.metrics import is_right
from mwplib.models import torch_loop
from mwplib.models.snapshots import Snapshots
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.api import Solver
from mwplib.solver.history import MAX_NODES
from mwplib.solver.network import FILES, READER_FILES, check_replaceable
from mwplib.solver.training import loop, mixture, onnx_export
from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.optimiser import optimiser
from mwplib.solver.training.reader import mixture as readers
from mwplib.solver.training.reader.questions import Labelled
from mwplib.userdata.problems import LEAST, hold_out_share

HELD_OUT = 0.15
REHEARSED = 0.5  # problems from our generators for each of the user's, so that the solver keeps what it knew
BATCH_SIZE, LEARNING_RATE = 16, 1e-4
NEW_CONSTANTS = 30
SAMPLE, MISSED = 300, 0.05  # of the user's problems that are put to the formula reader, and the share that it may miss


class Tuned(NamedTuple):
    """What `mwp train` reports."""

    trained_on: int
    leaked: int  # held-out problems that have a near-duplicate in training
    before: Estimate
    after: Estimate

    def __str__(self) -> str:
        leaked = {0: "none has", 1: "1 has"}.get(self.leaked, f"{self.leaked:,} have")
        return (
            f"Trained on {self.trained_on:,} problems. Held out: {self.after.n:,}; {leaked} a near-duplicate in "
            f"training.\nHeld-out accuracy in percent, with its 95% interval: {self.before} before, {self.after} after."
        )


def hold_out(problems: Sequence[Problem], seed: int) -> splits.Split:
    """By groups of near-duplicates or, where those are too few to split, by distinct problems."""
    distinct = list({problem.fingerprint: problem for problem in problems}.values())
    if len(distinct) < LEAST:
        raise InputError(f"Training needs {LEAST} different problems, and these are copies of {len(distinct)}.")
    with suppress(InputError):
        if len((split := hold_out_share(distinct, HELD_OUT, seed, grouped=True)).test) <= 2 * HELD_OUT * len(distinct):
            return split
    return splits.at_random([replace(each, group=each.id) for each in distinct], HELD_OUT, seed)


def _accuracy(solver: Solver, problems: Sequence[Problem]) -> Estimate:
    rows = [(each.group, "", int(is_right(solver.solve(each.text, 0).answer, each))) for each in problems]
    return estimate(pd.DataFrame(rows, columns=["group", "test_set", "value"]), "value")


def _constants(problem: Problem) -> set[Fraction]:
    return {node.head for node in problem.gold.walk() if isinstance(node.head, Fraction)}


def _reader_can_stay(solver: Solver, problems: Sequence[Problem]) -> bool:
    """Only the tree decoder is trained, so it must be asked what the formula reader gets wrong."""
    attempts = [(solver.attempt(each.text), each) for each in problems[:: max(1, len(problems) // SAMPLE)]]
    missed = sum(
        attempt.reader is not None and not is_right(attempt.problem.answer, each) for attempt, each in attempts
    )
    return solver.formulas is not None and missed <= MISSED * len(attempts)


def _rehearsal(model: SolverModel, count: int, seed: int) -> tuple[list[Problem], list[Labelled]]:
    """From the sources that it learnt from, less those that need a download. Its formula reader gets as many again."""
    mix = mixture.SHIPPED_MIX if model.settings.format == 1 else mixture.SCHOOL_MIX
    shares = {name: share for name, share in mix.items() if name not in mixture.PUBLIC}
    return mixture.draw(count, seed, shares), readers.draw(count, seed, readers.COURSE_ONLY) if model.formulas else []


def fine_tune(
    problems: Sequence[Problem],
    start: Path,
    out: Path,
    epochs: int | None,
    seed: int,
    force: bool,
    say: Callable[[str], None],
) -> Tuned:
    """`out` is written last, and whole. Until then a file beside it holds the training's state."""
    out.parent.mkdir(parents=True, exist_ok=True)
    solver, decoder, split = Solver(start), Solver(start, with_reader=False), hold_out(problems, seed)
    hardware = torch_loop.set_up("auto", seed)
    used = Counter(constant for problem in split.train for constant in sorted(_constants(problem)))
    new = [constant for constant, _ in used.most_common() if constant not in solver.settings.fixed][:NEW_CONSTANTS]
    model = torch_loop.place(onnx_export.restore(start, new), hardware)
    theirs = []
    for problem in split.train:
        attempt = decoder.attempt(problem.text)
        if attempt.doubt == "too-long" or len(list(problem.gold.walk())) > MAX_NODES:
            say(f"Row {problem.id.split('/')[1]} is left out: its question or equation is too long for the solver.")
        elif not _constants(problem) <= {*model.fixed}:
            say(f"Row {problem.id.split('/')[1]} is left out: its equation has a number that its question lacks.")
        else:  # its kind is the likeliest that has a topic, so the solver learns not to decline it
            theirs.append(replace(problem, topic=attempt.kind or ARITHMETIC))
    if not theirs:
        raise InputError("No problem is left to train on.")
    copies_reader = not model.formulas and _reader_can_stay(solver, split.train)
    if solver.formulas and not model.formulas and not copies_reader:
        say(
            "The formula reader would take these problems for course questions, and miss them. So the new solver has "
            "none: use it for problems like yours, and the shipped one for course questions."
        )
    epochs = epochs or min(10, max(2, round(2000 / len(theirs))))
    rehearsed, questions = _rehearsal(model, round(REHEARSED * epochs * len(theirs)), seed)
    training_set = theirs * epochs + rehearsed
    random.Random(seed).shuffle(training_set)
    say(f"Training on {len(theirs):,} problems for {epochs} epochs, with {len(split.test):,} held out.")

    key = hashlib.sha256(
        "".join([hardware.device, str(seed), *(f"{p.text}{p.expression}" for p in training_set)]).encode()
    )
    for name in FILES:
        key.update((start / name).read_bytes())
    snapshots = Snapshots(out.with_name(f"{out.name}.unfinished.npz"), key.hexdigest())
    before = _accuracy(solver, split.test)
    loop.train(model, [*training_set, *questions], optimiser(model, LEARNING_RATE), BATCH_SIZE, seed, snapshots)
    check_replaceable(out, force)  # again, since a training takes long
    with files.replacing_folder(out) as draft:
        onnx_export.export(model, draft)
        for name in READER_FILES * copies_reader:
            shutil.copy(start / name, draft)
    snapshots.path.unlink(missing_ok=True)
    return Tuned(
        len(theirs), len(duplicates.leaked(split.test, training_set)), before, _accuracy(Solver(out), split.test)
    )
