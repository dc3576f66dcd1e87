"""The problems that a run trains on and is tested on."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from mwplib.corpora import authors_infix, duplicates, imdb, ml2800, splits
from mwplib.corpora.registry import TRAINABLE
from mwplib.corpora.splits import Split
from mwplib.evaluation import metrics
from mwplib.generators import course, toy_stories
from mwplib.models import baselines
from mwplib.models.vocabulary import can_spell
from mwplib.problem import Problem
from mwplib.study.runs import AnyCorpusRun, CorpusRun, PretrainRun, TransformerRun
from mwplib.study.runs.base import COURSE
from mwplib.userdata.problems import hold_out_share, solved_problems

OWN_HELD_OUT = 0.1
COURSE_HELD_OUT = 0.2


@dataclass(frozen=True)
class Dataset:
    """A training part, and the tests for a model that trained on it, by the name of their split."""

    train: Sequence[Problem]
    tests: dict[str, Sequence[Problem]]


def _split(run: CorpusRun) -> Split:
    """A user's own file, or our generated problems, may take the corpus's place."""
    choice = run.choice
    if run.own_corpus:
        problems = solved_problems(run.own_corpus, number_words=choice.number_words)
        split = hold_out_share(problems, OWN_HELD_OUT, choice.seed, choice.grouped)
    elif run.generated:
        problems = toy_stories.generate(run.generated, number_words=choice.number_words)
        split = splits.draw(problems, choice.seed, choice.grouped)
    else:
        split = TRAINABLE[run.corpus].split(choice)
    return splits.validation(split, run.seed, choice.grouped) if run.tune else split


def transformer_split(run: TransformerRun) -> Split:
    """The Transformer's training and test parts. A problem that its decoder cannot spell is not trained on."""
    split = _split(run)
    train, test = [problem for problem in split.train if can_spell(problem.gold)], split.test
    if run.notation == authors_infix.NOTATION:
        return Split(list(map(authors_infix.prepared, train)), list(map(authors_infix.prepared, test)))
    return Split(train, test)


def dataset(run: CorpusRun) -> Dataset:
    """The run's training part and tests. A run that tunes gets a validation part in place of every test."""
    if isinstance(run, AnyCorpusRun) and run.corpus == COURSE:
        return _course_dataset(run)
    split = _split(run)
    return Dataset(split.train, {run.split_name: split.test})


def with_controls(rows: pd.DataFrame, test: Sequence[Problem], train: Sequence[Problem]) -> pd.DataFrame:
    """The graded `rows` of `test`, with whether a lookup gets each right, and whether it has leaked into `train`."""
    leaked = {id(problem) for problem in duplicates.leaked(test, train)}
    looked_up = zip(baselines.nearest_neighbour(train, test), test, strict=True)
    return rows.assign(
        leaked=[int(id(problem) in leaked) for problem in test],
        lookup=[int(metrics.is_right(metrics.value_of(tree, problem), problem)) for tree, problem in looked_up],
    )


def _course_dataset(run: AnyCorpusRun) -> Dataset:
    split = splits.at_random(course.corpus(run.value_sets), COURSE_HELD_OUT, run.seed)
    if run.tune:
        split = splits.validation(split, run.seed)
    tests = {"paper": split.test}
    if not run.tune:
        tests["grouped"] = course.new_wordings(split.train, run.value_sets)
        recurrences = course.longer_recurrences(max(1, run.value_sets // 10))
        tests["outside"] = recurrences if run.generated else recurrences + ml2800.load()
    return Dataset(course.thinned(split.train, run.augmentations), tests)


def sentences(run: PretrainRun) -> list[str]:
    """A seeded sample of the IMDb sentences, or of our own problems' sentences."""
    if run.generated:
        found = imdb.sentences(problem.text for problem in toy_stories.generate(run.generated, seed=1))
    else:
        found = imdb.sentences(imdb.reviews())
    return sorted(found, key=lambda sentence: splits.seeded_rank(run.seed, sentence))[: run.sentences]
