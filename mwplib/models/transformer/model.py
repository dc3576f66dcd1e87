"""The Transformer of Vaswani et al. 2017 at the paper's three sizes, in backend-neutral Keras.

Shapes: R rows, W source tokens a row, D target tokens a row, T target tokens in all, d the model's depth.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np
from keras import layers, ops

from mwplib.errors import InputError
from mwplib.models import checkpoints, vocabulary
from mwplib.models.transformer.packing import Example, pack
from mwplib.models.transformer.sizes import SIZES, Size

Tensor = Any  # of whichever backend Keras runs on
Memory = tuple[Tensor, Tensor]  # keys and values, each (R, heads, length, d / heads)


def visible(queries: Tensor, keys: Tensor, causal: bool = False) -> Tensor:
    """Which keys each query may see: those of its own example and, if `causal`, none that come later."""
    mask = ops.equal(queries[:, :, None, 2], keys[:, None, :, 2])
    return ops.logical_and(mask, queries[:, :, None, 1] >= keys[:, None, :, 1]) if causal else mask


class Layout(NamedTuple):
    """Moves between the layout that dense layers work in and the rows that attention works in."""

    to_rows: Callable[[Tensor], Tensor] = lambda x: x
    to_list: Callable[[Tensor], Tensor] = lambda x: x


IN_ROWS = Layout()


class Part(layers.Layer):
    """A layer whose weights all exist once it is constructed, and which is used through named methods."""

    def __init__(self) -> None:
        super().__init__()
        self.built = True

    @staticmethod
    def dense(inputs: int, outputs: int, activation: str | None = None) -> layers.Dense:
        """A dense layer that has its weights already."""
        layer = layers.Dense(outputs, activation)
        layer.build((None, inputs))
        return layer


def flat(layer: layers.Layer, x: Tensor) -> Tensor:
    """Apply a dense layer as one matrix product, which is faster than one a row."""
    return ops.reshape(layer(ops.reshape(x, (-1, x.shape[-1]))), (-1, *x.shape[1:-1], layer.units))


class Residual(Part):
    """The connection around each sub-layer."""

    def __init__(self, size: Size, dropout: float) -> None:
        super().__init__()
        self.dropout = layers.Dropout(dropout)
        self.norm = layers.LayerNormalization(epsilon=1e-6)
        self.norm.build((None, size.depth))

    def add(self, x: Tensor, change: Tensor, training: bool) -> Tensor:
        """LayerNorm(x + Dropout(change))."""
        total = ops.reshape(x + self.dropout(change, training=training), (-1, x.shape[-1]))
        return ops.reshape(self.norm(total), (-1, *x.shape[1:]))


class Attention(Part):
    """Multi-head attention. Keys and values are computed apart, so that decoding can keep them."""

    def __init__(self, size: Size, dropout: float) -> None:
        super().__init__()
        self.heads = size.heads
        self.query, self.key, self.value, self.mix = (self.dense(size.depth, size.depth) for _ in range(4))
        self.residual = Residual(size, dropout)

    def _split(self, x: Tensor) -> Tensor:
        return ops.transpose(ops.reshape(x, (-1, x.shape[1], self.heads, x.shape[2] // self.heads)), (0, 2, 1, 3))

    def keys_and_values(self, x: Tensor, layout: Layout = IN_ROWS) -> Memory:
        """What queries attend to in `x`."""
        return self._split(layout.to_rows(flat(self.key, x))), self._split(layout.to_rows(flat(self.value, x)))

    def attention_weights(self, x: Tensor, keys: Tensor, mask: Tensor | None, layout: Layout = IN_ROWS) -> Tensor:
        """The attention weights: (R, heads, queries, keys)."""
        queries = self._split(layout.to_rows(flat(self.query, x) * keys.shape[-1] ** -0.5))
        scores = ops.cast(ops.matmul(queries, ops.swapaxes(keys, -1, -2)), "float32")
        if keys.shape[2] == 1:  # the first step of decoding, at which Keras warns of a softmax over one entry
            return ops.ones_like(scores, x.dtype)
        return ops.cast(ops.softmax(scores if mask is None else ops.where(mask[:, None], scores, -1e9)), x.dtype)

    def attend(
        self, x: Tensor, memory: Memory, mask: Tensor | None, training: bool, layout: Layout = IN_ROWS
    ) -> Tensor:
        """`x`, plus what it reads in `memory` where `mask` allows."""
        keys, values = memory
        context = ops.transpose(ops.matmul(self.attention_weights(x, keys, mask, layout), values), (0, 2, 1, 3))
        context = layout.to_list(ops.reshape(context, (-1, context.shape[1], x.shape[-1])))
        return self.residual.add(x, flat(self.mix, context), training)


class FeedForward(Part):
    """The position-wise feed-forward network."""

    def __init__(self, size: Size, dropout: float) -> None:
        super().__init__()
        self.widen = self.dense(size.depth, size.feed_forward, "relu")
        self.narrow = self.dense(size.feed_forward, size.depth)
        self.residual = Residual(size, dropout)

    def apply(self, x: Tensor, training: bool) -> Tensor:
        """`x`, plus the network's output for each of its tokens."""
        return self.residual.add(x, flat(self.narrow, flat(self.widen, x)), training)


