"""From a typed question to a solution, or to the reason for giving none."""

import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mwplib.errors import InputError
from mwplib.expression import ExpressionError
from mwplib.expression.algebra import NotLinear
from mwplib.paths import PACKAGE_DATA
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver import ranking, routing, search
from mwplib.solver.attempt import Attempt
from mwplib.solver.calculator import calculate
from mwplib.solver.network import Network
from mwplib.solver.reader import network as reader
from mwplib.solver.reader.numbers import with_slot_numbers
from mwplib.solver.solution import Solution
from mwplib.text.answer_unit import answer_unit
from mwplib.text.normalise import normalise, printable
from mwplib.text.units import mixed_units
from mwplib.text.unread import unread, unused_mathematics

if TYPE_CHECKING:
    from mwplib.userdata.rows import Row

SHIPPED = PACKAGE_DATA / "solver"
MAX_CHARACTERS = 2000
RATIO = re.compile(r"\d+(?: ?: ?\d+)+")
REASONS = {
    "no-question": "No question is asked.",
    "missing-information": "Information that the answer needs seems to be missing.",
    "conceptual": "This is a conceptual question, and the solver only calculates.",
    "advanced": "This needs algebra, geometry or other mathematics beyond the solver.",
    "other-language": "This does not look like English, which is the only language that the solver reads.",
    "too-long": f"The text is too long: the limit is one question of {MAX_CHARACTERS:,} characters and 512 tokens.",
    "unread": "The solver does not understand “{}”. Leave that out, or write it as one number in plain digits.",
    "units": "The question mixes {}, and the solver cannot convert them. Give the amounts in one unit.",
    "incalculable": "This calculation cannot be worked out: {}.",
    "unknown": "This seems to ask for a formula, or a variant of one, that the solver does not know.",
    "no-number": "This does not ask for a number, and the solver only calculates.",
    "unfilled": "This looks like a question about {}.",
    "unsure": "The solver is not confident enough of any answer.",
}


def _fills_slots(solved: Problem, part: re.Match[str]) -> bool:
    """Whether the expression uses each number in `part` of the text."""
    inside = (each for each in solved.quantities if part.start() <= each.start < part.end())
    return all(each.name in solved.gold.names() for each in inside)


