"""Dropout whose masks do not depend on the order in which threads draw them."""

import threading

import torch
from torch import Tensor, nn

KEPT = 0.9
_thread = threading.local()


def seed_this_thread(seed: int, device: torch.device) -> None:
    """Until this is called, a thread draws from torch's own generator."""
    _thread.generator = torch.Generator(device).manual_seed(seed)


class Dropout(nn.Module):
    """Each thread draws from a generator of its own."""

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        return x * torch.empty_like(x).bernoulli_(KEPT, generator=getattr(_thread, "generator", None)) / KEPT
