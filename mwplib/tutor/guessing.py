"""How well a student who reads only the choices can do. Each strategy picks the options with the highest score."""

from collections.abc import Callable, Sequence
from statistics import mean, median

import pandas as pd

from mwplib.text import find_quantities
from mwplib.tutor.exercises import Exercise

# A score for one option, given all four and the question's numbers. Each strategy's opposite is measured too.
SCORES: dict[str, Callable[[float, list[float], list[float]], float]] = {
    "largest": lambda x, options, given: x,
    "largest in size": lambda x, options, given: abs(x),
    "second smallest": lambda x, options, given: x == sorted(options)[1],
    "second largest": lambda x, options, given: x == sorted(options)[2],
    "a middle value": lambda x, options, given: min(options) < x < max(options),
    "nearest the mean": lambda x, options, given: -round(abs(x - mean(options)), 9),
    "nearest the median": lambda x, options, given: -round(abs(x - median(options)), 9),
    "nearest another": lambda x, options, given: -round(min(abs(x - y) for y in options if y != x), 9),
    "whole": lambda x, options, given: x % 1 == 0,
    "round": lambda x, options, given: x % 10 == 0,
    "positive": lambda x, options, given: x > 0,
    "between 0 and 1": lambda x, options, given: 0 <= x <= 1,
    "longest": lambda x, options, given: len(f"{x:.12g}"),
    "in the question": lambda x, options, given: x in given,
    "its negative is there": lambda x, options, given: x != 0 and -x in options,
    "its sign is the commonest": lambda x, options, given: sum((y > 0) == (x > 0) for y in options),
    "first": lambda x, options, given: x == options[0],
    "last": lambda x, options, given: x == options[-1],
}


def blind_scores(exercises: Sequence[Exercise]) -> pd.DataFrame:
    """A row for each question with four choices, and a column a strategy: its chance of being right, in percent."""
    rows, topics = [], []
    for exercise in (each for each in exercises if len(each.options) == 4):
        options = [float(option.text) for option in exercise.options]
        given = [float(quantity.value) for quantity in find_quantities(exercise.text)]
        right, row = [option.right for option in exercise.options].index(True), {}
        for name, score in SCORES.items():
            scores = [score(x, options, given) for x in options]
            for label, best in (name, max(scores)), (f"not: {name}", min(scores)):
                row[label] = 100 * (scores[right] == best) / scores.count(best)
        rows.append(row)
        topics.append(exercise.topic)
    return pd.DataFrame(rows, index=topics)
