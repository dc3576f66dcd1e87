"""From questions to a vector a token: a T5 encoder, and then a graph network.

Shapes: B questions, L tokens in the longest, d the width.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, T5Config, T5EncoderModel

from mwplib.models import vocabulary
from mwplib.models.graph2tree.graphs import TAGS, Question, Reader
from mwplib.models.graph2tree.packing import PackingEncoder
from mwplib.models.hub import loading

RANDOM = "random"  # the name of a tiny untrained encoder, which needs no download
SCRATCH = "scratch"  # that of `ScratchEncoder`


def _load(name: str, layers: int) -> tuple[T5EncoderModel, Reader]:
    # Dropout is left to the graph network, as in the paper. Sampling a question then costs one pass of T5, not 100.
    options = {"num_layers": layers, "dropout_rate": 0.0, "attn_implementation": "eager"}
    if name == RANDOM:
        config = T5Config(vocab_size=vocabulary.SIZE, d_model=96, d_kv=24, num_heads=4, d_ff=192, **options)
        return T5EncoderModel(config), Reader(vocabulary.text_tokenizer(), vocabulary.SIZE, vocabulary.END)
    with loading(name) as revision:
        t5 = T5EncoderModel.from_pretrained(name, revision=revision, **options)
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    t5.shared.requires_grad_(False)  # most pieces never occur in training, and should stay beside those that do
    return t5.train(), Reader(tokenizer.backend_tokenizer, t5.config.vocab_size, tokenizer.eos_token_id)


class TextEncoder(PackingEncoder):
    """The first `layers` layers of a T5 encoder, with vectors of its own for the tags."""

    def __init__(self, name: str, layers: int) -> None:
        super().__init__()
        self.t5, self.reader = _load(name, layers)
        self.width: int = self.t5.config.d_model
        self.scale = float(self.t5.shared.weight.detach().std())
        # A tag's vector is one that says "a number", plus a smaller one that says which.
        self.number = nn.Parameter(torch.randn(self.width))
        self.ordinal = nn.Parameter(0.3 * torch.randn(TAGS, self.width))

    def encode_rows(self, tokens: Tensor, positions: Tensor, apart: Tensor) -> Tensor:
        """T5's positions are relative, so it needs none."""
        tags = self.scale * (
            self.number + nn.functional.embedding((tokens - self.reader.pieces).clamp(0), self.ordinal)
        )
        is_tag = tokens >= self.reader.pieces
        embedded = torch.where(is_tag[..., None], tags, self.t5.shared(tokens.masked_fill(is_tag, 0)))
        return self.t5(inputs_embeds=embedded, attention_mask=-1e9 * apart[:, None]).last_hidden_state


class ScratchEncoder(PackingEncoder):
    """The encoder of the authors' released code: a plain Transformer with learnt positions, and no pre-training."""

    def __init__(self, layers: int, width: int = 512, heads: int = 8) -> None:
        super().__init__()
        self.width, self.heads = width, heads
        self.reader = Reader(vocabulary.text_tokenizer(), vocabulary.SIZE, vocabulary.END)
        self.words = nn.Embedding(vocabulary.SIZE + 1, width)  # every quantity has the last
        self.positions = nn.Embedding(vocabulary.MAX_TOKENS, width)
        for table in self.words, self.positions:
            nn.init.normal_(table.weight, std=0.1)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(width, heads, 4 * width, dropout=0.0, batch_first=True, norm_first=True)
            for _ in range(layers)
        )

    def encode_rows(self, tokens: Tensor, positions: Tensor, apart: Tensor) -> Tensor:
        x = self.words(tokens.clamp(max=vocabulary.SIZE)) + self.positions(
            positions.clamp(max=vocabulary.MAX_TOKENS - 1)
        )
        for layer in self.layers:
            x = layer(x, src_mask=apart.repeat_interleave(self.heads, dim=0))
        return x


def adjacency(questions: Sequence[Question], device: torch.device, equal_tokens: bool) -> Tensor:
    """(B, 2, L, L). A row's weights sum to 1, so a token takes the mean of what it hears."""
    size = max(len(question.tokens) for question in questions)
    links = np.zeros((len(questions), 2, size, size), "float32")
    for index, question in enumerate(questions):
        graphs = question.graphs(equal_tokens)
        links[index, :, : len(question.tokens), : len(question.tokens)] = graphs / graphs.sum(axis=-1, keepdims=True)
    return torch.as_tensor(links, device=device)


class GraphNetwork(nn.Module):
    """Two layers of graph convolution (Kipf and Welling 2017) on each graph. Each graph fills half of the width."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(width, width)
        self.second = nn.ModuleList(nn.Linear(width // 2, width // 2) for _ in range(2))

    def forward(self, x: Tensor, links: Tensor) -> Tensor:
        halves = zip(self.first(x).chunk(2, dim=-1), links.unbind(1), self.second, strict=True)
        return torch.cat([graph @ second(torch.relu(graph @ half)) for half, graph, second in halves], dim=-1)
