"""Two ways to pre-train on plain sentences: the paper's, and masked words (Devlin et al. 2019) as a control."""

from collections.abc import Sequence

import keras
import numpy as np
from keras import ops

from mwplib.models import vocabulary
from mwplib.models.transformer.model import Tensor, Transformer
from mwplib.models.transformer.packing import MIN_WIDTH, Example, Inputs, Rows, Shape, pack

MASKED_SHARE = 0.15


def examples(sentences: Sequence[str]) -> list[Example]:
    """The paper's task: each sentence translates to the empty string."""
    return [Example(source[-MIN_WIDTH:], [vocabulary.END]) for source in vocabulary.encode_texts(sentences)]


class MaskedWords(keras.Model):
    """Guesses hidden tokens from the encoder's output. Train it with `arrange=model.hide`."""

    def __init__(self, transformer: Transformer, seed: int) -> None:
        super().__init__()
        self.embedding = transformer.source
        self.encoder = transformer.encoder
        self.encode = transformer.encode
        self.bias = self.add_weight((vocabulary.SIZE,), "zeros")
        self.rng = np.random.default_rng(seed)
        self.built = True

    def hide(self, rows: Rows, shape: Shape) -> tuple[Inputs, np.ndarray]:
        """A packed batch with 15% of its words hidden, and those words as its labels."""
        source = pack(rows, shape)[0]["source"]
        cells = source.reshape(-1, 3)
        words = np.flatnonzero(cells[:, 0] > vocabulary.MASK)
        hidden, labels = np.zeros((2, int(MASKED_SHARE * len(cells)) + 1), "int32")
        chosen = self.rng.choice(words, round(MASKED_SHARE * len(words)), replace=False)
        hidden[: len(chosen)], labels[: len(chosen)] = chosen, cells[chosen, 0]
        # One in five is left as it is, or the encoder would learn nothing about the words that it can see.
        cells[chosen[len(chosen) // 5 :], 0] = vocabulary.MASK
        return {"source": source, "hidden": hidden}, labels

    def call(self, inputs: dict[str, Tensor], training: bool = False) -> Tensor:
        encoded = self.encode(inputs["source"], training)
        x = ops.take(ops.reshape(encoded, (-1, encoded.shape[-1])), inputs["hidden"], axis=0)
        return ops.cast(ops.matmul(x, ops.transpose(ops.cast(self.embedding.table, x.dtype))) + self.bias, "float32")
