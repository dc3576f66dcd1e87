"""Each family of data/catalogue against a function of its name in references/, which asks NumPy, SciPy, scikit-learn
or torch wherever one of them has the formula."""

import inspect
import random
import runpy
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from mwplib.generators.families import built_in, catalogue, formulas, load_family


@cache
def references():
    files = sorted(Path(__file__).with_name("references").glob("*.py"))
    return {name: value for path in files for name, value in runpy.run_path(str(path)).items()}


def arguments(family, drawn):
    """A whole number is an int, a vector or a matrix an array, and a switch the name of its option."""
    case = drawn.unrolled.case
    found = {name: family.file.quantities[name].default for name in case.defaulted}
    found |= {name: drawn.values[name] for name, shape in case.shapes if not shape}
    found = {name: int(value) if value % 1 == 0 else float(value) for name, value in found.items()}
    for name, shape in case.shapes:
        if shape:
            found[name] = np.array([drawn.values[each] for each in formulas.entries(name, shape)], float).reshape(shape)
    return found | dict(case.options)


def check(family, reference):
    for drawn in islice(family.value_sets(random.Random(0)), 15):
        given = arguments(family, drawn)
        given = {name: given[name] for name in inspect.signature(reference).parameters}
        assert float(drawn.answer) == pytest.approx(float(reference(**given)), rel=1e-5, abs=1e-7), given


@pytest.mark.parametrize("name", sorted(catalogue().keys() - built_in().keys()))
def test_a_formula_agrees_with_its_reference(name):
    check(load_family(catalogue()[name].path), references()[name])
