"""Greedy decoding of many problems at once. Keys and values are kept, so a step costs one token a problem."""

import math
from collections.abc import Sequence

import numpy as np
from keras import ops

from mwplib.models import vocabulary
from mwplib.models.transformer.model import Transformer
from mwplib.models.transformer.packing import Example, pack
from mwplib.problem import Problem

MAX_STEPS = 48
BATCH_SIZE = 256


def translate(model: Transformer, problems: Sequence[Problem]) -> list[str]:
    """What the model writes for each problem, in tags. It may be malformed."""
    sources = vocabulary.encode_texts([problem.tagged for problem in problems])
    order = sorted(range(len(sources)), key=lambda index: len(sources[index]))
    written = [""] * len(sources)
    for start in range(0, len(order), BATCH_SIZE):
        batch = order[start : start + BATCH_SIZE]
        for index, tokens in zip(batch, _decode(model, [sources[index] for index in batch]), strict=True):
            written[index] = vocabulary.decode_expression(tokens)
    return written


def _decode(model: Transformer, sources: Sequence[Sequence[int]]) -> np.ndarray:
    source = ops.convert_to_tensor(pack([[Example(tokens, [])] for tokens in sources])[0]["source"])
    encoded, real = model.encode(source), source[:, None, :, 2] > 0
    texts = [text.keys_and_values(encoded) for _, text, _ in model.decoder]
    pasts = [(keys[:, :, :0], values[:, :, :0]) for keys, values in texts]
    written = np.full((len(sources), MAX_STEPS), vocabulary.END)
    alive, last = np.arange(len(sources)), np.full(len(sources), vocabulary.START)
    for step in range(MAX_STEPS):
        x = model.target.look_up(np.stack([last, np.full_like(last, step)], axis=-1)[:, None], False)
        for layer, (past, text, feed_forward) in enumerate(model.decoder):
            keys, values = (
                ops.concatenate(pair, axis=2) for pair in zip(pasts[layer], past.keys_and_values(x), strict=True)
            )
            pasts[layer] = keys, values
            x = past.attend(x, pasts[layer], None, False)
            x = feed_forward.apply(text.attend(x, texts[layer], real, False), False)
        written[alive, step] = last = ops.convert_to_numpy(ops.argmax(model.classify(x[:, 0]), axis=-1))
        going = np.flatnonzero(last != vocabulary.END)
        if not len(going):
            break
        if len(going) < len(alive):
            alive, last, real = alive[going], last[going], ops.take(real, going, axis=0)
            texts, pasts = (
                [(ops.take(keys, going, axis=0), ops.take(values, going, axis=0)) for keys, values in memories]
                for memories in (texts, pasts)
            )
    return written


def beam_search(model: Transformer, source: Sequence[int], beam: int = 5) -> list[tuple[list[int], float]]:
    """For one text, the likeliest token sequences and their probabilities. It keeps no cache, and so is slow."""
    hypotheses: list[tuple[list[int], float]] = [([], 0.0)]
    for step in range(MAX_STEPS):
        finished = [each for each in hypotheses if vocabulary.END in each[0]]
        alive = [each for each in hypotheses if vocabulary.END not in each[0]]
        if not alive:
            break
        inputs, _ = pack([[Example(source, [*tokens, vocabulary.END])] for tokens, _ in alive])
        scores = ops.convert_to_numpy(ops.log_softmax(model(inputs)))[step :: step + 1]  # each row's last position
        grown = [
            ([*tokens, token], score + float(row[token]))
            for (tokens, score), row in zip(alive, scores, strict=True)
            for token in np.argsort(-row)[:beam].tolist()
        ]
        hypotheses = sorted(finished + grown, key=lambda each: -each[1])[:beam]
    return [(tokens, math.exp(score)) for tokens, score in hypotheses if vocabulary.END in tokens]
