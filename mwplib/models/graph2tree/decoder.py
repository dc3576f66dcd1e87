"""The goal-driven tree decoder of Xie and Sun 2019.

A node is a goal. It attends to the question, and chooses a number or an operator. An operator sets a goal for its left
operand, and once that subtree is finished and summed up in one vector, a goal for its right operand.

Shapes: B questions, L tokens, C choices, N nodes of any of the questions, d the width.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from mwplib.models.graph2tree.symbols import CHOICE, DEPTH, HEIGHT, LEFT, PARENT, RIGHT, SIBLING, Symbols


class Memory(NamedTuple):
    """The encoded questions."""

    tokens: Tensor  # (B, L, d)
    is_token: Tensor  # (B, L)
    choices: Tensor  # (B, C, d)
    is_choice: Tensor  # (B, C)
    summary: Tensor  # (B, d)


def pick(table: Tensor, rows: np.ndarray) -> Tensor:
    """Those rows of `table`, on its device."""
    return table.index_select(0, torch.as_tensor(rows, device=table.device))


class NodeLayout:
    """Nodes belong to different questions. Padded to a row a question, they share one batched product."""

    def __init__(self, owners: np.ndarray, memory: Memory) -> None:
        order = np.argsort(owners, kind="stable")
        column = np.empty_like(owners)
        column[order] = np.arange(len(owners)) - np.searchsorted(owners[order], owners[order])
        self.shape = len(memory.tokens), int(column.max()) + 1
        self.places = torch.as_tensor(owners * self.shape[1] + column, device=memory.tokens.device)

    def pad(self, nodes: Tensor) -> Tensor:
        """From (N, d) to (B, nodes a question, d)."""
        empty = nodes.new_zeros(self.shape[0] * self.shape[1], nodes.shape[1])
        return empty.index_copy(0, self.places, nodes).unflatten(0, self.shape)

    def unpad(self, padded: Tensor) -> Tensor:
        """The inverse of `pad`."""
        return padded.flatten(0, 1).index_select(0, self.places)


class Gate(nn.Module):
    """sigmoid(·) * tanh(·) of some vectors and an operator."""

    def __init__(self, inputs: int, width: int, operators: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs * width, 2 * width, bias=False)
        self.operator = nn.Parameter(0.5 * torch.randn(operators, 2 * width))  # an embedding, already multiplied out

    def forward(self, operators: np.ndarray, *vectors: Tensor) -> Tensor:
        gate, content = (self.linear(torch.cat(vectors, dim=-1)) + pick(self.operator, operators)).chunk(2, dim=-1)
        # The norm keeps a deep goal as large as the root's; without it they fade, and long formulas are learnt last.
        return nn.functional.layer_norm(torch.sigmoid(gate) * torch.tanh(content), content.shape[-1:]).float()


class TreeDecoder(nn.Module):
    """Chooses a tree's nodes from the root down."""

    def __init__(self, width: int, symbols: Symbols) -> None:
        super().__init__()
        operators = max(1, len(symbols.operators))
        self.fixed = nn.Parameter(torch.randn(len(symbols.fixed), width))
        self.query = nn.Linear(width, width)
        self.pointer = nn.Linear(2 * width, width)
        self.left = Gate(2, width, operators)  # from the parent's state
        self.right = Gate(3, width, operators)  # from the parent's state and the left subtree
        self.merge = Gate(2, width, operators)  # from two subtrees
        self.scale = width**-0.5

    def attention_weights(self, goals: Tensor, layout: NodeLayout, memory: Memory) -> Tensor:
        """Attention weights over the tokens: (B, nodes a question, L)."""
        scores = layout.pad(self.query(goals) * self.scale) @ memory.tokens.mT
        return scores.masked_fill(~memory.is_token[:, None], -torch.inf).softmax(dim=-1)

    def attend(self, goals: Tensor, layout: NodeLayout, memory: Memory) -> Tensor:
        """A node's state is its goal and what that goal reads in the question: (N, 2d)."""
        return torch.cat([goals, layout.unpad(self.attention_weights(goals, layout, memory) @ memory.tokens)], dim=-1)

    def logits(self, states: Tensor, layout: NodeLayout, memory: Memory) -> Tensor:
        """(N, C)"""
        scores = layout.pad(self.pointer(states) * self.scale) @ memory.choices.mT
        return layout.unpad(scores.float().masked_fill(~memory.is_choice[:, None], -torch.inf))

    def forward(self, memory: Memory, trees: Sequence[np.ndarray]) -> tuple[Tensor, Tensor]:
        """The logits at every node of the gold trees, and the gold choices.

        With the gold tree known, a goal need not wait for its left sibling to be decoded. So subtrees are summed up
        from the leaves, and goals set from the roots, a whole level of the batch at a time.
        """
        sizes = [len(tree) for tree in trees]
        nodes, owners = np.concatenate(trees), np.repeat(np.arange(len(trees)), sizes)
        relatives = nodes[:, PARENT : RIGHT + 1]
        relatives += np.where(relatives < 0, 0, np.repeat(np.cumsum(sizes) - sizes, sizes)[:, None])
        choice = nodes[:, CHOICE]

        leaves = pick(memory.choices.flatten(0, 1), owners * memory.choices.shape[1] + choice).float()
        subtrees = torch.cat([leaves, leaves.new_zeros(1, leaves.shape[1])])  # the last row is the missing operand
        for height in range(1, nodes[:, HEIGHT].max()):  # the tallest is a root, which no goal needs
            level = np.flatnonzero(nodes[:, HEIGHT] == height)
            merged = self.merge(
                choice[level], *(pick(subtrees, nodes[level, side] % len(subtrees)) for side in (LEFT, RIGHT))
            )
            subtrees = subtrees.index_copy(0, torch.as_tensor(level, device=merged.device), merged)

        level = np.flatnonzero(nodes[:, DEPTH] == 0)
        levels, states = [level], [self.attend(memory.summary, NodeLayout(owners[level], memory), memory)]
        place = np.zeros(len(nodes), int)  # of a node within its level
        for depth in range(1, nodes[:, DEPTH].max() + 1):
            place[level] = np.arange(len(level))
            first, second = (
                np.flatnonzero((nodes[:, DEPTH] == depth) & side)
                for side in (nodes[:, SIBLING] < 0, nodes[:, SIBLING] >= 0)
            )
            parents = nodes[first, PARENT], nodes[second, PARENT]
            goals = [
                self.left(choice[parents[0]], pick(states[-1], place[parents[0]])),
                self.right(
                    choice[parents[1]], pick(states[-1], place[parents[1]]), pick(subtrees, nodes[second, SIBLING])
                ),
            ]
            levels.append(level := np.concatenate([first, second]))
            states.append(self.attend(torch.cat(goals), NodeLayout(owners[level], memory), memory))

        order = np.concatenate(levels)
        logits = self.logits(torch.cat(states), NodeLayout(owners[order], memory), memory)
        return logits, torch.as_tensor(choice[order], device=logits.device)
