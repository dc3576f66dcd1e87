"""A BERT encoder whose attention follows graphs.

The study's graph-to-tree model puts its graph network after the encoder. Here a link adds a learnt amount to the
attention score of each head in each layer, so the graphs guide the reading itself.

Shapes: B questions, L tokens, H heads, d the width.
"""

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from mwplib.models import vocabulary
from mwplib.solver.features import GRAPHS, WIDTH_OF_MARKS
from mwplib.solver.network import Size
from mwplib.solver.training.dropout import Dropout

RANDOM = "random"  # the name of a tiny untrained encoder, which needs no download
FROM_BERT = {
    "out": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "fed": "output.LayerNorm",
}


class Layer(nn.Module):
    """A BERT layer, with a weight for each graph in each head."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads, self.width, width = size.heads, size.width, size.width
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, size.inner), nn.Linear(size.inner, width)
        self.attended, self.fed = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)
        # Each graph starts with a head that leans towards it.
        self.links = nn.Parameter(1.5 * torch.eye(size.heads, len(GRAPHS))[torch.randperm(size.heads)])

    def forward(self, x: Tensor, graphs: Tensor, padding: Tensor) -> Tensor:
        """x is (B, L, d), graphs (B, graphs, L × L), and padding (B, 1, 1, L)."""
        batch, length, width = x.shape
        query, key, value = self.qkv(x).reshape(batch, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4).unbind()
        bias = (self.links @ graphs).reshape(batch, self.heads, length, length) + padding  # (B, H, L, L)
        # Written out, since torch's own attention takes a slow path in float32 where the bias has a gradient.
        scores = (query * (self.width // self.heads) ** -0.5) @ key.transpose(2, 3)
        context = (scores + bias).softmax(dim=-1) @ value
        x = self.attended(x + self.out(context.transpose(1, 2).reshape(batch, length, width)))
        return self.fed(x + self.down(nn.functional.gelu(self.up(x))))


class Encoder(nn.Module):
    """BERT, with marks added to its embeddings."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size
        self.words = nn.Embedding(size.vocabulary, size.width)
        self.words.requires_grad_(False)  # most never occur in training, and should stay beside those that do
        self.positions = nn.Parameter(0.5 * torch.randn(size.positions, size.width))
        self.marks = nn.Parameter(0.01 * torch.randn(size.width, WIDTH_OF_MARKS))
        self.norm, self.dropout = nn.LayerNorm(size.width, 1e-12), Dropout()
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    def forward(self, tokens: Tensor, marks: Tensor, graphs: Tensor, is_token: Tensor) -> Tensor:
        """(B, L, d)"""
        marked = (self.marks @ marks.transpose(1, 2)).transpose(1, 2)
        x = self.dropout(self.norm(self.words(tokens) + self.positions[: tokens.shape[1]] + marked))
        graphs, padding = graphs.flatten(1, 2).transpose(1, 2).contiguous(), (is_token[:, None, None] - 1) * 1e4
        for layer in self.layers:
            x = layer(x, graphs, padding)
        return x


def pretrained(name: str) -> tuple[Encoder, Tokenizer]:
    """`name` is a BERT model on the Hugging Face hub or in a folder, or `random`."""
    if name == RANDOM:
        size = Size(vocabulary=vocabulary.SIZE, positions=512, width=64, layers=1, heads=4, inner=128)
        return Encoder(size), vocabulary.text_tokenizer()

    from transformers import AutoTokenizer, BertModel

    from mwplib.models.hub import loading

    with loading(name) as revision:
        bert = BertModel.from_pretrained(name, revision=revision)
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
    config, embeddings = bert.config, bert.embeddings
    encoder = Encoder(
        Size(
            vocabulary=config.vocab_size,
            positions=config.max_position_embeddings,
            width=config.hidden_size,
            layers=config.num_hidden_layers,
            heads=config.num_attention_heads,
            inner=config.intermediate_size,
        )
    )
    encoder.words.load_state_dict(embeddings.word_embeddings.state_dict())
    encoder.norm.load_state_dict(embeddings.LayerNorm.state_dict())
    encoder.positions.data = (embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]).data
    for ours, theirs in zip(encoder.layers, bert.encoder.layer, strict=True):
        for part, source in FROM_BERT.items():
            ours.get_submodule(part).load_state_dict(theirs.get_submodule(source).state_dict())
        three = [getattr(theirs.attention.self, part).state_dict() for part in ("query", "key", "value")]
        ours.get_submodule("qkv").load_state_dict({key: torch.cat([each[key] for each in three]) for key in three[0]})
    return encoder, tokenizer
