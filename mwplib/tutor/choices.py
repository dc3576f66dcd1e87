"""Picking three wrong answers, so that the right one cannot be told by its looks.

Mistakes scatter around the answer, so left alone it tends to be the middle value, the only whole number or the one with
a neighbour. Each such cue is a strategy, and the three are picked to keep every strategy's score near chance.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from mwplib.tutor.mistakes import NAMED, Mistake

CANDIDATES = 100  # sets of three that are compared
COSTS = np.array([0.0, 0.35, 0.6, 1.0])  # by a mistake's grade
OTHER_RANK = 2.5  # the cost of missing the place by size that was drawn for the answer
OTHER_PAIR = 1.0  # and of missing the draw of whether it is one of the two nearest options
MEMORY = 1.0  # the weight of the strategies' earlier gains
STEPS = np.array([0.01, 0.1, 1, 2, 10])[:, None, None]  # between an answer and a slip
OTHERS = np.array([[1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2]])  # a column for each option


def _gaps(values: np.ndarray) -> np.ndarray:
    """From each option to the nearest other one. `values` is (4, sets)."""
    return abs(values - values[OTHERS]).min(axis=0)


def _credits(texts: list[str], given: Collection[float], sets: np.ndarray) -> np.ndarray:
    """(sets, strategies): the chance that each strategy picks the first of a set's four options."""
    every = np.array(texts, float)
    looks = [
        every % 1 == 0,
        every > 0,
        every == 0,
        (every >= 0) & (every <= 1),
        (every[:, None] == list(given)).any(axis=1),
    ]
    looks += [every % 10 == 0, every % 2 == 0, np.array([len(text.lstrip("-")) for text in texts]), abs(every)]
    a, b = every[:, None], every
    related = (abs(a - b).round(9) == STEPS).any(axis=0) | (abs(a + b) < 1e-9)
    related |= (abs(a - 10 * b) <= abs(a) / 100) | (abs(a - 2 * b) <= abs(a) / 100)
    related = (related | related.T) & (a != b)
    places = sets.T  # (4, sets): NumPy reduces fastest over a first axis
    values = every[places]
    rank = (values[:, None] > values).sum(axis=1)
    cues = [*(look[places] for look in looks), rank, rank == 1, rank == 2, _gaps(values)]
    cues += [abs(values - values.mean(axis=0)), related[places[:, None], places].sum(axis=1)]
    scores = np.stack(cues, axis=-1, dtype=float).round(9)  # (4, sets, cues)
    best = np.concatenate([scores == scores.max(axis=0), scores == scores.min(axis=0)], axis=-1)
    return best[0] / best.sum(axis=0)


class Chooser:
    """One for each quiz. It remembers what each strategy has gained over chance, in each kind of question."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = np.random.RandomState(rng.getrandbits(32))  # its stream is the same under every NumPy
        self.gains: dict[str | None, np.ndarray | float] = defaultdict(float)

    def choose(
        self,
        answer: str,
        wrong: Mapping[str, Mistake],
        given: Collection[float],
        kinds: Sequence[str],
        named_first: bool,
    ) -> list[str]:
        """The options, in a random order. With `named_first`, no other mistake displaces one of the family's own.

        `kinds` names the groups that the question is in, such as its family and its topic.
        """
        texts = [answer, *wrong]
        if len(texts) > 4:
            costs = COSTS[[mistake.grade for mistake in wrong.values()]]
            draws = self.rng.gumbel(size=(CANDIDATES, len(costs))) - 1.5 * costs
            draws += 1000 * named_first * np.array([mistake.grade == NAMED for mistake in wrong.values()])
            picks = np.argsort(-draws)[:, :3]
            sets = np.concatenate([np.zeros((CANDIDATES, 1), int), picks + 1], axis=1)
            gains = _credits(texts, given, sets) - 0.25
            values = np.array(texts, float)[sets.T]
            total = costs[picks].sum(axis=1) + 0.5 * (gains**2).sum(axis=1)
            total += OTHER_RANK * ((values < values[0]).sum(axis=0) != self.rng.randint(4))
            gaps = _gaps(values)
            total += OTHER_PAIR * ((gaps[0] == gaps.min(axis=0)) != self.rng.randint(2))
            earlier = sum(np.maximum(self.gains[key], 0) for key in (*kinds, None))
            total += MEMORY * (gains * earlier).sum(axis=1)
            best = int(np.argmin(total.round(9)))
            for key in *kinds, None:
                self.gains[key] = self.gains[key] + gains[best]
            texts = [texts[index] for index in sets[best]]
        if len(texts) == 2:
            return sorted(texts, key=float, reverse=True)
        return [texts[index] for index in self.rng.permutation(len(texts))]
