"""What the solver is validated and tested on. Each problem is raw text and an answer, which is NaN if it has none."""

import json
from dataclasses import replace
from fractions import Fraction

from .. import paths
from ..corpora import Problem, folds, lessons, ml2800, splits
from ..corpora.lessons.mixing import fixed
from .runs import SolverRun

FROZEN = ("new-arithmetic", "new-course", "out-of-scope")


def frozen(name: str) -> list[Problem]:
    """Model-written before any training, without sight of the generators."""
    lines = (paths.project() / "data" / f"{name}.jsonl").read_text(encoding="utf-8").strip().split("\n")
    return [
        Problem(id, row["question"], (), None, answer, row.get("topic", ""), name, id)
        for index, row in enumerate(map(json.loads, lines))
        for id, answer in [(f"{name}/{index}", Fraction(str(row["answer"])) if "answer" in row else float("nan"))]
    ]


def asdiv_a() -> list[Problem]:
    """Less its problems that have a near-duplicate in MAWPS."""
    theirs = folds.asdiv_a()
    shared = {problem.id for problem in splits.leaked(theirs, fixed("mawps"))}
    return [problem for problem in theirs if problem.id not in shared]


def calibration(run: SolverRun) -> list[Problem]:
    """The confidence is fitted to these. ASDiv-A is not among them, since its terms keep it out of what ships."""
    problems = lessons.held_out(public=not run.generated, further=run.shares)
    return problems[:: max(1, len(problems) // run.generated)] if run.generated else problems


def tests(run: SolverRun) -> dict[str, list[Problem]]:
    """By the name of their split."""
    if run.generated:
        return {}
    validation = {"validation": asdiv_a()}
    if run.tune:
        return validation
    course = [problem for problem in ml2800.load() if problem.corpus == "ml-2800"]
    unseen = [replace(problem, expression=None) for problem in lessons.held_out(wanted="test")]
    return validation | {"outside": [*folds.raw_svamp(), *course, *unseen, *(p for n in FROZEN for p in frozen(n))]}
