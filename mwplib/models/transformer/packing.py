"""Batches without padding: several problems lie end to end in one row, and a mask keeps them apart.

Length buckets would also save the padding, but they put the copies of a problem into one batch, and each bucket's shape
must be compiled. Here every batch is a random sample with nearly the same number of tokens, so one shape serves a run.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mwplib.models.bin_packing import first_fit
from mwplib.models.vocabulary import START

MIN_WIDTH = 96  # narrower rows are hard to fill; wider ones make attention dear

Inputs = dict[str, np.ndarray]


class Example(NamedTuple):
    """The tokens of a text, and of its expression."""

    source: Sequence[int]
    target: Sequence[int]


Rows = list[list[Example]]


class Shape(NamedTuple):
    """The size of a packed batch."""

    rows: int
    width: int  # source tokens a row
    depth: int  # target tokens a row
    labels: int  # target tokens in all


def balanced_batches(examples: Sequence[Example], batch_size: int, rng: np.random.Generator) -> Iterator[list[Example]]:
    """One epoch of batches with nearly equal numbers of tokens: each gets one of every run of similar lengths."""
    count = math.ceil(len(examples) / batch_size)
    lengths = np.array([len(example.source) for example in examples])
    by_length = np.argsort(lengths * rng.uniform(0.9, 1.1, len(examples)))
    batch_of = np.concatenate([rng.permutation(count) for _ in range(batch_size)])[: len(by_length)]
    for batch in range(count):
        yield [examples[index] for index in by_length[batch_of == batch]]


def into_rows(examples: Sequence[Example], width: int) -> Rows:
    """The examples, in rows of at most `width` source tokens."""
    return [[examples[index] for index in row] for row in first_fit([len(each.source) for each in examples], width)]


def shape_of(batches: Sequence[Rows]) -> Shape:
    """The smallest shape that holds each of `batches`."""
    return Shape(
        max(map(len, batches)),
        max(sum(len(example.source) for example in row) for rows in batches for row in rows),
        max(sum(len(example.target) for example in row) for rows in batches for row in rows),
        max(sum(len(example.target) for row in rows for example in row) for rows in batches),
    )


def pack(rows: Rows, shape: Shape | None = None) -> tuple[Inputs, np.ndarray]:
    """The model's inputs, and the labels.

    `source` (rows, width, 3) and `target` (rows, depth, 3) hold each token, its position, and its example's number in
    the row, which is 0 for padding. Targets fill their rows poorly, so the decoder keeps them as one flat list: `real`
    (labels,) picks that list from the rows, and `places` (rows, depth) puts it back.
    """
    shape = shape or shape_of([rows])
    source, target = (np.zeros((shape.rows, size, 3), "int32") for size in (shape.width, shape.depth))
    for index, row in enumerate(rows):
        shifted = [[START, *example.target][:-1] for example in row]
        for side, sequences in (source, [example.source for example in row]), (target, shifted):
            cells = [(token, at, owner) for owner, tokens in enumerate(sequences, 1) for at, token in enumerate(tokens)]
            side[index, : len(cells)] = np.reshape(cells, (-1, 3))
    taken = np.flatnonzero(target[..., 2])
    real, labels = np.zeros((2, shape.labels), "int32")
    real[: len(taken)] = taken
    labels[: len(taken)] = [token for row in rows for example in row for token in example.target]
    places = np.zeros((shape.rows, shape.depth), "int32")
    places.flat[taken] = range(len(taken))
    return {"source": source, "target": target, "real": real, "places": places}, labels


def epochs_of_batches(examples: Sequence[Example], epochs: int, batch_size: int, seed: int) -> list[Rows]:
    """Every batch of a training, in order."""
    rng = np.random.default_rng(seed)
    width = max(MIN_WIDTH, *(len(example.source) for example in examples))
    return [into_rows(batch, width) for _ in range(epochs) for batch in balanced_batches(examples, batch_size, rng)]
