"""The data of a run, and the checksums that tell when it has changed."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..corpora import Problem, arithmetic, course, folds, imdb, ml2800, splits, stories
from ..corpora.sources import manifest
from ..corpora.splits import Split
from ..paths import PACKAGE_DATA
from .runs import CorpusRun, Graph2TreeRun, PretrainRun, Run, TransformerRun

HELD_OUT = {"paper": 0.05, "grouped": 0.10}  # whole groups vary more than rows do, so more of them are tested


def digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def word_problems(generated: int | None, split: str, seed: int, number_words: bool = False) -> Split:
    """The four arithmetic corpora, or so many `generated` problems, in a `paper` or `grouped` split."""
    problems = stories.generate(generated, 0, number_words) if generated else arithmetic.load(number_words)
    hold_out = splits.at_random if split == "paper" else splits.by_group
    return hold_out(splits.with_groups(problems), HELD_OUT[split], seed)


def transformer_split(run: TransformerRun) -> Split:
    split = word_problems(run.generated, run.split, run.seed, run.number_words)
    return splits.validation(split, run.seed, run.split == "grouped") if run.tune else split


@dataclass(frozen=True)
class Exam:
    """A training part, and the tests for a model that trained on it, by the name of their split."""

    train: Sequence[Problem]
    tests: dict[str, Sequence[Problem]]


def exam(run: CorpusRun) -> Exam:
    name: str = run.split
    if run.corpus == "course":
        split = splits.at_random(course.corpus(run.value_sets), 0.2, run.seed)
    elif run.corpus == "arithmetic":
        split = word_problems(run.generated, run.split, run.seed)
    else:
        name, split = "outside" if run.corpus == "svamp" else "standard", folds.load(run.corpus, run.fold)
    if run.tune:
        split = splits.validation(split, run.seed, run.split == "grouped")
    tests = {name: split.test}
    if run.corpus != "course":
        return Exam(split.train, tests)
    if not run.tune:
        tests["grouped"] = course.new_wordings(split.train, run.value_sets)
        recurrences = course.longer_recurrences(max(1, run.value_sets // 10))
        tests["outside"] = recurrences + ([] if run.generated else ml2800.load())
    return Exam(
        course.thinned(split.train, run.augmentations) if isinstance(run, Graph2TreeRun) else split.train, tests
    )


def sentences(run: PretrainRun) -> list[str]:
    """A seeded sample of the IMDb sentences, or of our own problems' sentences."""
    texts = [problem.text for problem in stories.generate(run.generated, seed=1)] if run.generated else imdb.reviews()
    return sorted(imdb.sentences(texts), key=lambda sentence: splits.lot(run.seed, sentence))[: run.sentences]


@cache
def _course_checksums() -> dict[str, str]:
    """Labels and mistakes are left out, since no model sees them."""
    unseen: Any = {"mistakes": True, "quantities": {"__all__": {"label"}}}
    files = (family.file.model_dump_json(exclude=unseen, exclude_defaults=True) for family in course.paper_families())
    return {"families": digest(files), "errata": digest(map(str, ml2800.errata()))}


@cache
def checksums(run: Run) -> dict[str, str]:
    """They come from the manifest and from our own files, so no corpus is needed to tell that a record is stale."""
    # The archive of reviews and a mirror's extract of it are the same data.
    files = [imdb.ARCHIVE if file == imdb.EXTRACT else file for file in run.files()]
    sums = {file: manifest()[file].sha256 for file in files}
    if isinstance(run, CorpusRun) and run.corpus == "course":
        sums |= _course_checksums()
    elif run.generated:
        sums["stories"] = digest(f"{problem.text} {problem.gold}" for problem in stories.generate(200))
    if isinstance(run, PretrainRun | TransformerRun):
        sums["vocabulary"] = digest((PACKAGE_DATA / "vocabulary.txt").read_text(encoding="utf-8").split())
    return sums
