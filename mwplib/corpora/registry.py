"""The public corpora that a run or `mwp evaluate` can name. A corpus is one entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mwplib.corpora import arithmetic, folds, gsm8k, ml2800, splits, unmasked
from mwplib.corpora.splits import Split
from mwplib.problem import Problem


class Choice(NamedTuple):
    """Which of a corpus's splits is wanted. A corpus passes over the fields that it has no use for."""

    seed: int = 0
    fold: int | None = None
    grouped: bool = False  # near-duplicates stay on one side
    number_words: bool = False  # "twelve" is tagged too


@dataclass(frozen=True)
class Training:
    """How a corpus is split for a run that trains on it."""

    split: Callable[[Choice], Split]
    files: Callable[[int | None], list[str]]  # those that a fold needs, as `sources.json` names them
    size: int  # of the training part, roughly, for the estimate of a run's cost
    folds: int = 0
    name: str = ""  # in records, of a split that was published. Empty where the seed draws one


@dataclass(frozen=True)
class Corpus:
    """One public corpus."""

    title: str
    test_set: Callable[[], list[Problem]] | None  # every problem to score a system on
    training: Training | None = None
    note: str = ""  # what a reader of the shipped solver's score on it should know


def _draw_arithmetic(choice: Choice) -> Split:
    return splits.draw(arithmetic.load(choice.number_words), choice.seed, choice.grouped)


def _split_gsm8k(_: Choice) -> Split:
    return Split([entry.whole for entry in gsm8k.load() if entry.whole.expression], unmasked.gsm8k())


def _in_folds(corpus: str, size: int, count: int, name: str) -> Training:
    return Training(lambda choice: folds.load(corpus, choice.fold), partial(folds.files, corpus), size, count, name)


CORPORA = {
    "arithmetic": Corpus(
        "AI2, CC, IL and MAWPS",
        test_set=None,
        training=Training(_draw_arithmetic, lambda _: list(arithmetic.FILES.values()), size=3700),
    ),
    "mawps": Corpus(
        "MAWPS",
        test_set=partial(folds.all_tested, "mawps"),
        training=_in_folds("mawps", size=1540, count=5, name="standard"),
        note="The shipped solver trained on most of these problems.",
    ),
    "asdiv-a": Corpus(
        "ASDiv-A",
        test_set=unmasked.asdiv_a,
        training=_in_folds("asdiv-a", size=980, count=5, name="standard"),
        note="The shipped solver's settings were chosen on these problems.",
    ),
    "asdiv": Corpus(
        "ASDiv", unmasked.asdiv, note="The shipped solver's settings were chosen on ASDiv-A, a part of it."
    ),
    "svamp": Corpus("SVAMP", unmasked.svamp, _in_folds("svamp", size=3140, count=0, name="outside")),
    "gsm8k": Corpus(
        "GSM8K",
        test_set=unmasked.gsm8k,
        training=Training(_split_gsm8k, lambda _: [gsm8k.FILE, unmasked.GSM8K], size=5100, name="standard"),
    ),
    "ml-2800": Corpus("ml-2800, corrected key", ml2800.well_posed),
}
TRAINABLE = {name: corpus.training for name, corpus in CORPORA.items() if corpus.training}
TEST_SETS = {name: corpus.test_set for name, corpus in CORPORA.items() if corpus.test_set}
