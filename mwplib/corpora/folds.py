"""The field's standard splits (Patel et al. 2021): five folds of MAWPS and of ASDiv-A, and SVAMP (test only)."""

import csv
import json
import re
from fractions import Fraction

from mwplib.corpora.sources import fetch
from mwplib.corpora.splits import Split
from mwplib.expression import format_number, parse
from mwplib.problem import Problem
from mwplib.text import Quantity

SVAMP = "svamp/SVAMP.json"


def files(corpus: str, fold: int | None) -> list[str]:
    """The training file and the test file of a fold."""
    folder = "svamp" if corpus == "svamp" else f"{corpus}-folds/fold{fold}"
    return [f"{folder}/train.csv", f"{folder}/dev.csv"]  # what they call dev is the test part


def _problem(id: str, corpus: str, row: dict[str, str], column: str) -> Problem:
    """The files have number0, number1, … in place of the numbers. Their quantities stand; our tagger is not used."""
    values = [Fraction(number) for number in row["Numbers"].split()]
    text, quantities = "", []
    for position, piece in enumerate(re.split(r"number(\d+)", row[column])):
        if position % 2:
            value = values[int(piece)]
            name, piece = f"n{int(piece) + 1}", format_number(value)
            quantities.append(Quantity(name, value, piece, len(text), len(text) + len(piece)))
        text += piece
    expression = parse(re.sub(r"number(\d+)", lambda match: f"n{int(match[1]) + 1}", row["Equation"]), "prefix")
    return Problem(id, text, tuple(quantities), expression, float(row["Answer"]), corpus=corpus, group=id)


def _read(file: str, corpus: str, column: str = "Question") -> list[Problem]:
    with fetch(file).open(encoding="utf-8", newline="") as stream:
        name = file.removesuffix(".csv").replace("-folds", "")
        return [_problem(f"{name}/{index}", corpus, row, column) for index, row in enumerate(csv.DictReader(stream))]


def load(corpus: str, fold: int | None) -> Split:
    """The test part comes twice: whole, and as `<corpus>/no-question` without its question sentence."""
    train, test = files(corpus, fold)
    whole = _read(test, corpus)
    # A number in the question sentence goes with it, so the model cannot point at it.
    bodies = _read(test, f"{corpus}/no-question", "Body")
    return Split(_read(train, corpus), whole + bodies)


def asdiv_a() -> list[Problem]:
    """Each problem once."""
    return [problem for fold in range(5) for problem in _read(files("asdiv-a", fold)[1], "asdiv-a")]


def raw_svamp() -> list[Problem]:
    """As its authors wrote it, with no number marked."""
    return [
        Problem(id, f"{row['Body']} {row['Question']}", (), None, row["Answer"], corpus="svamp", group=id)
        for index, row in enumerate(json.loads(fetch(SVAMP).read_text(encoding="utf-8")))
        for id in [f"svamp/raw/{index}"]
    ]
