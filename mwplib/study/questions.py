"""The questions behind a record. A record holds ids alone, so their text comes from the local corpora."""

from dataclasses import replace
from functools import lru_cache

from mwplib.corpora import arithmetic, ml2800
from mwplib.corpora.sources import local
from mwplib.errors import InputError
from mwplib.generators import course
from mwplib.problem import Problem
from mwplib.solver.training import evaluation_sets
from mwplib.study import data
from mwplib.study.runs import AnyCorpusRun, CorpusRun, ReaderRun, Run, SolverRun
from mwplib.study.runs.base import COURSE
from mwplib.text.normalise import normalise

Questions = dict[tuple[str, str], Problem]  # by test set and id, with the quantities that the run's tags refer to
FETCH = "Fetch it with mwplib.load_predictions(text=True), or set MWP_MIRROR to a folder that holds the corpora."


def missing_files(run: Run) -> list[str]:
    """The public files that the run read, and that are not on this machine."""
    return [file for file in run.files() if not local(file).is_file()]


def _indexed(problems: list[Problem]) -> Questions:
    return {(problem.corpus, problem.id): problem for problem in problems}


@lru_cache(maxsize=2)
def _course(value_sets: int, public: bool) -> Questions:
    own = course.corpus(value_sets) + course.other_wordings(value_sets)
    return _indexed(own + course.longer_recurrences(max(1, value_sets // 10)) + (ml2800.load() if public else []))


@lru_cache(maxsize=2)
def _arithmetic(number_words: bool) -> Questions:
    return _indexed(arithmetic.load(number_words))


def _as_the_solver_reads(problem: Problem) -> Problem:
    read = Problem.unsolved(normalise(problem.text))
    return replace(problem, text=read.text, quantities=read.quantities)


def questions(run: Run, download: bool = True) -> Questions:
    """The problems that `run` was tested on, and perhaps others. Without `download`, those that are at hand."""
    public = not run.generated and (download or not missing_files(run))
    if isinstance(run, AnyCorpusRun) and run.corpus == COURSE:
        return _course(run.value_sets, public)
    if run.files() and not public:
        return {}
    if isinstance(run, SolverRun):
        tests = evaluation_sets.public_tests(run.tune).values() if public else []
        problems = evaluation_sets.for_calibration(run.shares, most=run.generated)
        return _indexed([_as_the_solver_reads(problem) for part in [problems, *tests] for problem in part])
    if isinstance(run, ReaderRun):
        tests = evaluation_sets.public_tests(run.tune).values() if public else []
        problems = evaluation_sets.for_the_reader(run.generated)
        found = (problem for part in [problems, *tests] for problem in part)
        return _indexed([_as_the_solver_reads(problem) for problem in found])
    if not isinstance(run, CorpusRun):
        raise InputError(f"{run.name} was tested on nothing.")
    if run.corpus == "arithmetic" and run.files():  # every split of these is a part of the one pool
        return _arithmetic(run.choice.number_words)
    return _indexed([problem for part in data.dataset(run).tests.values() for problem in part])
