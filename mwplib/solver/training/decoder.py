"""A decoder that builds the tree from its leaves up: each step pushes a number, or joins the latest subtrees.

It writes postfix, and is told at each step which numbers it has used. So it can end a sum when its terms run out,
where a decoder that starts at the root must know their count beforehand.

Shapes: B questions, L tokens, C choices, T steps, N steps of any of the questions, d the width.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from mwplib.solver.history import FLAGS, MAX_NODES
from mwplib.solver.network import Size

LAYERS = 2
Reshape = Callable[[Tensor], Tensor]
Biases = tuple[Tensor | None, Tensor | None]  # added to the attention over the steps, and over the question


def _attend(query: Tensor, pairs: Tensor, bias: Tensor | None, heads: int, width: int) -> Tensor:
    """query is (B, T, d), and pairs (B, S, 2d) holds the keys and the values."""
    query = query.reshape(query.shape[0], -1, heads, width // heads).transpose(1, 2)
    key, value = pairs.reshape(pairs.shape[0], -1, 2, heads, width // heads).permute(2, 0, 3, 1, 4).unbind()
    return nn.functional.scaled_dot_product_attention(query, key, value, bias).transpose(1, 2).flatten(2)


class Layer(nn.Module):
    """A Transformer decoder layer."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads, self.width = max(1, size.heads // 2), size.width
        width = size.width
        self.qkv, self.recalled = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.query, self.pairs, self.read = (
            nn.Linear(width, width),
            nn.Linear(width, 2 * width),
            nn.Linear(width, width),
        )
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))

    def forward(
        self, x: Tensor, cache: Tensor, read: Tensor, biases: Biases, pad: Reshape, unpad: Reshape
    ) -> tuple[Tensor, Tensor]:
        """x is (N, d). It attends to the earlier steps, those in `cache` included, and then to the question."""
        query, own = pad(self.qkv(self.norms[0](x))).split([self.width, 2 * self.width], dim=-1)
        cache = torch.cat([cache.to(own.dtype), own], dim=1)
        x = x + self.recalled(unpad(_attend(query, cache, biases[0], self.heads, self.width)))
        query = pad(self.query(self.norms[1](x)))
        x = x + self.read(unpad(_attend(query, read, biases[1], self.heads, self.width)))
        return x + self.down(nn.functional.gelu(self.up(self.norms[2](x)))), cache


class Decoder(nn.Module):
    """Points at the next operator, constant or quantity. There are `fixed` choices before the quantities."""

    def __init__(self, size: Size, fixed: int) -> None:
        super().__init__()
        self.fixed = nn.Parameter(torch.randn(fixed, size.width))
        self.lengths, self.depths = (nn.Parameter(0.5 * torch.randn(MAX_NODES + 1, size.width)) for _ in range(2))
        self.shares = nn.Parameter(0.5 + 0.01 * torch.randn(2, size.width))  # of the summary and the unused numbers
        self.layers = nn.ModuleList(Layer(size) for _ in range(LAYERS))
        self.norm = nn.LayerNorm(size.width)
        self.pointer, self.flags = nn.Linear(size.width, size.width), nn.Linear(size.width, len(FLAGS))
        self.scale = size.width**-0.5

    def prepare(self, tokens: Tensor) -> Tensor:
        """Each layer's keys and values for the question: (layers, B, L, 2d)."""
        return torch.stack([layer.get_submodule("pairs")(tokens) for layer in self.layers])

    def forward(
        self,
        steps: Tensor,  # (B, T, 3): the previous choice, the length and the depth
        flags: Tensor,  # (B, T, C, FLAGS)
        choices: Tensor,  # (B, C, d)
        summary: Tensor,  # (B, d)
        read: Tensor,
        cache: Tensor,  # (layers, B, earlier steps, 2d)
        biases: Biases,
        pad: Reshape = lambda x: x,
        unpad: Reshape = lambda x: x,
    ) -> tuple[Tensor, Tensor]:
        """The logits, (B, T, C), and the new cache. `unpad` and `pad` let the dense layers skip the padding."""
        unused = flags[..., 0] / (flags[..., 0].sum(dim=-1, keepdim=True) + 1)
        x = choices.gather(1, steps[..., :1].expand(-1, -1, choices.shape[2]))
        x = x + self.shares[0] * summary[:, None] + self.shares[1] * (unused @ choices)
        x, caches = unpad(x + self.lengths[steps[..., 1]] + self.depths[steps[..., 2]]), []
        for index, layer in enumerate(self.layers):
            x, kept = layer(x, cache[index], read[index], biases, pad, unpad)
            caches.append(kept)
        x = self.norm(x)
        logits = pad(self.pointer(x) * self.scale) @ choices.transpose(1, 2)
        return logits.float() + (flags * pad(self.flags(x))[:, :, None]).sum(dim=-1), torch.stack(caches)