class Embedding(Part):
    """A token's vector plus the sinusoids of its position."""

    def __init__(self, pieces: int, size: Size, dropout: float) -> None:
        super().__init__()
        self.table = self.add_weight((pieces, size.depth), keras.initializers.RandomNormal(stddev=size.depth**-0.5))
        self.dropout = layers.Dropout(dropout)
        angles = np.arange(vocabulary.MAX_TOKENS)[:, None] * 1e4 ** -np.linspace(0, 1, size.depth // 2, endpoint=False)
        self.sinusoids = np.concatenate([np.sin(angles), np.cos(angles)], axis=1, dtype="float32")

    def look_up(self, cells: Tensor, training: bool) -> Tensor:
        """The vector of each cell, which holds a token and its position."""
        x = ops.cast(ops.take(self.table, cells[..., 0], axis=0), "float32") * self.table.shape[1] ** 0.5
        x = ops.cast(x + ops.take(self.sinusoids, cells[..., 1], axis=0), self.compute_dtype)
        return self.dropout(x, training=training)


class Transformer(keras.Model):
    """Type 1, 2 or 3, or any other `Size`."""

    def __init__(self, size: int | Size, dropout: float = 0.1) -> None:
        super().__init__()
        self.size = size = SIZES[size] if isinstance(size, int) else size
        self.source = Embedding(vocabulary.SIZE, size, dropout)
        self.target = Embedding(len(vocabulary.TARGET_PIECES), size, dropout)
        self.encoder = [[Attention(size, dropout), FeedForward(size, dropout)] for _ in range(size.layers)]
        self.decoder = [
            [Attention(size, dropout), Attention(size, dropout), FeedForward(size, dropout)] for _ in range(size.layers)
        ]
        self.classify = Part.dense(size.depth, len(vocabulary.TARGET_PIECES))
        self.built = True

    def encode(self, source: Tensor, training: bool = False) -> Tensor:
        """A vector for each token of the texts: (R, W, d)."""
        x = self.source.look_up(source, training)  # (R, W, d)
        mask = visible(source, source)
        for attention, feed_forward in self.encoder:
            x = feed_forward.apply(attention.attend(x, attention.keys_and_values(x), mask, training), training)
        return x

    def call(self, inputs: dict[str, Tensor], training: bool = False) -> Tensor:
        """Logits for every target token at once, each given the true tokens before it: (T, pieces)."""
        source, target = inputs["source"], inputs["target"]
        layout = Layout(
            to_rows=lambda x: ops.take(x, inputs["places"], axis=0),  # (T, d) to (R, D, d)
            to_list=lambda x: ops.take(ops.reshape(x, (-1, x.shape[-1])), inputs["real"], axis=0),
        )
        encoded = self.encode(source, training)
        x = self.target.look_up(layout.to_list(target), training)  # (T, d)
        earlier, own_text = visible(target, target, causal=True), visible(target, source)
        for past, text, feed_forward in self.decoder:
            x = past.attend(x, past.keys_and_values(x, layout), earlier, training, layout)
            x = text.attend(x, text.keys_and_values(encoded), own_text, training, layout)
            x = feed_forward.apply(x, training)
        return ops.cast(self.classify(x), "float32")

    def attention(self, example: Example) -> np.ndarray:
        """Where the first decoder layer looks in the text, as a mean over heads: (target tokens, source tokens)."""
        inputs, _ = pack([[example]])
        source, target = (ops.convert_to_tensor(inputs[side]) for side in ("source", "target"))
        past, text, _ = self.decoder[0]
        x = self.target.look_up(target, False)
        x = past.attend(x, past.keys_and_values(x), visible(target, target, causal=True), False)
        weights = text.attention_weights(x, text.keys_and_values(self.encode(source))[0], None)
        return ops.convert_to_numpy(ops.mean(ops.cast(weights[0], "float32"), axis=0))

    def _stored(self, optimizer: keras.optimizers.Optimizer | None) -> dict[str, keras.Variable]:
        variables = {f"arr_{index}": weight for index, weight in enumerate(self.trainable_weights)}
        if optimizer:
            if not optimizer.built:
                optimizer.build(self.trainable_variables)
            variables |= {f"optimizer_{index}": variable for index, variable in enumerate(optimizer.variables)}
        return variables

    def store(self, path: Path, optimizer: keras.optimizers.Optimizer | None = None) -> None:
        """Save the weights and, if it is given, the optimiser's step and moments."""
        checkpoints.save(path, {name: variable.numpy() for name, variable in self._stored(optimizer).items()})

    def restore(self, path: Path, optimizer: keras.optimizers.Optimizer | None = None) -> None:
        """Load what `store` saved, into a model of the same size."""
        stored = checkpoints.load(path)
        for name, variable in self._stored(optimizer).items():
            if name not in stored:
                raise InputError(f"{path} lacks the optimiser's state. Delete it, and `mwp run` makes it again.")
            variable.assign(stored[name])
