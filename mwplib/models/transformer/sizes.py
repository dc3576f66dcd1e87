"""The paper's three sizes. They stand apart from the model, so that a run's cost is known without loading Keras."""

from typing import NamedTuple


class Size(NamedTuple):
    """`depth` is the paper's word for the width of a token's vector."""

    layers: int
    heads: int
    depth: int
    feed_forward: int

    def flops(self, source: float, target: float) -> float:
        """The floating-point operations of one training pass over a problem with so many real tokens."""
        dense = (source + target) * (6 * self.depth**2 + 2 * self.depth * self.feed_forward)
        attention = 2 * self.depth * (source**2 + source * target + target**2)
        return 6 * self.layers * (dense + attention)  # a multiplication and an addition, forward and twice backward


SIZES = {1: Size(4, 8, 512, 1024), 2: Size(2, 8, 256, 1024), 3: Size(1, 8, 256, 512)}
