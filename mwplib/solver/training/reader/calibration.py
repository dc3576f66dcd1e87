"""Fitting the reader's confidence, on questions that include unknown formulas and missing inputs."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd

from mwplib.evaluation.metrics import is_right
from mwplib.problem import Problem
from mwplib.solver.api import Solver
from mwplib.solver.attempt import Attempt
from mwplib.solver.reader import search
from mwplib.solver.reader.network import Network, Settings
from mwplib.solver.training.calibration import LEAST, MOST
from mwplib.solver.training.reader.questions import Labelled, writers

BLIND = "validation-"  # begins the name of a set whose writer saw no family
BLIND_WEIGHT = 5  # such a question is more like a stranger's than a wording that was kept back
# The share of each blind set that may be answered wrongly. The aims are 3% and 5%, less about a standard error.
WRONG = {"validation-common": 0.025, "validation-rare": 0.03, "validation-no-number": 0.03}


def _misread(reader: Network, question: Labelled) -> Iterator[tuple[str, bool]]:
    """Each switch that the question sets, and whether the reader takes it for another option."""
    logits, family = reader.run(question.problem), writers()[question.kind].family
    for switch, option in question.options.items():
        if logits and option:
            chances = search.options_of(reader.settings, family, switch, logits)
            read = max(chances, key=chances.__getitem__) or family.file.switches[switch].default
            yield switch, read != option


def with_error_rates(reader: Network, questions: int) -> Settings:
    """With the share of errors on each switch, in so many new questions of its family's training wordings.

    The reader can be sure of a switch that it never learnt, such as which axis of a matrix holds the predictions.
    """
    rng, errors = random.Random(0), defaultdict(list)
    for writer in writers().values():
        wordings = writer.numbers_of("wordings", "train") if writer.form.switches else []
        for question in writer.questions("answerable", islice(cycle(wordings), questions), rng):
            for switch, is_wrong in _misread(reader, question):
                errors[f"{question.kind}/{switch}"].append(is_wrong)
    rates = {switch: round(fmean(wrong), 2) for switch, wrong in errors.items() if any(wrong)}
    return reader.settings.model_copy(update={"error_rates": rates})


def calibrated(settings: Settings, problems: Sequence[Problem], attempts: Sequence[Attempt]) -> Settings:
    """With the weights of a logistic regression on the evidence, and the lowest threshold that keeps to `WRONG`."""
    from sklearn.linear_model import LogisticRegression

    pairs = [(a, p) for a, p in zip(attempts, problems, strict=True) if a.filled and a.evidence and a.doubt == "unsure"]
    right = np.array([not math.isnan(p.answer) and is_right(a.problem.answer, p) for a, p in pairs], bool)
    if min(right.sum(), (~right).sum()) < 10:
        return settings  # too few to learn from
    evidence, sets = pd.DataFrame([a.evidence for a, _ in pairs]), np.array([p.corpus for _, p in pairs])
    weights = [BLIND_WEIGHT if name.startswith(BLIND) else 1 for name in sets]
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(evidence, right, weights)
    confidence = fitted.predict_proba(evidence)[:, 1]
    sizes = pd.Series([problem.corpus for problem in problems]).value_counts()

    def enough(least: float) -> bool:
        wrong = (confidence >= least) & ~right
        return all(wrong[sets == name].sum() <= share * sizes.get(name, 0) for name, share in WRONG.items())

    least = next(filter(enough, np.arange(LEAST, MOST, 0.01).round(2).tolist()), MOST)
    calibration = {name: round(float(weight), 4) for name, weight in zip(evidence, fitted.coef_[0], strict=True)}
    return settings.model_copy(update={"calibration": calibration, "min_confidence": least})


def fit(folder: Path, validation: Sequence[Problem], questions: int = 48) -> Settings:
    """Measure the error rates of the reader in `folder` on so many `questions` a family, and fit its confidence."""
    with_error_rates(_reader(Solver(folder)), questions).write(folder)
    solver = Solver(folder)
    settings = calibrated(_reader(solver).settings, validation, [solver.attempt(each.text) for each in validation])
    settings.write(folder)
    return settings


def _reader(solver: Solver) -> Network:
    assert solver.formulas, "this solver has no formula reader"
    return solver.formulas
