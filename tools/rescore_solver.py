"""Score the shipped weights again, and put the predictions into their run's record.

The solver's scores also depend on the code that reads a question. Run this after changing that, and then `mwp report`.
"""

import pandas as pd

from mwplib.solver.api import load
from mwplib.solver.training import calibration, evaluation_sets
from mwplib.study.records import Results


def main() -> None:
    results, solver = Results.committed(), load()
    run = results.profile.solver()
    assert run
    tests = [("validation", evaluation_sets.for_calibration(run.shares)), *evaluation_sets.public_tests(False).items()]
    parts = [
        calibration.graded(solver.settings, problems, [solver.attempt(each.text) for each in problems], split)
        for split, problems in tests
    ]
    results.replace_predictions(run.name, pd.concat(parts, ignore_index=True))


if __name__ == "__main__":
    main()
