"""The data of a run, and the checksums that tell when it has changed."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..corpora import Problem, arithmetic, course, folds, imdb, lessons, ml2800, own, splits, stories, world
from ..corpora.families import Family, built_in
from ..corpora.sources import manifest
from ..corpora.splits import Split
from ..models.transformer.vocabulary import can_spell
from ..paths import PACKAGE_DATA
from .runs import CorpusRun, Graph2TreeRun, PretrainRun, Run, SolverRun, TransformerRun

HELD_OUT = {"paper": 0.05, "grouped": 0.10}  # whole groups vary more than rows do, so more of them are tested
BEYOND = "it writes only + - * / ^ and the first 20 numbers of a question"


def digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def own_corpus(run: Run) -> Path | None:
    """The profile's own file, if the run reads it."""
    return None if isinstance(run, CorpusRun) and run.corpus != "arithmetic" else run.own


def word_problems(
    generated: int | None, split: str, seed: int, number_words: bool = False, file: Path | None = None
) -> Split:
    """A user's `file`, so many `generated` problems, or the four public corpora, in a `paper` or `grouped` split."""
    if file:
        problems = own.usable(own.entries(file, number_words), file, lambda _: None)
        return own.hold_out(problems, 0.1, seed, grouped=split == "grouped")
    problems = stories.generate(generated, 0, number_words) if generated else arithmetic.load(number_words)
    hold_out = splits.at_random if split == "paper" else splits.by_group
    return hold_out(splits.with_groups(problems), HELD_OUT[split], seed)


def transformer_split(run: TransformerRun) -> Split:
    split = word_problems(run.generated, run.split, run.seed, run.number_words, run.own)
    if run.tune:
        split = splits.validation(split, run.seed, run.split == "grouped")
    if run.own:  # such a problem stays in the test part, and counts as wrong there
        return Split([problem for problem in split.train if can_spell(problem.gold)], split.test)
    return split


def beyond_the_transformer(run: TransformerRun) -> list[Problem]:
    """The problems of the profile's own corpus whose expression the Transformer cannot write."""
    problems = own.usable(own.entries(run.own, run.number_words), run.own, lambda _: None) if run.own else []
    return [problem for problem in problems if not can_spell(problem.gold)]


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
        split = word_problems(run.generated, run.split, run.seed, file=run.own)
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


def _as_seen(family: Family) -> str:
    """Labels and mistakes are left out, since no model sees them."""
    unseen: Any = {"mistakes": True, "quantities": {"__all__": {"label"}}}
    return family.file.model_dump_json(exclude=unseen, exclude_defaults=True)


@cache
def _course_checksums() -> dict[str, str]:
    files = map(_as_seen, course.paper_families())
    return {"families": digest(files), "errata": digest(map(str, ml2800.errata()))}


@cache
def _lesson_checksums(unused: frozenset[str]) -> dict[str, str]:
    files = sorted(PACKAGE_DATA.glob("solver-training/*/*.txt"))
    texts = (path.read_text(encoding="utf-8") for path in files if path.parent.name not in unused)
    sums = {
        "written": digest(texts),
        "all families": digest(_as_seen(family) for family in built_in().values()),
        "world": digest(f"{problem.text} {problem.gold}" for problem in world.generate(200)),
    }
    if "sums" not in unused:
        sums["sums"] = digest(f"{problem.text} {problem.gold}" for problem in lessons.draw(200, 0, {"sums": 1}, False))
    return sums


@cache
def checksums(run: Run) -> dict[str, str]:
    """They come from the manifest and from our own files, so no corpus is needed to tell that a record is stale."""
    # The archive of reviews and a mirror's extract of it are the same data.
    files = [imdb.ARCHIVE if file == imdb.EXTRACT else file for file in run.files()]
    sums = {file: manifest()[file].sha256 for file in files}
    if isinstance(run, CorpusRun) and run.corpus == "course":
        sums |= _course_checksums()
    elif isinstance(run, SolverRun):
        sums |= _lesson_checksums(frozenset(lessons.FURTHER).difference(run.shares))
    elif own_corpus(run):
        sums["own corpus"] = run.own_checksum
    elif run.generated:
        sums["stories"] = digest(f"{problem.text} {problem.gold}" for problem in stories.generate(200))
    if isinstance(run, PretrainRun | TransformerRun):
        sums["vocabulary"] = digest((PACKAGE_DATA / "vocabulary.txt").read_text(encoding="utf-8").split())
    return sums
