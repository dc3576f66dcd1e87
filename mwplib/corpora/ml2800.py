"""The 2,800 test questions of Tran et al. 2021, under their published key and under our corrected one. Test only.

The errata are model-labelled: a model applied the textbook's formula to each question's quantities.
"""

import csv
from dataclasses import replace

from mwplib.corpora.sources import fetch
from mwplib.paths import PACKAGE_DATA
from mwplib.problem import Problem
from mwplib.text import find_quantities

QUESTIONS, KEY, AUTHORS_ANSWERS = (f"ml-2800/{name}.txt" for name in ("questions", "answers", "model_answers"))
YES_OR_NO = ("same_hyperplane", "same_classifier")


def errata() -> list[dict[str, str]]:
    """A row a question: index, family, topic, status (kept, corrected or ill-posed) and the corrected value."""
    return list(csv.DictReader((PACKAGE_DATA / "ml-2800-errata.csv").read_text(encoding="utf-8").splitlines()))


def _lines(file: str) -> list[str]:
    return fetch(file).read_text(encoding="utf-8").split("\n")[:2800]


def load() -> list[Problem]:
    """Every question under the published key, and then each well-posed one under the corrected key.

    A question's id is its line's number, and its group is its family.
    """
    published, corrected = [], []
    for row, text, answer in zip(errata(), _lines(QUESTIONS), _lines(KEY), strict=True):
        text, family = " ".join(text.split()), row["family"]
        problem = Problem(str(int(row["index"]) + 1), text, find_quantities(text), None, float(answer), row["topic"])
        published.append(replace(problem, corpus="ml-2800-published-key", group=family))
        if row["status"] != "ill-posed":
            value = float(row["corrected"] or answer)
            label = (1.0 if value > 0 else -1.0,) if family == "classify_point" else ()  # the key has the score
            key = {"answer": value, "also_right": label, "one_means_yes": family in YES_OR_NO}
            corrected.append(replace(problem, corpus="ml-2800", group=family, **key))  # type: ignore[arg-type]
    return published + corrected


def well_posed() -> list[Problem]:
    """The 2,746 questions that have a right answer, under the corrected key."""
    return [problem for problem in load() if problem.corpus == "ml-2800"]


def authors_answers() -> dict[str, str]:
    """What the authors' model answered, by id. A few are blank."""
    return {str(number): line.strip() for number, line in enumerate(_lines(AUTHORS_ANSWERS), 1)}
