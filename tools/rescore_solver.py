"""Score the shipped weights again, and put the predictions into their runs' records.

The solver's scores also depend on the code that reads a question. Run this after changing that, and then `mwp report`.
The reader's confidence is first fitted anew, as its notebook fits it.
"""

import pandas as pd

from mwplib.problem import Problem
from mwplib.solver.api import SHIPPED, Solver
from mwplib.solver.training import calibration, evaluation_sets
from mwplib.solver.training.reader.calibration import calibrated
from mwplib.study.records import Results
from mwplib.study.runs import SolverRun


def rescore(results: Results, name: str, solver: Solver, validation: list[Problem]) -> None:
    tests = [("validation", validation), *evaluation_sets.public_tests(False).items()]
    parts = [
        calibration.graded(solver.settings, problems, [solver.attempt(each.text) for each in problems], split)
        for split, problems in tests
    ]
    results.replace_predictions(name, pd.concat(parts, ignore_index=True))


def recalibrate(validation: list[Problem]) -> None:
    solver = Solver(SHIPPED)
    assert solver.formulas
    calibrated(solver.formulas.settings, validation, [solver.attempt(each.text) for each in validation]).write(SHIPPED)


def main() -> None:
    results = Results.committed()
    decoder, reader = results.profile.run(SolverRun, variant="solver-drilled"), results.profile.reader()
    assert reader
    rescore(results, decoder.name, Solver(SHIPPED, with_reader=False), evaluation_sets.for_calibration(decoder.shares))
    recalibrate(validation := evaluation_sets.for_the_reader())
    rescore(results, reader.name, Solver(SHIPPED), validation)


if __name__ == "__main__":
    main()
