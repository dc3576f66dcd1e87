"""The public corpora that a run can name. A corpus is one entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mwplib.corpora import arithmetic, folds, splits
from mwplib.corpora.splits import Split


class Choice(NamedTuple):
    """Which of a corpus's splits is wanted. A corpus passes over the fields that it has no use for."""

    seed: int = 0
    fold: int | None = None
    grouped: bool = False  # near-duplicates stay on one side
    number_words: bool = False  # "twelve" is tagged too


@dataclass(frozen=True)
class Corpus:
    """How to find, read and split one corpus."""

    title: str
    files: Callable[[int | None], list[str]]  # those that a fold needs, as `sources.json` names them
    split: Callable[[Choice], Split]
    training_size: int  # roughly, for the estimate of a run's cost
    folds: int = 0
    fixed_split: str = ""  # the name in records of a split that was published; empty where the seed draws one


def _draw_arithmetic(choice: Choice) -> Split:
    return splits.draw(arithmetic.load(choice.number_words), choice.seed, choice.grouped)


def _published(name: str, title: str, training_size: int, fold_count: int, split_name: str) -> Corpus:
    def split(choice: Choice) -> Split:
        return folds.load(name, choice.fold)

    return Corpus(title, partial(folds.files, name), split, training_size, fold_count, split_name)


CORPORA = {
    "arithmetic": Corpus(
        title="AI2, CC, IL and MAWPS",
        files=lambda fold: list(arithmetic.FILES.values()),
        split=_draw_arithmetic,
        training_size=3700,
    ),
    "mawps": _published("mawps", "MAWPS", training_size=1540, fold_count=5, split_name="standard"),
    "asdiv-a": _published("asdiv-a", "ASDiv-A", training_size=980, fold_count=5, split_name="standard"),
    "svamp": _published("svamp", "SVAMP", training_size=3140, fold_count=0, split_name="outside"),
}
