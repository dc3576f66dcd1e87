"""The optimiser, its schedules and the training loop."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch

from mwplib.models.graph2tree.model import Example, Graph2Tree
from mwplib.models.loss_curve import summarise
from mwplib.models.snapshots import Snapshots
from mwplib.models.torch_loop import minimise


def optimiser(model: Graph2Tree, learning_rate: float) -> torch.optim.Optimizer:
    """Adam, over the weights that are not frozen."""
    return torch.optim.Adam(
        [weight for weight in model.parameters() if weight.requires_grad], learning_rate, fused=True
    )


def schedule(name: str, steps: int) -> Callable[[int], float]:
    """The share of the full learning rate at each step: `constant`, or a `cosine` after a warm-up of 5%."""
    if name == "constant":
        return lambda step: 1.0
    return lambda step: min((step + 1) / (steps / 20), (1 + math.cos(math.pi * step / steps)) / 2)


def train(
    model: Graph2Tree,
    data: Sequence[Example],
    optimizer: torch.optim.Optimizer,
    epochs: int,
    *,
    batch_size: int = 32,
    seed: int = 0,
    decay: str = "cosine",
    snapshots: Snapshots | None = None,
) -> list[float]:
    """Returns the loss curve."""
    rng, count = np.random.default_rng(seed), math.ceil(len(data) / batch_size)
    batches = [batch for _ in range(epochs) for batch in np.array_split(rng.permutation(len(data)), count)]

    def backward_at(step: int) -> float:
        loss = model([data[index] for index in batches[step]])
        loss.backward()
        return loss.item()

    return summarise(
        minimise(model, optimizer, len(batches), backward_at, schedule(decay, len(batches)), snapshots), epochs
    )
