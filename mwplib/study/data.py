"""The problems that a run trains on and is tested on."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mwplib.corpora import imdb, ml2800, splits
from mwplib.corpora.registry import CORPORA, Choice
from mwplib.corpora.splits import Split
from mwplib.generators import course, toy_stories
from mwplib.models.vocabulary import can_spell
from mwplib.problem import Problem
from mwplib.study.runs import CorpusRun, Graph2TreeRun, PretrainRun, TransformerRun
from mwplib.study.runs.base import COURSE
from mwplib.userdata.problems import hold_out_share, solved_problems

OWN_HELD_OUT = 0.1
COURSE_HELD_OUT = 0.2


@dataclass(frozen=True)
class Dataset:
    """A training part, and the tests for a model that trained on it, by the name of their split."""

    train: Sequence[Problem]
    tests: dict[str, Sequence[Problem]]


def _split(corpus: str, choice: Choice, own: Path | None, generated: int | None) -> Split:
    """A user's `own` file, or so many `generated` problems, take the corpus's place."""
    if own:
        problems = solved_problems(own, number_words=choice.number_words)
        return hold_out_share(problems, OWN_HELD_OUT, choice.seed, choice.grouped)
    if generated:
        problems = toy_stories.generate(generated, number_words=choice.number_words)
        return splits.draw(problems, choice.seed, choice.grouped)
    return CORPORA[corpus].split(choice)


def transformer_split(run: TransformerRun) -> Split:
    """The Transformer's training and test parts."""
    choice = Choice(run.seed, grouped=run.split == "grouped", number_words=run.number_words)
    split = _split("arithmetic", choice, run.own, run.generated)
    if run.tune:
        split = splits.validation(split, run.seed, choice.grouped)
    if run.own:  # a problem that the decoder cannot spell stays in the test part, and counts as wrong there
        return Split([problem for problem in split.train if can_spell(problem.gold)], split.test)
    return split


def dataset(run: CorpusRun) -> Dataset:
    """The run's training part and tests. A run that tunes gets a validation part in place of every test."""
    if run.corpus == COURSE:
        return _course_dataset(run)
    choice = Choice(run.seed, run.fold, grouped=run.split == "grouped")
    split = _split(run.corpus, choice, run.own_corpus, run.generated)
    if run.tune:
        split = splits.validation(split, run.seed, choice.grouped)
    return Dataset(split.train, {CORPORA[run.corpus].fixed_split or run.split: split.test})


def _course_dataset(run: CorpusRun) -> Dataset:
    split = splits.at_random(course.corpus(run.value_sets), COURSE_HELD_OUT, run.seed)
    if run.tune:
        split = splits.validation(split, run.seed)
    tests = {"paper": split.test}
    if not run.tune:
        tests["grouped"] = course.new_wordings(split.train, run.value_sets)
        recurrences = course.longer_recurrences(max(1, run.value_sets // 10))
        tests["outside"] = recurrences if run.generated else recurrences + ml2800.load()
    kept = run.augmentations if isinstance(run, Graph2TreeRun) else run.value_sets
    return Dataset(course.thinned(split.train, kept), tests)


def sentences(run: PretrainRun) -> list[str]:
    """A seeded sample of the IMDb sentences, or of our own problems' sentences."""
    if run.generated:
        found = imdb.sentences(problem.text for problem in toy_stories.generate(run.generated, seed=1))
    else:
        found = imdb.sentences(imdb.reviews())
    return sorted(found, key=lambda sentence: splits.seeded_rank(run.seed, sentence))[: run.sentences]