class Solver:
    """A trained solver, loaded from its folder. It has a tree decoder, and may have a formula reader."""

    def __init__(self, folder: Path, with_reader: bool = True) -> None:
        self.network = Network(folder)
        self.settings = self.network.settings
        self._kinds = list(self.settings.kinds)
        self._in_scope = np.array([bool(topic) for topic in self.settings.kinds.values()])
        has_reader = with_reader and (folder / reader.SETTINGS).exists()
        self.formulas = reader.Network(folder, self.network) if has_reader else None

    def attempt(self, text: str) -> Attempt:
        """The best answer to `text`, and any reason to withhold it."""
        if len(text) > MAX_CHARACTERS:
            return Attempt(Problem.unsolved(""), doubt="too-long")
        problem = Problem.unsolved(normalise(text.encode(errors="replace").decode()))
        try:
            if solved := calculate(problem.text):
                return Attempt(solved, ARITHMETIC, [ranking.Candidate(solved.gold, solved.answer, 1.0)], exact=True)
        except NotLinear:
            return self._predict(problem)._replace(doubt="advanced", evidence=None)
        except ExpressionError as error:
            return self._predict(problem)._replace(doubt="incalculable", detail=str(error), evidence=None)
        attempt = self._predict(problem)
        part = unread(self._without_known_ratios(problem.text, attempt), problem.quantities)
        if not part and attempt.best and attempt.kind == ARITHMETIC:
            part = unused_mathematics(problem.text, attempt.best.tree)
        if part and attempt.doubt not in ("too-long", "other-language"):
            return attempt._replace(doubt="unread", detail=printable(part), evidence=None)
        is_story = attempt.kind == ARITHMETIC and attempt.doubt == "unsure"
        if is_story and attempt.best and (units := mixed_units(problem.text, problem.quantities, attempt.best.tree)):
            return attempt._replace(doubt="units", detail=units, evidence=None)
        return attempt

    def _without_known_ratios(self, text: str, attempt: Attempt) -> str:
        """With 80;20 for 80:20, if that fills a formula's slots or the decoder has learnt ratios and times of day."""

        def rewritten(ratio: re.Match[str]) -> str:
            is_known = _fills_slots(attempt.filled.problem, ratio) if attempt.filled else self.settings.format > 1
            return ratio[0].replace(":", ";") if is_known else ratio[0]

        return RATIO.sub(rewritten, text)

    def _predict(self, problem: Problem) -> Attempt:
        """The formula reader takes a course question, and leaves a story to the tree decoder."""
        if not self.formulas or not problem.quantities:
            return self._decode(problem)
        numbered = with_slot_numbers(problem)
        if not (logits := self.formulas.run(numbered)):
            return Attempt(problem, doubt="too-long")
        return routing.attempt(self.formulas.settings, numbered, logits, lambda: self._decode(problem), self._kinds)

    def _decode(self, problem: Problem) -> Attempt:
        if not any(map(str.isalnum, problem.text)):
            return Attempt(problem, doubt="no-question")
        if not (memory := self.network.encode(problem.text)):
            return Attempt(problem, doubt="too-long")
        kinds = np.exp(memory.kinds)
        in_scope = float(kinds[self._in_scope].sum())
        kind, doubt = (self._kinds[int(np.argmax(kinds * side))] for side in (self._in_scope, ~self._in_scope))
        if not problem.quantities:
            return Attempt(problem, doubt=doubt)
        course = kind != ARITHMETIC
        shown, offers, question, _ = memory.view
        weigh = partial(ranking.plausibility, values=shown.values, expected=None if course else memory.outcomes)
        trees = search.trees(self.network, memory, [*self.network.fixed, *shown.values], weigh)
        if not (ranked := ranking.candidates(((tree.substitute(offers), score) for tree, score in trees), problem)):
            return Attempt(problem, kind)
        share = float(kinds[self._kinds.index(kind)])
        evidence = ranking.evidence(ranked, problem, len(question.tokens), in_scope, share, course)
        # A terse question can look like one that lacks a number. A sure tree that uses every number says otherwise.
        whole = ranked[0].probability >= 0.95 and len(set(ranked[0].tree.names())) == len(problem.quantities) > 1
        vetoed = in_scope < 0.5 and not (whole and doubt == "missing-information")
        return Attempt(problem, kind, ranked, evidence, doubt if vetoed else "unsure")

    def solve(self, text: str, min_confidence: float | None = None) -> Solution:
        """The answer, if its confidence reaches `min_confidence` or else the solver's own threshold."""
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"The least confidence is {min_confidence}, and must be from 0 to 1.")
        attempt = self.attempt(text)
        least = attempt.threshold(self.settings.min_confidence) if min_confidence is None else min_confidence
        problem, kind, best = attempt.problem, attempt.kind, attempt.best
        confidence = attempt.confidence(self.settings.calibration)
        if best is None or not attempt.stands(confidence, least):
            reason = REASONS[attempt.doubt].format(attempt.detail)
            return Solution.declined(text, reason, confidence)
        filled = attempt.filled
        topic = filled.family.topic if filled else self.settings.kinds[kind]
        return Solution(
            question=text,
            answer=best.value,
            expression=best.tree.substitute(problem.values),
            confidence=confidence,
            topic=topic,
            reason=None,
            problem=replace(problem, expression=best.tree, answer=best.value, topic=topic),
            family=None if kind == ARITHMETIC else kind,
            filled=filled,
            unit=(kind == ARITHMETIC and answer_unit(problem.text, problem.quantities, best.tree)) or None,
        )

    def solve_rows(self, rows: Iterable["Row"], min_confidence: float | None = None) -> Iterator[Solution]:
        """In order, on every core. A row that could not be read is declined, with its fault as the reason."""

        def one(row: "Row") -> Solution:
            if row.fault:
                reason = f"Row {row.number} cannot be read: {row.fault}."
                return Solution.declined(row.question, reason)
            return self.solve(row.question, min_confidence)

        ahead = iter(rows)
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            while some := list(islice(ahead, 64)):  # a few at a time, so that Ctrl-C ends it at once
                yield from pool.map(one, some)


@lru_cache(maxsize=2)
def _load(folder: Path, version: int) -> Solver:
    return Solver(folder)


def load(model: str | Path | None = None) -> Solver:
    """Loaded once, and again if it is trained anew."""
    folder = Path(model).expanduser().resolve() if model else SHIPPED
    return _load(folder, folder.stat().st_mtime_ns if folder.exists() else 0)


def solve(question: str, min_confidence: float | None = None, model: str | Path | None = None) -> Solution:
    """Answer an arithmetic word problem or a course question, or decline with a reason.

    Args:
        question: In English, as a person would type or paste it.
        min_confidence: Decline below this, from 0 to 1, in place of the solver's own threshold. 0 forces an answer.
        model: The folder of a trained solver other than the shipped one.

    >>> solution = solve("Mia has a dozen eggs and breaks 5. How many are left?")
    >>> solution.answer, solution.expression
    (Fraction(7, 1), parse('12 - 5'))
    >>> solve("Why does dropout reduce overfitting?").reason
    'This is a conceptual question, and the solver only calculates.'
    """
    return load(model).solve(question, min_confidence)
