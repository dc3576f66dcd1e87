"""Score the shipped weights again, and put the predictions into their runs' records.

The solver's scores also depend on the code that reads a question. Run this after changing that, and then `mwp report`.
"""

import pandas as pd

from mwplib.problem import Problem
from mwplib.solver.api import SHIPPED, Solver
from mwplib.solver.training import calibration, evaluation_sets
from mwplib.study.records import Results


def rescore(results: Results, name: str, solver: Solver, validation: list[Problem]) -> None:
    tests = [("validation", validation), *evaluation_sets.public_tests(False).items()]
    parts = [
        calibration.graded(solver.settings, problems, [solver.attempt(each.text) for each in problems], split)
        for split, problems in tests
    ]
    results.replace_predictions(name, pd.concat(parts, ignore_index=True))


def main() -> None:
    results = Results.committed()
    decoder, reader = results.profile.solver(), results.profile.reader()
    assert decoder and reader
    rescore(results, decoder.name, Solver(SHIPPED, with_reader=False), evaluation_sets.for_calibration(decoder.shares))
    rescore(results, reader.name, Solver(SHIPPED), evaluation_sets.for_the_reader())


if __name__ == "__main__":
    main()
