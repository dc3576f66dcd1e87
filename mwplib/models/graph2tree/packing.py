"""Encoding a batch with little waste: equal questions once, and several short ones in a row.

Shapes: B questions, L tokens in the longest, R rows of W cells, d the width.
"""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from mwplib.models.bin_packing import first_fit
from mwplib.models.graph2tree.graphs import Question

MIN_WIDTH = 128  # of a packed row


class PackingEncoder(nn.Module):
    """An encoder that sees no values and has no dropout, so that questions with the same tokens have one encoding."""

    def encode_rows(self, tokens: Tensor, positions: Tensor, apart: Tensor) -> Tensor:
        """(R, W, d). `positions` count within each question, and `apart`, (R, W, W), marks cells of different ones."""
        raise NotImplementedError

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """(B, L, d)"""
        distinct = {question.tokens.tobytes(): question for question in questions}
        places = {key: place for place, key in enumerate(distinct)}
        encoded = self._encode(list(distinct.values()))
        copies = torch.tensor([places[question.tokens.tobytes()] for question in questions], device=encoded.device)
        return encoded.index_select(0, copies)

    def _encode(self, questions: Sequence[Question]) -> Tensor:
        lengths = [len(question.tokens) for question in questions]
        rows = first_fit(lengths, max(MIN_WIDTH, *lengths))
        fullest = max(sum(lengths[index] for index in row) for row in rows)
        width = 8 * math.ceil(fullest / 8)  # few shapes, for the caches
        cells = np.zeros((3, len(rows), width), int)  # each cell's token, position and owner
        places_in_rows = np.zeros((len(questions), max(lengths)), int)
        for row, members in enumerate(rows):
            start = 0
            for index in members:
                end = start + lengths[index]
                cells[:2, row, start:end] = questions[index].tokens, range(lengths[index])
                cells[2, row, start:end] = index + 1
                places_in_rows[index, : lengths[index]] = row * width + np.arange(start, end)
                start = end
        device = next(self.parameters()).device
        tokens, positions, owners = torch.as_tensor(cells, device=device)
        states = self.encode_rows(tokens, positions, owners[:, :, None] != owners[:, None, :])
        return nn.functional.embedding(torch.as_tensor(places_in_rows, device=device), states.flatten(0, 1))
