"""A formula reader with an encoder of its own, as it trains."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from mwplib.problem import Problem
from mwplib.solver.features import Question, Reader
from mwplib.solver.reader.network import GRAPH, TOKENIZER, Settings
from mwplib.solver.reader.numbers import stand_in
from mwplib.solver.training import batches, onnx_export
from mwplib.solver.training.dropout import Dropout
from mwplib.solver.training.encoder import RANDOM, Encoder, pretrained
from mwplib.solver.training.reader.heads import Heads, Labels
from mwplib.solver.training.reader.questions import Labelled, settings_after, settings_for

WORDS = 8300  # of the encoder's 30,522. With more, the two models would not fit in 45 MB


class Example(NamedTuple):
    """A question, with its labels."""

    question: Question
    labels: Labels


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


class ReaderModel(Heads):
    """The heads, on their encoder."""

    def __init__(self, encoder: Encoder, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__(settings)
        self.encoder, self.reader, self.in_bfloat16 = encoder, Reader(tokenizer, stand_in), False
        self.norm, self.dropout = nn.LayerNorm(settings.size.width), Dropout()

    def example(self, labelled: Labelled) -> Example:
        """The encoder's input, and the labels."""
        question = self.reader.read(labelled.problem)
        return Example(question, self.labels(labelled, question.places))

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """The loss: the sum of the heads' cross-entropies, for a question."""
        given = batches.inputs([each.question for each in batch], self.norm.weight.device)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.in_bfloat16):
            x = self.dropout(self.norm(self.encoder(*given)))
        return self.loss(x, given.is_token, [each.labels for each in batch]) / len(batch)


def untrained(name: str, questions: Sequence[Labelled]) -> ReaderModel:
    """`name` is the pretrained encoder's, whose vocabulary is cut down to serve the training `questions`."""
    encoder, tokenizer = pretrained(name)
    if name != RANDOM:
        tokenizer = pruned(encoder, tokenizer, {question.problem.text for question in questions})
    return ReaderModel(encoder, tokenizer, settings_for(encoder.size))


def restore(folder: Path, practice: Sequence[Labelled] = ()) -> ReaderModel:
    """The reader that was exported to `folder`, ready to train further. The words of `practice` become familiar."""
    settings = settings_after(Settings.read(folder), practice)
    model = ReaderModel(Encoder(settings.size), Tokenizer.from_file(str(folder / TOKENIZER)), settings)
    layers = model.exported_layers()
    layers.load_state_dict(onnx_export.stored_weights([folder / GRAPH], layers.state_dict()))
    return model


def _for_one(model: ReaderModel, tokens: Tensor, marks: Tensor, graphs: Tensor, places: Tensor) -> tuple[Tensor, ...]:
    is_token = torch.ones_like(tokens[None]).float()
    x = model.norm(model.encoder(tokens[None], marks[None], graphs[None], is_token))
    return tuple(each[0] for each in model.logits(x, is_token, places[None]))


def export(model: ReaderModel, folder: Path) -> None:
    """Write the reader's files into a solver's folder."""
    heads = model.cpu().merged()
    tokens, marks, graphs, places = map(torch.as_tensor, model.reader.read(Problem.unsolved("Add 3 to 4.")))
    inputs = {"tokens": tokens, "marks": marks.float(), "graphs": graphs.float(), "places": places}
    axes = {"tokens": [0], "marks": [0], "graphs": [0, 1], "places": [0]}
    onnx_export.write_graph(onnx_export.exportable(model, heads), _for_one, inputs, axes, folder / GRAPH)
    model.reader.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    model.settings.write(folder)
