"""Loading a model of one's own, and putting a test to it."""

import importlib
import importlib.util
import math
import numbers
import re
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from typing import Protocol

from mwplib.errors import InputError
from mwplib.expression import Expression, ExpressionError, parse
from mwplib.problem import Problem
from mwplib.study.runs import CustomRun

Prediction = Expression | str | float | None  # a text is infix, in tags. None declines


class Model(Protocol):
    """What a profile's `system` must provide."""

    def fit(self, problems: list[Problem], seed: int) -> None:
        """Train on solved problems."""

    def predict(self, problems: list[Problem]) -> Sequence[Prediction]:
        """One prediction for each problem."""


def load(run: CustomRun) -> Model:
    """Run the code that `run` names, and make its model."""
    place, _, name = run.system.rpartition(":")
    if path := run.source_file:
        sys.path.append(str(path.parent))  # so that it can import the files beside it
        spec = importlib.util.spec_from_file_location(f"custom_{path.stem}", path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(place)
    if not all(hasattr(getattr(module, name, None), method) for method in ("fit", "predict")):
        raise InputError(f"{place} must have a class {name}, with the methods fit and predict.")
    return getattr(module, name)(**run.options)


def predict(model: Model, test: Sequence[Problem]) -> list[Prediction]:
    """The model sees each problem's id, text and quantities, and nothing that would give its answer away."""
    returned = model.predict([problem.without_key() for problem in test])
    if isinstance(returned, Mapping | Set | str) or not isinstance(returned, Iterable):
        raise InputError(f"predict returned a {type(returned).__name__}. Return a list, in the order of the problems.")
    predictions = list(returned)
    if len(predictions) != len(test):
        raise InputError(f"predict returned {len(predictions):,} predictions for {len(test):,} problems.")
    return predictions


def as_postfix(prediction: Prediction) -> str:
    """As a record holds it. A declined prediction is empty, and a malformed one is `?`."""
    if isinstance(prediction, numbers.Real | Decimal):  # NumPy's numbers too
        return Expression(Fraction(str(float(prediction)))).to("postfix") if math.isfinite(prediction) else ""
    if isinstance(prediction, Expression):
        return prediction.to("postfix")
    if prediction is not None and not isinstance(prediction, str):
        raise InputError(
            f"predict returned a {type(prediction).__name__}. Return an Expression, a str, a float or None."
        )
    if not (prediction or "").strip():
        return ""
    try:
        return parse(re.sub(r"<(n\d+)>", r"\1", prediction or "")).to("postfix")
    except ExpressionError:
        return "?"
