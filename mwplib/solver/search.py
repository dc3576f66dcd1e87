"""The likeliest trees for a question, from a network that takes one step of the decoder at a time."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import numpy as np

from mwplib.expression import Expression
from mwplib.solver.history import END, History
from mwplib.solver.network import Memory, Network

TREES = 8
MARGIN = 1.0  # nats. On validation 6 was no more accurate, and took twice as long
HOPELESS = 8.0  # a choice this many nats behind its rival is 3,000 times less likely, and is forgotten


class Branch(NamedTuple):
    """A choice, and what stood before it. Branches share these parts, so none is ever changed."""

    log_probability: float
    choice: int
    history: History
    stack: tuple[Expression, ...]
    cache: np.ndarray


def trees(
    network: Network,
    memory: Memory,
    heads: Sequence[str | Fraction],
    weigh: Callable[[Expression], float],
    margin: float = MARGIN,
) -> Iterator[tuple[Expression, float]]:
    """Trees and their log-probabilities, to which `weigh` adds at most 0.

    Each is finished greedily from the likeliest choice not yet followed, unless it is `margin` behind the best.
    """
    arities, fixed = network.settings.arities(len(heads)), len(network.fixed)
    untried: list[tuple[float, int, Branch]] = []
    order, best = count(), -np.inf

    def choose(so_far: float, history: History, stack: tuple[Expression, ...], cache: np.ndarray) -> Branch:
        scores, cache = network.step(history, cache, memory)
        scores = np.where(history.allowed(arities), scores, -np.inf)
        scores += so_far - np.logaddexp.reduce(scores)
        first, *others = (
            Branch(float(scores[choice]), choice, history, stack, cache) for choice in np.argsort(-scores)[:4].tolist()
        )
        for other in others:
            if other.log_probability > first.log_probability - HOPELESS:
                heapq.heappush(untried, (-other.log_probability, next(order), other))
        return first

    branch = choose(0.0, History(), (), memory.read[:, :0])
    for _ in range(TREES):
        while branch.choice != END and branch.log_probability > best - margin:
            score, choice, history, stack, cache = branch
            keep = len(stack) - arities[choice]
            stack = (*stack[:keep], Expression(heads[choice], stack[keep:]))
            branch = choose(score, history.then(choice, arities, fixed), stack, cache)
        if branch.choice == END:
            score = branch.log_probability + weigh(branch.stack[0])
            yield branch.stack[0], score
            best = max(best, score)
        if not untried or (branch := heapq.heappop(untried)[2]).log_probability < best - margin:
            return
