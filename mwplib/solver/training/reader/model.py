"""The formula reader as it trains: the solver's encoder, and heads for the formula, the switches and the numbers.

Shapes: B questions, L tokens, N numbers, d the width.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from mwplib.problem import Problem
from mwplib.solver.features import Question, Reader
from mwplib.solver.reader.network import GRAPH, TOKENIZER, UNSAID, Network, Settings
from mwplib.solver.reader.numbers import stand_in, words_of
from mwplib.solver.reader.slots import NEGATED
from mwplib.solver.training import onnx_export
from mwplib.solver.training.encoder import RANDOM, Encoder, pretrained
from mwplib.solver.training.model import padded
from mwplib.solver.training.reader.questions import Labelled, familiar_words, writers

WORDS = 8300  # of the encoder's 30,522. With more, the two models would not fit in 45 MB
SMOOTHING = 0.03


class Example(NamedTuple):
    """A question, with its labels as places among the outputs."""

    question: Question
    kind: int
    roles: list[int]  # its family's, or none
    gold_roles: list[int]  # for each number, a place in `roles`
    negated: list[bool]  # for each number
    switches: list[tuple[list[int], int]]  # each switch's options, and the place of the right one among them
    percent: bool


def pruned(encoder: Encoder, tokenizer: Tokenizer, texts: Iterable[str]) -> Tokenizer:
    """Keep the tokens of `texts`, and then BERT's commonest. Any other word is spelt from shorter pieces."""
    reader, content = Reader(tokenizer), json.loads(tokenizer.to_str())
    seen = Counter(token for text in texts for token in reader.read(Problem.unsolved(text, False)).tokens.tolist())
    vocabulary: dict[str, int] = content["model"]["vocab"]
    special = {each["id"] for each in content["added_tokens"]}

    def need(token: str) -> tuple[bool, bool, bool, int]:
        letters, id = token.removeprefix("##"), vocabulary[token]
        is_basic = id in special or (len(letters) == 1 and letters.isascii()) or token in ("35", "250")
        is_spare = token.startswith("[unused") or not letters.isascii() or letters.isdecimal()
        return not is_basic, id not in seen, is_spare, id

    kept = sorted(sorted(vocabulary, key=need)[:WORDS], key=vocabulary.__getitem__)
    ids = {token: id for id, token in enumerate(kept)}
    encoder.words = nn.Embedding.from_pretrained(encoder.words.weight[[vocabulary[token] for token in kept]])
    encoder.size = encoder.size.model_copy(update={"vocabulary": len(kept)})
    content["model"]["vocab"] = ids
    for each in content["added_tokens"]:
        each["id"] = ids[each["content"]]
    for token, each in content["post_processor"]["special_tokens"].items():
        each["ids"] = [ids[token]]
    return Tokenizer.from_str(json.dumps(content))


class SharedHead(nn.Module):
    """A linear layer in which outputs of one name, such as `stride`, share part of their weights."""

    def __init__(self, width: int, names: Sequence[str]) -> None:
        super().__init__()
        distinct = {name: place for place, name in enumerate(dict.fromkeys(names))}
        self.register_buffer("places", torch.tensor([distinct[name] for name in names]))
        self.shared = nn.Parameter(0.02 * torch.randn(len(distinct), width))
        self.own = nn.Linear(width, len(names))
        self.own.weight.data *= 0.1

    def forward(self, x: Tensor) -> Tensor:
        return self.own(x) + (x @ self.shared.T).index_select(-1, self.get_buffer("places"))

    def merged(self) -> nn.Linear:
        """One plain layer that computes the same."""
        layer = nn.Linear(self.own.in_features, self.own.out_features)
        layer.weight.data, layer.bias = (self.own.weight + self.shared[self.get_buffer("places")]).data, self.own.bias
        return layer


