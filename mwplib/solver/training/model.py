"""The encoder, the tree decoder with its two heads, and perhaps a formula reader's heads."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from mwplib.expression import OPERATORS, Expression
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver import history
from mwplib.solver.features import Question
from mwplib.solver.network import Settings
from mwplib.solver.ranking import OUTCOMES, outcome
from mwplib.solver.training import mixture
from mwplib.solver.training.batches import inputs, padded
from mwplib.solver.training.decoder import Decoder
from mwplib.solver.training.dropout import Dropout
from mwplib.solver.training.encoder import Encoder, pretrained
from mwplib.solver.training.mixture.augmentation import canonical
from mwplib.solver.training.reader.heads import Heads, Labels
from mwplib.solver.training.reader.mixture import as_story
from mwplib.solver.training.reader.questions import Labelled, settings_for
from mwplib.solver.view import View, Viewer

UNKNOWN = -100  # the label that cross-entropy passes over
READING = 0.5  # the weight of the formula reader's loss, beside the tree decoder's


class Steps(NamedTuple):
    """A gold tree in postfix: T steps, C choices."""

    right: np.ndarray  # (T, C): the gold choice, and each quantity that equals it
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
    reading: Labels | None  # None if the model has no formula reader


def _postfix(tree: Expression) -> list[str | Fraction]:
    return [*(head for operand in tree.operands for head in _postfix(operand)), tree.head]


class SolverModel(nn.Module):
    """The whole solver, as it trains."""

    def __init__(self, encoder: Encoder, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__()
        self.encoder, self.viewer, self.settings = encoder, Viewer(tokenizer, settings.format), settings
        self.fixed = settings.fixed
        self.in_bfloat16, width = False, settings.size.width
        self.norm, self.dropout = nn.LayerNorm(width), Dropout()
        self.decoder = Decoder(settings.size, len(self.fixed))
        self.kind, self.outcome = nn.Linear(width, len(settings.kinds)), nn.Linear(width, len(OUTCOMES))
        self.formulas: Heads | None = None

    @classmethod
    def untrained(cls, encoder: str, graphs: bool = True, offers: bool = False, reader: bool = False) -> "SolverModel":
        """A new decoder and heads, on the pretrained `encoder`. With a `reader`, the decoder learns no formula."""
        start, tokenizer = pretrained(encoder)
        settings = Settings(
            format=2 if offers else 1,
            size=start.size,
            operators=list(OPERATORS),
            constants=list(map(str, mixture.CONSTANTS + mixture.SCHOOL_CONSTANTS * offers)),
            kinds=mixture.kinds(families=not reader),
            graphs=graphs,
        )
        model = cls(start, tokenizer, settings)
        if reader:
            model.formulas = Heads(settings_for(start.size))
        return model

    def example(self, lesson: Problem | Labelled) -> Example:
        """A problem is for the tree decoder, and its `topic` names its kind if that is known."""
        if isinstance(lesson, Labelled):
            view = self.viewer.view(Problem.unsolved(lesson.problem.text), lesson.problem)
            return Example(view.question, None, UNKNOWN, UNKNOWN, self._reading(lesson, view))
        view, kinds = self.viewer.view(lesson), list(self.settings.kinds)
        kind = kinds.index(lesson.topic) if lesson.topic in kinds else UNKNOWN
        reading = self._reading(as_story(lesson), view)
        if lesson.expression is None:
            return Example(view.question, None, kind, UNKNOWN, reading)
        return Example(view.question, self._steps(view), kind, outcome(lesson.gold, lesson.values), reading)

    def _reading(self, labelled: Labelled, view: View) -> Labels | None:
        return self.formulas.labels(labelled, view.slot_places) if self.formulas else None

    def _steps(self, view: View) -> Steps | None:
        """None if the tree needs a constant that the decoder lacks, or is too long."""
        problem = view.shown
        heads = [*self.fixed, *problem.values]
        nodes = _postfix(canonical(problem.gold) if problem.topic == ARITHMETIC else problem.gold)
        if len(nodes) > history.MAX_NODES or not {*nodes} <= {*heads}:
            return None
        gold, arities = [*map(heads.index, nodes), history.END], self.settings.arities(len(heads))
        before = history.along(gold, arities, len(self.fixed))
        # A story's label is an equation in numbers, and does not say which of two equal ones it means.
        own = [each for each in problem.quantities if each.name not in view.offers and problem.topic == ARITHMETIC]
        by_value: dict[str | Fraction, str] = {each.name: f"quantity of {each.value}" for each in own}
        meanings = [by_value.get(head, head) for head in heads]
        return Steps(
            np.array([[meaning == meanings[choice] for meaning in meanings] for choice in gold]),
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
        """The loss: the cross-entropy of the gold trees' steps, and smaller shares of the heads'."""
        device = self.norm.weight.device
        tokens, marks, graphs, is_token = inputs([each.question for each in batch], device)
        places = padded([each.question.places for each in batch], device)
        # The encoder alone is in bfloat16. Each new shape costs a compilation there, and the others' shapes vary more.
        with torch.autocast("cpu", torch.bfloat16, enabled=self.in_bfloat16):
            x, summary = self.read(tokens, marks, graphs * self.settings.graphs, is_token)
            read = self.decoder.prepare(x)
        summary, read = summary.float(), read.float()

        def head(layer: nn.Module, labels: list[int]) -> Tensor:
            wanted = torch.tensor(labels, device=device)
            return nn.functional.cross_entropy(layer(summary), wanted, reduction="sum") / len(batch)

        loss = 0.3 * head(self.kind, [e.kind for e in batch]) + 0.1 * head(self.outcome, [e.outcome for e in batch])
        if self.formulas:
            readings = [each.reading for each in batch if each.reading]
            loss = loss + READING * self.formulas.loss(x, is_token, readings) / len(batch)
        trees = {row: each.tree for row, each in enumerate(batch) if each.tree is not None}
        if not trees:
            return loss
        rows = torch.tensor(list(trees), device=device)
        x, places, summary, is_token = (part[rows] for part in (x, places, summary, is_token))
        quantities = x.gather(1, places[..., None].expand(-1, -1, x.shape[2]))
        choices = torch.cat([self.decoder.fixed.expand(len(x), -1, -1), quantities], dim=1)
        right, steps, flags, allowed, weights = (padded(part, device) for part in zip(*trees.values(), strict=True))
        choices, real = choices[:, : allowed.shape[2]], weights.flatten().nonzero()[:, 0]

        def pad(flat: Tensor) -> Tensor:
            return flat.new_zeros(weights.numel(), flat.shape[1]).index_copy(0, real, flat).unflatten(0, weights.shape)

        def unpad(padded: Tensor) -> Tensor:
            return padded.flatten(0, 1).index_select(0, real)

        read = read.index_select(1, rows)
        no_later_steps = read.new_full((weights.shape[1], weights.shape[1]), -1e4).triu(1)
        no_padding = (is_token[:, None, None] - 1) * 1e4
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
        chances = unpad(logits.masked_fill(~allowed, -1e4)).log_softmax(dim=-1)
        each = -chances.masked_fill(~unpad(right), -1e4).logsumexp(dim=-1)
        return loss + (each * unpad(weights)).sum() / len(batch)
