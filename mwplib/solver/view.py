"""A problem as one pass of the encoder sees it, for the tree decoder and for a formula reader on the same encoder."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from mwplib.expression import Expression
from mwplib.problem import Problem
from mwplib.solver import features
from mwplib.solver.offers import with_offers
from mwplib.solver.reader import numbers


class View(NamedTuple):
    """The encoder's input, and what the numbers in it stand for."""

    shown: Problem  # its quantities are the leaves that the tree decoder may point at
    offers: dict[str, Expression]  # the trees of those that the question itself lacks
    question: features.Question  # its places are the leaves'
    slot_places: np.ndarray  # the tokens of the numbers that a formula's slots may take


def _dozens_as_numbers(problem: Problem) -> Problem:
    """MAWPS writes two dozen as 2 * 12, so the word leads the network to constants. In "$3 a dozen" it is a unit."""
    quantities = [
        replace(each, text="") if re.match(r"(?is).*dozen \w", problem.text[each.start : each.end + 2]) else each
        for each in problem.quantities
    ]
    return replace(problem, quantities=tuple(quantities))


class Viewer:
    """A solver of format 1 reads the question alone. One of format 2 also reads its ordinals as numbers, and offers."""

    def __init__(self, tokenizer: Tokenizer, format: int) -> None:
        self.format = format
        self.reader = features.Reader(tokenizer, features.stand_in if format == 1 else numbers.stand_in)

    def view(self, problem: Problem, numbered: Problem | None = None) -> View:
        """`numbered` is the problem with its slot numbers, if those have been found already."""
        if self.format == 1:
            return View(problem, {}, self.reader.read(_dozens_as_numbers(problem)), np.zeros(0, int))
        slots = (numbered or numbers.with_slot_numbers(problem)).quantities
        shown, offers = with_offers(problem)
        read = (*slots, *shown.quantities[len(problem.quantities) :])
        question = self.reader.read(_dozens_as_numbers(replace(shown, quantities=read)))
        # A leaf has the token of the number that it lies in: 10^-3 is two leaves, and one number for a slot.
        within = np.searchsorted([each.start for each in read], [each.start for each in shown.quantities], "right") - 1
        leaves = question.places[within[within >= 0]]
        return View(shown, offers, question._replace(places=leaves), question.places[: len(slots)])
