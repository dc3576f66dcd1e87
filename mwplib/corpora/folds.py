"""The field's standard splits (Patel et al. 2021): five folds of MAWPS and of ASDiv-A, and SVAMP (test only)."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mwplib.corpora import duplicates, ids, layouts, unmasked
from mwplib.corpora.sources import fetch
from mwplib.corpora.splits import Split
from mwplib.problem import Problem

FOLDS = range(5)


def files(corpus: str, fold: int | None) -> list[str]:
    """The training file and the test file of a fold."""
    folder = "svamp" if corpus == "svamp" else f"{corpus}-folds/fold{fold}"
    return [f"{folder}/train.csv", f"{folder}/dev.csv"]  # what they call dev is the test part


def _rows(file: str, corpus: str, column: str = "Question") -> Iterator[Problem]:
    """A problem's id is its place in the file. The file's own quantities stand, and our tagger is not used."""
    with fetch(file).open(encoding="utf-8", newline="") as stream:
        for index, row in enumerate(csv.DictReader(stream)):
            place = f"{file.removesuffix('.csv').replace('-folds', '')}/{index}"
            text, quantities = layouts.unmask(row[column], row["Numbers"])
            expression = layouts.masked_expression(row["Equation"])
            yield Problem(place, text, quantities, expression, float(row["Answer"]), corpus=corpus, group=place)


def _test_part(file: str, corpus: str, column: str = "Question") -> list[Problem]:
    identities = ((problem, ids.by_row()[problem.id]) for problem in _rows(file, corpus, column))
    return [replace(problem, id=identity.id, group=identity.group) for problem, identity in identities]


def load(corpus: str, fold: int | None) -> Split:
    """The test part comes twice: whole, and as `<corpus>/no-question` without its question sentence."""
    train, test = files(corpus, fold)
    # A number in the question sentence goes with it, so the model cannot point at it.
    bodies = _test_part(test, f"{corpus}/no-question", "Body")
    return Split(list(_rows(train, corpus)), _test_part(test, corpus) + bodies)


def all_tested(corpus: str) -> list[Problem]:
    """Each problem of a corpus's five folds, once."""
    return [problem for fold in FOLDS for problem in _test_part(files(corpus, fold)[1], corpus)]


def _originals(masked: Sequence[Problem], originals: Sequence[Problem]) -> list[Problem]:
    """For each problem of the folds, the one that it was made from: the best one-to-one match of words and numbers."""
    from scipy.optimize import linear_sum_assignment
    from sklearn.feature_extraction.text import TfidfVectorizer

    def described(problem: Problem) -> str:
        numbers = (f"{float(value):g}" for value in problem.values.values())
        return " ".join([problem.wording, *numbers, "=", f"{float(problem.answer):g}"])

    vectors = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 3)).fit_transform(
        map(described, [*masked, *originals])
    )
    likeness = (vectors[: len(masked)] @ vectors[len(masked) :].T).toarray()
    return [originals[index] for index in linear_sum_assignment(likeness, maximize=True)[1]]


def id_table() -> str:
    """The content of `ids.FILE`, from the corpora. MAWPS's folds have no ids, so a problem's is its number."""
    lines = ["row,id,group"]
    for corpus, folds in ("svamp", [None]), ("asdiv-a", FOLDS), ("mawps", FOLDS):
        masked = [problem for fold in folds for problem in _rows(files(corpus, fold)[1], corpus)]
        if corpus == "mawps":
            named = duplicates.with_groups([replace(each, id=str(number)) for number, each in enumerate(masked, 1)])
        else:
            named = _originals(masked, unmasked.svamp() if corpus == "svamp" else unmasked.asdiv_a())
        lines += [f"{row.id},{problem.id},{problem.group}" for row, problem in zip(masked, named, strict=True)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    ids.FILE.write_text(id_table(), encoding="utf-8")