class ReaderModel(nn.Module):
    """The encoder and its heads."""

    def __init__(self, encoder: Encoder, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__()
        self.encoder, self.reader, self.settings = encoder, Reader(tokenizer, stand_in), settings
        self.in_bfloat16, width = False, self.encoder.size.width
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(0.1)
        self.attend = nn.Linear(width, 2)  # which tokens name the formula, and which set its switches
        self.kind, self.percent = nn.Linear(width, len(self.settings.kinds)), nn.Linear(width, 1)
        self.negated = nn.Linear(width, 1)
        self.role = SharedHead(width, [role for _, role in self.settings.roles])
        self.option = SharedHead(width, [option for *_, option in self.settings.options])

    def example(self, labelled: Labelled) -> Example:
        """The encoder's input, and the labels."""
        settings, name = self.settings, labelled.kind
        question, kind = self.reader.read(labelled.problem), settings.kinds.index(name)
        if not (form := settings.forms.get(name)):
            return Example(question, kind, [], [], [], [], False)
        switches = []
        for switch, options in form.switches.items():
            names = [UNSAID, *options]
            places = [settings.options[name, switch, option] for option in names]
            switches.append((places, names.index(labelled.options[switch] or UNSAID)))
        roles = [settings.roles[name, role] for role in form.roles]
        gold = [form.roles.index(role.removeprefix(NEGATED)) for role in labelled.roles]
        negated = [role.startswith(NEGATED) for role in labelled.roles]
        return Example(question, kind, roles, gold, negated, switches, labelled.percent)

    def logits(
        self, tokens: Tensor, marks: Tensor, graphs: Tensor, is_token: Tensor, places: Tensor
    ) -> tuple[Tensor, ...]:
        """Of the kinds (B, kinds), roles (B, N, roles), negation (B, N, 1), options (B, options) and percent (B, 1)."""
        x = self.dropout(self.norm(self.encoder(tokens, marks, graphs, is_token)))
        weights = (self.attend(x).transpose(1, 2) + (is_token[:, None] - 1) * 1e4).softmax(dim=-1)  # (B, 2, L)
        naming, setting = nn.functional.layer_norm(weights @ x, [self.encoder.size.width]).unbind(1)
        numbers = x.gather(1, places[..., None].expand(-1, -1, self.encoder.size.width))
        return self.kind(naming), self.role(numbers), self.negated(numbers), self.option(setting), self.percent(setting)

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """The loss: the sum of the heads' cross-entropies, for a question."""
        device = self.norm.weight.device
        tokens, marks, graphs, places = (
            padded(part, device) for part in zip(*(e.question for e in batch), strict=True)
        )
        is_token = padded([np.ones(len(each.question.tokens), "float32") for each in batch], device)
        kinds, roles, negated, options, percent = (
            each.float() for each in self.logits(tokens, marks.float(), graphs.float(), is_token, places)
        )

        def labels(values: object) -> Tensor:
            return torch.tensor(values, device=device)

        loss = cross_entropy(kinds, labels([each.kind for each in batch]), reduction="sum", label_smoothing=SMOOTHING)
        wanted = labels([float(each.percent) for each in batch])
        loss = loss + binary_cross_entropy_with_logits(percent[:, 0], wanted, reduction="sum")
        signs = padded([np.array(each.negated, "float32") for each in batch], device)
        labelled = padded([np.ones(len(each.negated), "float32") for each in batch], device)
        loss = loss + binary_cross_entropy_with_logits(
            negated[:, : signs.shape[1], 0], signs, labelled, reduction="sum"
        )
        for each, its_roles, its_options in zip(batch, roles.unbind(), options.unbind(), strict=True):
            if count := len(each.gold_roles):  # a long list weighs more than a short one, but not in proportion
                loss = loss + count**0.5 * cross_entropy(its_roles[:count, each.roles], labels(each.gold_roles))
            for columns, gold in each.switches:
                loss = loss + cross_entropy(its_options[columns], labels(gold))
        return loss / len(batch)


def untrained(name: str, questions: Sequence[Labelled]) -> ReaderModel:
    """`name` is the pretrained encoder's, whose vocabulary is cut down to serve the training `questions`."""
    encoder, tokenizer = pretrained(name)
    if name != RANDOM:
        tokenizer = pruned(encoder, tokenizer, {question.problem.text for question in questions})
    forms = {name: writer.form for name, writer in writers().items()}
    settings = Settings(format=1, size=encoder.size, forms=forms, familiar=" ".join(sorted(familiar_words())))
    return ReaderModel(encoder, tokenizer, settings)


def restore(folder: Path, practice: Sequence[Labelled] = ()) -> ReaderModel:
    """The reader that was exported to `folder`, ready to train further. The words of `practice` become familiar."""
    exported = Network(folder)
    words = words_of(" ".join(each.problem.text for each in practice if each.is_answerable))
    familiar = " ".join(sorted(words | exported.settings.familiar_words))
    settings = Settings(format=1, size=exported.settings.size, forms=exported.settings.forms, familiar=familiar)
    model = ReaderModel(Encoder(settings.size), exported.reader.tokenizer, settings)
    heads = {"role": model.role, "option": model.option}
    plain = nn.ModuleDict(dict(model.named_children()) | {name: head.own for name, head in heads.items()})
    plain.load_state_dict(onnx_export.stored_weights([folder / GRAPH], plain.state_dict()))
    for head in heads.values():
        head.shared.data.zero_()  # the exported layer holds the sum of both parts
    return model


def _for_one(model: ReaderModel, tokens: Tensor, marks: Tensor, graphs: Tensor, places: Tensor) -> tuple[Tensor, ...]:
    is_token = torch.ones_like(tokens[None]).float()
    return tuple(each[0] for each in model.logits(tokens[None], marks[None], graphs[None], is_token, places[None]))


def export(model: ReaderModel, folder: Path) -> None:
    """Write the reader's files into a solver's folder."""
    heads = {name: head.merged() for name, head in model.cpu().named_children() if isinstance(head, SharedHead)}
    tokens, marks, graphs, places = map(torch.as_tensor, model.reader.read(Problem.unsolved("Add 3 to 4.")))
    inputs = {"tokens": tokens, "marks": marks.float(), "graphs": graphs.float(), "places": places}
    axes = {"tokens": [0], "marks": [0], "graphs": [0, 1], "places": [0]}
    onnx_export.write_graph(onnx_export.exportable(model, heads), _for_one, inputs, axes, folder / GRAPH)
    model.reader.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    model.settings.write(folder)
