"""The optimiser, its schedules and the training loop."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch
from tqdm import tqdm

from .. import hardware
from ..curves import summarise
from .model import Example, Graph2Tree


def set_up(device: str, seed: int) -> hardware.Hardware:
    """Choose the device and the precision, and seed the initial weights and dropout. Call it before making a model."""
    torch.manual_seed(seed)
    return hardware.choose(device, torch.cuda.get_device_name() if torch.cuda.is_available() else None)


def place(model: Graph2Tree, chosen: hardware.Hardware) -> Graph2Tree:
    model.in_bfloat16 = chosen.precision == "bfloat16"
    return model.to("cuda" if chosen.device == "gpu" else "cpu")


def optimiser(model: Graph2Tree, learning_rate: float) -> torch.optim.Optimizer:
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
    batch_size: int = 32,
    seed: int = 0,
    decay: str = "cosine",
) -> list[float]:
    """Returns the loss curve."""
    rng, count = np.random.default_rng(seed), math.ceil(len(data) / batch_size)
    batches = [batch for _ in range(epochs) for batch in np.array_split(rng.permutation(len(data)), count)]
    scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, schedule(decay, len(batches)))
    model.train()
    losses = []
    for batch in tqdm(batches, unit="step", mininterval=10):
        optimizer.zero_grad()
        loss = model([data[index] for index in batch])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        optimizer.step()
        scheduler.step()
        losses.append(loss.item())
    return summarise(losses, epochs)
