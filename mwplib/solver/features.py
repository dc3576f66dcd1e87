"""A question as the encoder's input: tokens, marks on tokens, and graphs over them. None of it needs a parser."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.text.spelling import spell_out

LONGEST_LIST = 6  # later entries share the last mark
MARKS = ("quantity", "negative", "fractional", "below one", "asking", "echoed")
WIDTH_OF_MARKS = len(MARKS) + 2 * LONGEST_LIST  # and a quantity's place in its list, from either end
GRAPHS = ("same word", "same sentence", "same clause", "larger", "smaller", "same list", "same place in a list")

ASKING = {"how", "what", "find", "compute", "calculate", "determine", "evaluate", "whats"}
COMMON = {"the", "a", "an", "of", "in", "to", "and", "is", "are", "was", "were", "did", "do", "does", "if", "there"}
BETWEEN_ENTRIES = re.compile(r"\s*[,;]?\s*(?:and\s+)?")


class Question(NamedTuple):
    """The encoder's input, for a question of L tokens."""

    tokens: np.ndarray  # (L,)
    marks: np.ndarray  # (L, WIDTH_OF_MARKS)
    graphs: np.ndarray  # (L, L, len(GRAPHS)): whether row i is linked with column j
    places: np.ndarray  # (quantities,) their tokens


def stand_in(quantity: Quantity) -> str:
    """The one word that the encoder reads for a number. It shows the size roughly, so no value is learnt by heart."""
    if word := re.search(r"twice|half|dozen", quantity.text.lower()):
        return word[0]
    size = abs(quantity.value)
    if size in (0, 1, 2):
        return str(size)
    if size <= 12:
        return "5"
    return "35" if size < 100 else "250"


def lists(problem: Problem) -> Iterator[range]:
    """The runs of two or more quantities that only commas and `and` part, such as a vector's entries."""
    start = 0
    for index, (before, after) in enumerate(pairwise([*problem.quantities, None]), 1):
        if not (before and after and BETWEEN_ENTRIES.fullmatch(problem.text[before.end : after.start])):
            if index - start > 1:
                yield range(start, index)
            start = index


def _stretches(words: Sequence[str], ends: set[str]) -> np.ndarray:
    """For each word, how many of `ends` stand before it."""
    return np.cumsum([False, *(word in ends for word in words[:-1])])


def _asking(words: Sequence[str]) -> np.ndarray:
    """Which words ask: those from the last `how`, `what` or the like up to the end of its sentence, or to an `if`."""
    start = max((index for index, word in enumerate(words) if word in ASKING), default=len(words))
    end = next((index for index in range(start, len(words)) if words[index] in ("?", ".", "if")), len(words))
    return np.isin(np.arange(len(words)), range(start, end))


def _equal(labels: np.ndarray) -> np.ndarray:
    """Links between different tokens with one label. A negative label is none."""
    return (labels[:, None] == labels) & (labels >= 0) & ~np.eye(len(labels), dtype=bool)


class Reader:
    """Turns problems into questions, with the solver's tokenizer."""

    def __init__(self, tokenizer: Tokenizer, word_for: Callable[[Quantity], str] = stand_in) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer, self._word_for = tokenizer, word_for
        self._frame = tokenizer.encode("").ids  # the tokens that open and close a text, if there are any
        self._encode = lru_cache(maxsize=20_000)(self._encode_anew)

    def _encode_anew(self, stretch: str) -> list[int]:
        return self.tokenizer.encode(spell_out(stretch).lower(), add_special_tokens=False).ids

    def spell(self, tokens: Sequence[int] | np.ndarray) -> list[str]:
        """The text of each token."""
        return [str(self.tokenizer.id_to_token(token)) for token in tokens]

    def read(self, problem: Problem) -> Question:
        """The problem's tokens, with a stand-in for each quantity, and their marks and graphs."""
        tokens, places, position = self._frame[:1] or [0], [], 0
        for quantity in problem.quantities:
            tokens += self._encode(problem.text[position : quantity.start])
            places.append(len(tokens))
            tokens += self._encode(self._word_for(quantity))[:1]
            position = quantity.end
        tokens += self._encode(problem.text[position:]) + self._frame[1:]
        words = self.spell(tokens)

        sentence, clause = _stretches(words, {".", "?", "!"}), _stretches(words, {".", "?", "!", ",", ";", "and", "if"})
        asking = _asking(words)
        stems: dict[str, int] = {}
        stem = np.array(
            [
                stems.setdefault(word.removesuffix("s").removesuffix("e") or word, len(stems))
                if word.lstrip("#").isalpha() and word not in COMMON and word != "##s"
                else -1
                for word in words
            ]
        )
        same_word = _equal(stem)

        marks = np.zeros((len(words), WIDTH_OF_MARKS), bool)
        values: list[Fraction] = [quantity.value for quantity in problem.quantities]
        for place, value in zip(places, values, strict=True):
            marks[place, :4] = True, value < 0, value.denominator > 1, 0 < abs(value) < 1
        marks[:, 4], marks[:, 5] = asking, (same_word & (asking[:, None] != asking)).any(axis=1)
        member, rank = np.full((2, len(words)), -1)
        for number, entries in enumerate(lists(problem)):
            for index, entry in enumerate(entries):
                ahead, behind = min(index, LONGEST_LIST - 1), min(len(entries) - index, LONGEST_LIST) - 1
                marks[places[entry], [len(MARKS) + ahead, len(MARKS) + LONGEST_LIST + behind]] = True
                member[places[entry]], rank[places[entry]] = number, index

        size = np.full(len(words), np.nan)
        size[places] = [float(value) for value in values]
        by_size = [size[:, None] > size, size[:, None] < size]
        graphs = [same_word, _equal(sentence), _equal(clause), *by_size, _equal(member), _equal(rank)]
        return Question(np.array(tokens), marks, np.stack(graphs, axis=-1), np.array(places, int))
