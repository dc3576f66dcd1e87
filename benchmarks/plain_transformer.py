"""The loop that one would write first: `torch.nn.Transformer` at type 2's size, padded to the longest problem."""

import random

import torch
from torch import nn

from mwplib.corpora import arithmetic
from mwplib.models import vocabulary
from mwplib.models.transformer.sizes import SIZES

from .timing import each, hand_in

problems = arithmetic.load(number_words=False)
texts = vocabulary.encode_texts([problem.tagged for problem in problems])
trees = [[vocabulary.START, *vocabulary.encode_expression(problem.target("postfix"))] for problem in problems]
sources, targets = (nn.utils.rnn.pad_sequence(list(map(torch.tensor, side)), True) for side in (texts, trees))

size, pieces = SIZES[2], len(vocabulary.TARGET_PIECES)
body = nn.Transformer(size.depth, size.heads, size.layers, size.layers, size.feed_forward, batch_first=True)
read, write, classify = (
    nn.Embedding(vocabulary.SIZE, size.depth),
    nn.Embedding(pieces, size.depth),
    nn.Linear(size.depth, pieces),
)
optimizer = torch.optim.Adam(nn.ModuleList([body, read, write, classify]).parameters())


def step(batch: list[int]) -> None:
    source, target = sources[batch], targets[batch]
    padding, causal = source == vocabulary.PAD, body.generate_square_subsequent_mask(target.shape[1] - 1)
    masks = {"tgt_mask": causal, "src_key_padding_mask": padding, "memory_key_padding_mask": padding}
    logits = classify(body(read(source), write(target[:, :-1]), **masks))
    optimizer.zero_grad()
    nn.functional.cross_entropy(logits.mT, target[:, 1:], ignore_index=vocabulary.PAD).backward()
    optimizer.step()


rng, square = random.Random(0), torch.randn(2048, 2048)
hand_in(
    training=128 / each(step, [rng.sample(range(len(problems)), 128) for _ in range(4)], warm_up=1),
    product=2 * 2048**3 / each(square.matmul, [square] * 8),
)
