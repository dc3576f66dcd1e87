"""The encoder, the tree decoder, and two heads: the kind of question, and of the number that answers it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from mwplib.expression import OPERATORS, Expression
from mwplib.problem import Problem
from mwplib.solver import history
from mwplib.solver.features import Question, Reader
from mwplib.solver.network import Settings
from mwplib.solver.ranking import OUTCOMES, outcome
from mwplib.solver.training import mixture
from mwplib.solver.training.decoder import Decoder
from mwplib.solver.training.encoder import Encoder, pretrained

UNKNOWN = -100  # the label that cross-entropy passes over


class Steps(NamedTuple):
    """A gold tree in postfix: T steps, C choices."""

    gold: np.ndarray  # (T,)
    steps: np.ndarray  # (T, 3)
    flags: np.ndarray  # (T, C, FLAGS)
    allowed: np.ndarray  # (T, C)
    weights: np.ndarray  # (T,)


class Example(NamedTuple):
    """A question, with the label of each part of the model."""

    question: Question
    tree: Steps | None  # None for a question to decline
    kind: int
    outcome: int


def _postfix(tree: Expression) -> list[str | Fraction]:
    return [*(head for operand in tree.operands for head in _postfix(operand)), tree.head]


def padded(arrays: Sequence[np.ndarray], device: torch.device) -> Tensor:
    """The arrays in one tensor, filled up with zeros."""
    stacked = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), arrays[0].dtype)
    for row, each in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, each.shape))] = each
    return torch.as_tensor(stacked, device=device)


class SolverModel(nn.Module):
    """The whole solver, as it trains."""

    def __init__(self, encoder: Encoder, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__()
        self.encoder, self.reader, self.settings = encoder, Reader(tokenizer), settings
        self.fixed = settings.fixed
        self.in_bfloat16, width = False, settings.size.width
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(0.1)
        self.decoder = Decoder(settings.size, len(self.fixed))
        self.kind, self.outcome = nn.Linear(width, len(settings.kinds)), nn.Linear(width, len(OUTCOMES))

    @classmethod
    def untrained(cls, encoder: str, graphs: bool = True) -> "SolverModel":
        """A new decoder and heads, on the pretrained `encoder`."""
        start, tokenizer = pretrained(encoder)
        settings = Settings(
            format=1,
            size=start.size,
            operators=list(OPERATORS),
            constants=list(map(str, mixture.CONSTANTS)),
            kinds=mixture.kinds(),
            graphs=graphs,
        )
        return cls(start, tokenizer, settings)

    def example(self, problem: Problem) -> Example:
        """The problem's `topic` names its kind, if that is known."""
        question, kinds = self.reader.read(problem), list(self.settings.kinds)
        kind = kinds.index(problem.topic) if problem.topic in kinds else UNKNOWN
        if problem.expression is None:
            return Example(question, None, kind, UNKNOWN)
        return Example(question, self._steps(problem), kind, outcome(problem.gold, problem.values))

    def _steps(self, problem: Problem) -> Steps:
        heads = [*self.fixed, *problem.values]
        gold, arities = [*map(heads.index, _postfix(problem.gold)), history.END], self.settings.arities(len(heads))
        before = history.along(gold, arities, len(self.fixed))
        return Steps(
            np.array(gold),
            np.array([each[:3] for each in before]),
            np.array([each.flags(len(heads), len(self.fixed)) for each in before]),
            np.array([each.allowed(arities) for each in before]),
            np.full(len(gold), 0.5 * len(gold) ** -0.5, "float32"),  # or long formulas would drown out the stories
        )

    def read(self, tokens: Tensor, marks: Tensor, graphs: Tensor, is_token: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each token, and one for each question."""
        x = self.dropout(self.norm(self.encoder(tokens, marks, graphs, is_token)))
        return x, nn.functional.layer_norm((is_token[:, None] @ x)[:, 0], [self.settings.size.width])

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """The loss: the cross-entropy of the gold trees' steps, and smaller shares of the two heads'."""
        device = self.norm.weight.device
        tokens, marks, graphs, places = (
            padded(part, device) for part in zip(*(e.question for e in batch), strict=True)
        )
        is_token = padded([np.ones(len(each.question.tokens), "float32") for each in batch], device)
        x, summary = self.read(tokens, marks.float(), graphs.float() * self.settings.graphs, is_token)

        def head(layer: nn.Module, labels: list[int]) -> Tensor:
            wanted = torch.tensor(labels, device=device)
            return nn.functional.cross_entropy(layer(summary), wanted, reduction="sum") / len(batch)

        loss = 0.3 * head(self.kind, [e.kind for e in batch]) + 0.1 * head(self.outcome, [e.outcome for e in batch])
        trees = {row: each.tree for row, each in enumerate(batch) if each.tree is not None}
        if not trees:
            return loss
        rows = torch.tensor(list(trees), device=device)
        x, places, summary, is_token = (part[rows] for part in (x, places, summary, is_token))
        quantities = x.gather(1, places[..., None].expand(-1, -1, x.shape[2]))
        choices = torch.cat([self.decoder.fixed.expand(len(x), -1, -1), quantities], dim=1)
        gold, steps, flags, allowed, weights = (padded(part, device) for part in zip(*trees.values(), strict=True))
        choices, real = choices[:, : allowed.shape[2]], weights.flatten().nonzero()[:, 0]

        def pad(flat: Tensor) -> Tensor:
            return flat.new_zeros(gold.numel(), flat.shape[1]).index_copy(0, real, flat).unflatten(0, gold.shape)

        def unpad(padded: Tensor) -> Tensor:
            return padded.flatten(0, 1).index_select(0, real)

        read = self.decoder.prepare(x)
        no_later_steps = read.new_full((gold.shape[1], gold.shape[1]), -1e4).triu(1)
        no_padding = ((is_token[:, None, None] - 1) * 1e4).to(read.dtype)
        logits, _ = self.decoder(
            steps,
            flags.float(),
            choices,
            summary,
            read,
            cache=read[:, :, :0],
            biases=(no_later_steps, no_padding),
            pad=pad,
            unpad=unpad,
        )
        each = nn.functional.cross_entropy(unpad(logits.masked_fill(~allowed, -1e4)), unpad(gold), reduction="none")
        return loss + (each * unpad(weights)).sum() / len(batch)
