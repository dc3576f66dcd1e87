"""What the decoder is told at each step about the choices that it has made. Training and solving share it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

MAX_NODES = 80
END = 0  # the first choice. Operators, constants and the question's quantities follow
FLAGS = ("unused", "latest", "after the latest", "after the one before", "first unused")


class History(NamedTuple):
    """An unfinished tree, in postfix."""

    previous: int = END
    length: int = 0
    depth: int = 0  # subtrees that wait for an operator
    pointed: tuple[int, ...] = ()  # the choices that were quantities

    def then(self, choice: int, arities: np.ndarray, fixed: int) -> "History":
        """The history after `choice`. The choices from `fixed` on are quantities."""
        pointed = (*self.pointed, choice) if choice >= fixed else self.pointed
        return History(choice, self.length + 1, self.depth + 1 - int(arities[choice]), pointed)

    def allowed(self, arities: np.ndarray) -> np.ndarray:
        """The choices after which the tree can still be finished within `MAX_NODES`."""
        found = (arities <= self.depth) & (self.length + 1 + self.depth - arities <= MAX_NODES)
        found[END] = self.depth == 1
        return found

    def flags(self, choices: int, fixed: int) -> np.ndarray:
        """(choices, FLAGS). With these a sum can walk along a list, or along two lists in step."""
        found = np.zeros((choices + 1, len(FLAGS)), bool)
        found[fixed:, 0] = True
        found[list(self.pointed), 0] = False
        for flag, (back, ahead) in enumerate([(1, 0), (1, 1), (2, 1)], 1):
            if len(self.pointed) >= back:
                found[self.pointed[-back] + ahead, flag] = True
        found[found[:, 0].argmax(), 4] = True
        return found[:-1]


def along(choices: Sequence[int], arities: np.ndarray, fixed: int) -> list[History]:
    """The history before each choice."""
    found = [History()]
    for choice in choices[:-1]:
        found.append(found[-1].then(choice, arities, fixed))
    return found
