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


def _credits(texts: list[str], given: Collection[float], sets: np.ndarray) -> np.ndarray:
    """(sets, strategies): the chance that each strategy picks the first of a set's four options."""
    every = np.array(texts, float)
    looks = [every % 1 == 0, every > 0, every == 0, (every >= 0) & (every <= 1), np.isin(every, list(given))]
    looks += [every % 10 == 0, every % 2 == 0, np.array([len(text.lstrip("-")) for text in texts]), abs(every)]
    a, b = every[:, None], every
    related = (
        np.isin(abs(a - b).round(9), (0.01, 0.1, 1, 2, 10)) | (abs(a + b) < 1e-9) | (abs(a - 10 * b) <= abs(a) / 100)
    )
    related |= abs(a - 2 * b) <= abs(a) / 100
    related = (related | related.T) & (a != b)
    values = every[sets]
    gaps = abs(values[:, :, None] - values[:, None, :])
    rank = (values[:, :, None] > values[:, None, :]).sum(axis=2)
    cues = [*(look[sets] for look in looks), rank, rank == 1, rank == 2, np.sort(gaps)[:, :, 1]]
    cues += [abs(values - values.mean(axis=1, keepdims=True)), related[sets[:, :, None], sets[:, None, :]].sum(axis=2)]
    scores = np.array(cues, float).round(9)
    scores = np.concatenate([scores, -scores]).transpose(2, 1, 0)  # (4, sets, strategies)
    best = scores == scores.max(axis=0)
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
            values = np.array(texts, float)[sets]
            total = costs[picks].sum(axis=1) + 0.5 * (gains**2).sum(axis=1)
            total += OTHER_RANK * ((values < values[:, :1]).sum(axis=1) != self.rng.randint(4))
            nearest = np.sort(abs(values[:, :, None] - values[:, None, :]))[:, :, 1]  # each option's gap to another
            total += OTHER_PAIR * ((nearest[:, 0] == nearest.min(axis=1)) != self.rng.randint(2))
            earlier = sum(np.maximum(self.gains[key], 0) for key in (*kinds, None))
            total += MEMORY * (gains * earlier).sum(axis=1)
            best = int(np.argmin(total.round(9)))
            for key in *kinds, None:
                self.gains[key] = self.gains[key] + gains[best]
            texts = [texts[index] for index in sets[best]]
        if len(texts) == 2:
            return sorted(texts, key=float, reverse=True)
        return [texts[index] for index in self.rng.permutation(len(texts))]
