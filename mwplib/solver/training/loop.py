"""The training loop. Training is one pass over a list in which problems may come more than once."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from mwplib.models.loss_curve import summarise
from mwplib.models.snapshots import Snapshots
from mwplib.models.torch_loop import minimise
from mwplib.solver.training import dropout
from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.reader.model import ReaderModel

POOL = 24  # so many batches are sorted by length together: little padding, and still mixed sources


@contextmanager
def _two_workers() -> Iterator[ThreadPoolExecutor]:
    """They share torch's threads. Where it has only one, so is there one worker."""
    threads = torch.get_num_threads()
    torch.set_num_threads(max(1, threads // 2))
    try:  # sharp attention gives denormal numbers, and they are slow
        with ThreadPoolExecutor(min(2, threads), initializer=torch.set_flush_denormal, initargs=(True,)) as workers:
            yield workers
    finally:
        torch.set_num_threads(threads)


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
    steps, device = math.ceil(len(problems) / batch_size), next(model.parameters()).device

    @lru_cache(maxsize=1)
    def batches(pool: int) -> list[list[Any]]:
        examples = [model.example(problems[index]) for index in order[pool * POOL * batch_size :][: POOL * batch_size]]
        examples.sort(key=lambda example: len(example.question.tokens))
        starts = np.random.default_rng([seed, pool]).permutation(range(0, len(examples), batch_size))
        return [examples[start : start + batch_size] for start in starts]

    def backward(half: list[Any], share: float, masks: int) -> torch.Tensor:
        dropout.seed_this_thread(masks, device)
        loss = share * model(half)
        loss.backward()
        return loss.detach()

    def backward_at(step: int) -> float:
        # Two halves side by side use cores better than two threads in each small product. The gradients are the same
        # whichever half ends first, since a + b is b + a. That would not hold of three parts.
        batch = batches(step // POOL)[step % POOL]
        parts = [batch] if device.type == "cuda" or len(batch) == 1 else [batch[::2], batch[1::2]]
        shares = [len(part) / len(batch) for part in parts]
        masks = np.random.SeedSequence([seed, step]).generate_state(len(parts)).tolist()
        return torch.stack(list(workers.map(backward, parts, shares, masks))).sum().item()

    def share_at(step: int) -> float:
        return min((step + 1) * 25 / steps, 1 - step / steps)

    with _two_workers() as workers:
        return summarise(minimise(model, optimizer, steps, backward_at, share_at, snapshots), 1)
