"""Questions of different lengths, as one batch of tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from mwplib.solver.features import Question


class Inputs(NamedTuple):
    """What the encoder takes: B questions of up to L tokens."""

    tokens: Tensor  # (B, L)
    marks: Tensor
    graphs: Tensor
    is_token: Tensor  # (B, L): 0 for padding


def padded(arrays: Sequence[np.ndarray], device: torch.device) -> Tensor:
    """The arrays in one tensor, filled up with zeros."""
    stacked = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), arrays[0].dtype)
    for row, each in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, each.shape))] = each
    return torch.as_tensor(stacked, device=device)


def inputs(questions: Sequence[Question], device: torch.device) -> Inputs:
    """Padded to the longest of the `questions`."""
    return Inputs(
        padded([each.tokens for each in questions], device),
        padded([each.marks for each in questions], device).float(),
        padded([each.graphs for each in questions], device).float(),
        padded([np.ones(len(each.tokens), "float32") for each in questions], device),
    )
