"""The loss curve that a record keeps."""

from collections.abc import Sequence

import numpy as np


def summarise(losses: Sequence[float], epochs: int) -> list[float]:
    """The mean loss of each epoch, or of each tenth of a lone epoch."""
    return [float(part.mean()) for part in np.array_split(losses, epochs if epochs > 1 else min(10, len(losses)))]
