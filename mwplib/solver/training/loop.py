"""The optimiser and the training loop. Training is one pass over a list in which problems may come more than once."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from mwplib.models.loss_curve import summarise
from mwplib.models.snapshots import Snapshots
from mwplib.models.torch_loop import minimise
from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.reader.model import ReaderModel

POOL = 16  # so many batches are sorted by length together: little padding, and still mixed sources


def optimiser(model: torch.nn.Module, learning_rate: float) -> torch.optim.Optimizer:
    """`learning_rate` is the pretrained layers'. New weights learn faster, and the graphs' few weights fastest."""
    groups: dict[int, list[torch.nn.Parameter]] = {}
    for name, weight in model.named_parameters():
        pretrained = name.startswith("encoder") and "marks" not in name
        pace = 1 if pretrained else 3
        if name.endswith("links"):
            pace = 40
        if weight.requires_grad:
            groups.setdefault(pace, []).append(weight)
    paced = [{"params": weights, "lr": pace * learning_rate} for pace, weights in groups.items()]
    return torch.optim.AdamW(paced, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def train(
    model: SolverModel | ReaderModel,
    problems: Sequence[Any],
    optimizer: torch.optim.Optimizer,
    batch_size: int,
    seed: int = 0,
    snapshots: Snapshots | None = None,
) -> list[float]:
    """Returns the loss curve. The learning rate rises for 4% of the steps, and then falls in a line."""
    order = np.random.default_rng(seed).permutation(len(problems))
    steps = math.ceil(len(problems) / batch_size)

    @lru_cache(maxsize=1)
    def batches(pool: int) -> list[list[Any]]:
        examples = [model.example(problems[index]) for index in order[pool * POOL * batch_size :][: POOL * batch_size]]
        examples.sort(key=lambda example: len(example.question.tokens))
        starts = np.random.default_rng([seed, pool]).permutation(range(0, len(examples), batch_size))
        return [examples[start : start + batch_size] for start in starts]

    def loss_at(step: int) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=model.in_bfloat16):
            return model(batches(step // POOL)[step % POOL])

    def share_at(step: int) -> float:
        return min((step + 1) * 25 / steps, 1 - step / steps)

    torch.set_flush_denormal(True)  # sharp attention gives them, and they are slow
    try:
        return summarise(minimise(model, optimizer, steps, loss_at, share_at, snapshots), 1)
    finally:
        torch.set_flush_denormal(False)
