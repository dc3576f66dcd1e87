"""The whole model: text encoder, graph network, tree decoder, and a head that names the topic."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from mwplib.models import checkpoints
from mwplib.models.graph2tree.decoder import Memory, TreeDecoder
from mwplib.models.graph2tree.encoder import SCRATCH, GraphNetwork, ScratchEncoder, TextEncoder, adjacency
from mwplib.models.graph2tree.graphs import Question
from mwplib.models.graph2tree.symbols import Symbols
from mwplib.problem import Problem


class Example(NamedTuple):
    """A question with its gold tree and topic."""

    question: Question
    tree: np.ndarray
    topic: int


class Graph2Tree(nn.Module):
    """`problems` are the training part, and give the operators, constants and topics that the model can name."""

    def __init__(
        self,
        problems: Sequence[Problem],
        encoder: str,
        layers: int,
        *,
        gnn: bool = True,
        dropout: float = 0.1,
        equal_tokens: bool = False,
    ) -> None:
        super().__init__()
        self.symbols, self.topics = Symbols.of(problems), sorted({problem.topic for problem in problems})
        self.text = ScratchEncoder(layers) if encoder == SCRATCH else TextEncoder(encoder, layers)
        width = self.text.width
        self.before, self.after = nn.LayerNorm(width), nn.LayerNorm(width)
        self.decoder = TreeDecoder(width, self.symbols)
        self.classifier = nn.Linear(width, len(self.topics))
        self.graph = GraphNetwork(width) if gnn else None  # made last, so that both variants start the same elsewhere
        self.dropout, self.equal_tokens, self.in_bfloat16 = dropout, equal_tokens, False

    def precision(self) -> AbstractContextManager[object]:
        """A block in which products have the precision that the model was placed with."""
        return torch.autocast(self.classifier.weight.device.type, torch.bfloat16, enabled=self.in_bfloat16)

    def examples(self, problems: Sequence[Problem]) -> list[Example]:
        """The problems, ready to train on."""
        return [
            Example(self.text.reader.read(p), self.symbols.lay_out(p), self.topics.index(p.topic)) for p in problems
        ]

    def encode(self, questions: Sequence[Question], samples: int = 0) -> Memory:
        """With `samples`, each question comes so many times in a row, each time with its own dropout."""
        x = self.before(self.text(questions))  # (B, L, d)
        if self.graph:
            x = x + self.graph(x, adjacency(questions, x.device, self.equal_tokens))
        x = x.to(torch.bfloat16 if self.in_bfloat16 else torch.float32)
        if samples:
            x, questions = x.repeat_interleave(samples, dim=0), [each for each in questions for _ in range(samples)]
        if self.training or samples:  # the same features of every token are dropped, or the mean would hardly change
            x = x * nn.functional.dropout(x.new_ones(len(x), 1, x.shape[2]), self.dropout)
        tokens = self.after(x).to(x.dtype)

        def below(counts: list[int]) -> Tensor:
            return torch.arange(max(counts), device=x.device) < torch.tensor(counts, device=x.device)[:, None]

        is_token = below([len(question.tokens) for question in questions])
        places = np.zeros((len(questions), max(len(question.places) for question in questions)), int)
        for row, question in enumerate(questions):
            places[row, : len(question.places)] = row * x.shape[1] + question.places
        quantities = nn.functional.embedding(torch.as_tensor(places, device=x.device), tokens.flatten(0, 1))
        choices = torch.cat([self.decoder.fixed.to(x.dtype).expand(len(x), -1, -1), quantities], dim=1)
        is_choice = below([len(self.symbols.fixed) + len(question.places) for question in questions])
        mean = ((is_token / is_token.sum(dim=1, keepdim=True))[:, None].to(x.dtype) @ tokens)[:, 0].float()
        return Memory(tokens, is_token, choices, is_choice, nn.functional.layer_norm(mean, mean.shape[1:]))

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """The loss: the mean cross-entropy of the gold trees' nodes, plus a tenth of that of the topics."""
        with self.precision():
            memory = self.encode([example.question for example in batch])
            nodes = nn.functional.cross_entropy(*self.decoder(memory, [example.tree for example in batch]))
            topics = torch.tensor([example.topic for example in batch], device=nodes.device)
            return nodes + 0.1 * nn.functional.cross_entropy(self.classifier(memory.summary).float(), topics)

    def store(self, path: Path) -> None:
        """Save the weights that training changes."""
        trained = {name: weight for name, weight in self.named_parameters() if weight.requires_grad}
        checkpoints.save(path, {name: weight.numpy(force=True) for name, weight in trained.items()})

    def restore(self, path: Path) -> None:
        """Load what `store` saved, into a model that was made from the same problems and settings."""
        with torch.no_grad():
            for name, weight in checkpoints.load(path).items():
                self.get_parameter(name).copy_(torch.as_tensor(weight))
