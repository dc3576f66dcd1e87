"""A question as tokens and two graphs over them. The graphs need no parser, and are small enough to be matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from mwplib.problem import Problem
from mwplib.text.spelling import spell_out

WINDOW = 3  # a quantity is linked to the tokens within this distance
TAGS = 64  # later quantities share the last tag; the decoder tells them apart by their place


@dataclass(frozen=True)
class Question:
    """A problem as the model reads it."""

    tokens: np.ndarray  # (tokens,) a quantity's tag is numbered after the vocabulary's own pieces
    places: np.ndarray  # (quantities,) where the tags are
    values: np.ndarray  # (quantities,)

    def graphs(self, equal_tokens: bool = False) -> np.ndarray:
        """(2, tokens, tokens): whether row i hears from column j.

        In the first graph a quantity hears from each smaller one. In the second it is linked both ways with the tokens
        around it. In both, every token hears from itself. With `equal_tokens` the second also links equal tokens, and
        all quantities count as equal.
        """
        size = len(self.tokens)
        by_size, nearby = graphs = np.tile(np.eye(size, dtype=bool), (2, 1, 1))
        by_size[np.ix_(self.places, self.places)] |= self.values[:, None] > self.values[None, :]
        near = abs(self.places[:, None] - np.arange(size)) <= WINDOW
        nearby[self.places] |= near
        nearby[:, self.places] |= near.T
        if equal_tokens:
            nearby |= self.tokens[:, None] == self.tokens
            nearby[np.ix_(self.places, self.places)] = True
        return graphs


class Reader:
    """Turns problems into questions, with a tokenizer whose pieces are numbered below `pieces`."""

    def __init__(self, tokenizer: Tokenizer, pieces: int, end: int) -> None:
        self.tokenizer, self.pieces, self.end = tokenizer, pieces, end
        self._encode = lru_cache(maxsize=100_000)(self._encode_anew)  # one wording's stretches come again and again

    def _encode_anew(self, stretch: str) -> Sequence[int]:
        return self.tokenizer.encode(spell_out(stretch), add_special_tokens=False).ids

    def read(self, problem: Problem) -> Question:
        """The problem's tokens, with a tag for each quantity."""
        tokens: list[int] = []
        places, position = [], 0
        for index, quantity in enumerate(problem.quantities):
            tokens += self._encode(problem.text[position : quantity.start])
            places.append(len(tokens))
            tokens.append(self.pieces + min(index, TAGS - 1))
            position = quantity.end
        tokens += [*self._encode(problem.text[position:]), self.end]
        values = [float(quantity.value) for quantity in problem.quantities]
        return Question(np.array(tokens), np.array(places, int), np.array(values))

    def spell(self, question: Question) -> list[str]:
        """The text of each token."""
        return [
            str(self.tokenizer.id_to_token(token)) if token < self.pieces else f"<n{token - self.pieces + 1}>"
            for token in question.tokens
        ]
