"""A GRU sequence-to-sequence model with attention: the worked example of a model in one file.

It reads a problem's words and tags, and writes its expression in prefix. It uses nothing of mwplib but its public API.
Shapes: B problems, L words, T tokens of an expression, d the hidden size.
"""

import re
from collections import Counter

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

import mwplib

PAD, UNKNOWN, START, END = range(4)
MAX_TOKENS = 30  # of an expression


def words(problem: mwplib.Problem) -> list[str]:
    """The problem's words, tags and signs."""
    return [*re.findall(r"<n\d+>|\w+|\S", problem.tagged.lower()), "<end>"]


class Network(nn.Module):
    """A bidirectional encoder, and a decoder that attends to it."""

    def __init__(self, source_size: int, target_size: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.source, self.target = nn.Embedding(source_size, hidden), nn.Embedding(target_size, hidden)
        self.encoder = nn.GRU(hidden, hidden, batch_first=True, bidirectional=True)
        self.decoder = nn.GRU(hidden, hidden, batch_first=True)
        self.output, self.dropout = nn.Linear(2 * hidden, target_size), nn.Dropout(dropout)

    def encode(self, source: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each word, (B, L, d), and the decoder's first state, (1, B, d)."""
        lengths = (source != PAD).sum(dim=1)
        packed = pack_padded_sequence(self.dropout(self.source(source)), lengths, True, enforce_sorted=False)
        states, last = self.encoder(packed)
        forwards, backwards = pad_packed_sequence(states, batch_first=True)[0].chunk(2, dim=-1)
        return forwards + backwards, last.sum(dim=0, keepdim=True)

    def decode(self, previous: Tensor, state: Tensor, memory: Tensor, source: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the token after each of `previous`, (B, T, tokens), and the new state."""
        queries, state = self.decoder(self.dropout(self.target(previous)), state)
        context = nn.functional.scaled_dot_product_attention(queries, memory, memory, (source != PAD)[:, None])
        return self.output(self.dropout(torch.cat([queries, context], dim=-1))), state


class GRU:
    """The class that a profile names. Its arguments are the profile's `options`."""

    def __init__(self, hidden: int = 128, epochs: int = 30, dropout: float = 0.3, learning_rate: float = 3e-3) -> None:
        self.hidden, self.epochs, self.dropout, self.learning_rate = hidden, epochs, dropout, learning_rate

    def _source(self, problems: list[mwplib.Problem]) -> Tensor:
        rows = [torch.tensor([self.words.get(word, UNKNOWN) for word in words(each)]) for each in problems]
        return pad_sequence(rows, batch_first=True, padding_value=PAD)

    def _target(self, problems: list[mwplib.Problem]) -> Tensor:
        rows = [[START, *map(self.tokens.index, each.gold.to("prefix").split()), END] for each in problems]
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PAD)

    def fit(self, problems: list[mwplib.Problem], seed: int) -> None:
        """Minimise the cross-entropy of each token, given the true tokens before it."""
        torch.manual_seed(seed)
        counts = Counter(word for problem in problems for word in words(problem))
        common = sorted(word for word, count in counts.items() if count > 1)  # the others teach it UNKNOWN
        self.words = {word: index for index, word in enumerate(common, END + 1)}
        self.tokens = [
            "",
            "",
            "",
            "",
            *sorted({token for each in problems for token in each.gold.to("prefix").split()}),
        ]
        self.network = Network(END + 1 + len(self.words), len(self.tokens), self.hidden, self.dropout)
        optimizer = torch.optim.Adam(self.network.parameters(), self.learning_rate)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, self.epochs)
        for _ in range(self.epochs):
            for indices in torch.randperm(len(problems)).split(32):
                batch = [problems[index] for index in indices]
                source, target = self._source(batch), self._target(batch)
                memory, state = self.network.encode(source)
                logits, _ = self.network.decode(target[:, :-1], state, memory, source)
                loss = nn.functional.cross_entropy(logits.transpose(1, 2), target[:, 1:], ignore_index=PAD)
                optimizer.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
                optimizer.step()
            schedule.step()

    @torch.no_grad()
    def predict(self, problems: list[mwplib.Problem]) -> list[mwplib.Expression | None]:
        """Write the likeliest token at each step."""
        self.network.eval()
        source = self._source(problems)
        memory, state = self.network.encode(source)
        written = torch.full((len(problems), 1), START)
        for _ in range(MAX_TOKENS):
            logits, state = self.network.decode(written[:, -1:], state, memory, source)
            written = torch.cat([written, logits.argmax(dim=-1)], dim=1)
        return [self._expression([*row[1:], END]) for row in written.tolist()]

    def _expression(self, tokens: list[int]) -> mwplib.Expression | None:
        try:
            return mwplib.parse(" ".join(self.tokens[token] for token in tokens[: tokens.index(END)]), "prefix")
        except mwplib.ExpressionError:
            return None
