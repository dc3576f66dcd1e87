"""The likeliest trees for a question, from a network that takes one step of the decoder at a time."""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import numpy as np

from ..expression import Expression
from .history import END, History
from .network import Memory, Network

TREES = 8
MARGIN = 6.0  # a choice this many nats behind the best tree is not followed: it is 400 times less likely


class Branch(NamedTuple):
    """A choice, and what stood before it. Branches share these parts, so none is ever changed."""

    log_probability: float
    choice: int
    history: History
    stack: tuple[Expression, ...]
    cache: np.ndarray


def trees(network: Network, memory: Memory, heads: Sequence[str | Fraction]) -> Iterator[tuple[Expression, float]]:
    """Trees and their log-probabilities. Each is finished greedily from the likeliest choice not yet followed."""
    arities, fixed = network.settings.arities(len(heads)), len(network.settings.fixed)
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
            if other.log_probability > first.log_probability - MARGIN:
                heapq.heappush(untried, (-other.log_probability, next(order), other))
        return first

    branch = choose(0.0, History(), (), memory.read[:, :0])
    for _ in range(TREES):
        while branch.choice != END and branch.log_probability > best - MARGIN:
            score, choice, history, stack, cache = branch
            keep = len(stack) - arities[choice]
            stack = (*stack[:keep], Expression(heads[choice], stack[keep:]))
            branch = choose(score, history.then(choice, arities, fixed), stack, cache)
        if branch.choice == END:
            yield branch.stack[0], branch.log_probability
            best = max(best, branch.log_probability)
        if not untried or (branch := heapq.heappop(untried)[2]).log_probability < best - MARGIN:
            return
