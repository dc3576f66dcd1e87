"""What the solver is validated and tested on. Each problem is raw text and an answer, which is NaN if it has none."""

import json
import math
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from mwplib import paths
from mwplib.corpora import duplicates, folds, ml2800, unmasked
from mwplib.problem import Problem
from mwplib.solver.training import mixture
from mwplib.solver.training.mixture.sampling import fixed
from mwplib.solver.training.reader import mixture as readers

FROZEN = ("new-arithmetic", "new-course", "out-of-scope", "course-common", "course-rare", "course-no-number")
BLIND_VALIDATION = ("validation-common", "validation-rare", "validation-no-number")


def frozen(name: str) -> list[Problem]:
    """Model-written before the training that it judges, without sight of the generators."""
    lines = (paths.bundled() / "data" / f"{name}.jsonl").read_text(encoding="utf-8").strip().split("\n")
    return [
        Problem(id, row["question"], (), None, answer, row.get("topic", ""), name, id)
        for index, row in enumerate(map(json.loads, lines))
        for id, answer in [(f"{name}/{index}", Fraction(str(row["answer"])) if "answer" in row else float("nan"))]
    ]


def asdiv_a() -> list[Problem]:
    """Less its problems that have a near-duplicate in MAWPS."""
    theirs = folds.all_tested("asdiv-a")
    shared = {problem.id for problem in duplicates.leaked(theirs, fixed("mawps"))}
    return [problem for problem in theirs if problem.id not in shared]


def asdiv_rest() -> list[Problem]:
    """The problems outside ASDiv-A: `asdiv-rest`, and `asdiv-no-number` where the key is no single number."""
    arithmetic = {problem.id for problem in unmasked.asdiv_a()}
    return [
        replace(problem, corpus="asdiv-no-number" if math.isnan(problem.answer) else "asdiv-rest")
        for problem in unmasked.asdiv()
        if problem.id not in arithmetic
    ]


def for_calibration(sources: Collection[str], most: int | None = None) -> list[Problem]:
    """The held-out problems that the confidence is fitted to. ASDiv-A's terms keep it out of what ships.

    Args:
        sources: Those that the solver trained on.
        most: About so many are kept, and none that needs a download.
    """
    problems = mixture.held_out(public=not most, sources=sources)
    return problems[:: max(1, len(problems) // most)] if most else problems


def for_the_reader(most: int | None = None) -> list[Problem]:
    """The problems that the formula reader's confidence is fitted to. `most` bounds those from each source."""
    return [*(problem for name in BLIND_VALIDATION for problem in frozen(name)[:most]), *readers.held_out(most)]


def public_tests(tune: bool, school: bool = False) -> dict[str, list[Problem]]:
    """By the name of their split. `tune` leaves the tests out, and `school` adds ASDiv's rest and GSM8K's test part."""
    validation = {"validation": asdiv_a() + (asdiv_rest() if school else [])}
    if tune:
        return validation
    course = ml2800.well_posed()
    unseen = [replace(problem, expression=None) for problem in mixture.held_out(wanted="test")]
    if school:
        unseen += [replace(problem, corpus="gsm8k-test", expression=None) for problem in unmasked.gsm8k()]
    return validation | {"outside": [*unmasked.svamp(), *course, *unseen, *(p for n in FROZEN for p in frozen(n))]}
