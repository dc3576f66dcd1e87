"""From torch to a solver's folder of int8 ONNX graphs, and back."""

import copy
import logging
import tempfile
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from mwplib.problem import Problem
from mwplib.solver.history import FLAGS
from mwplib.solver.network import PARTS, TOKENIZER, Settings
from mwplib.solver.reader import network as reader
from mwplib.solver.training.decoder import LAYERS
from mwplib.solver.training.encoder import Encoder
from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.reader.heads import Heads

Model = TypeVar("Model", bound=nn.Module)


class Product(nn.Module):
    """A linear layer with its matrix transposed beforehand. The exporter then keeps its name, which `restore` needs."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.matrix, self.bias, self.in_features = (
            nn.Parameter(linear.weight.T.clone()),
            linear.bias,
            linear.in_features,
        )

    def forward(self, x: Tensor) -> Tensor:
        return x @ self.matrix if self.bias is None else x @ self.matrix + self.bias


class Part(nn.Module):
    """One function of the model, for one question."""

    def __init__(self, model: nn.Module, function: Callable[..., tuple[Tensor, ...]]) -> None:
        super().__init__()
        self.model, self.function = model, function

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.function(self.model, *inputs)


def _encode(model: SolverModel, tokens: Tensor, marks: Tensor, graphs: Tensor) -> tuple[Tensor, ...]:
    x, summary = model.read(tokens[None], marks[None], graphs[None], torch.ones_like(tokens[None]).float())
    heads = [head(summary)[0].log_softmax(dim=-1) for head in (model.kind, model.outcome)]
    return x[0], model.decoder.fixed.clone(), summary, model.decoder.prepare(x)[:, 0], *heads


def _step(
    model: SolverModel, step: Tensor, flags: Tensor, cache: Tensor, choices: Tensor, summary: Tensor, read: Tensor
) -> tuple[Tensor, ...]:
    inputs = step[None, None], flags[None, None], choices[None], summary, read[:, None], cache[:, None]
    logits, cache = model.decoder(*inputs, (None, None))
    return logits[0, 0], cache[:, 0]


def exportable(model: Model, instead: Mapping[str, nn.Module] | None = None) -> Model:
    """A copy on the CPU, with each linear layer as a `Product`. `instead` replaces some of its parts first."""
    model = copy.copy(model)
    model._modules = copy.deepcopy(model._modules | dict(instead or {}))
    for module in list(model.cpu().eval().modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear):
                setattr(module, name, Product(child))
    return model


def write_graph(
    model: nn.Module,
    function: Callable[..., tuple[Tensor, ...]],
    inputs: Mapping[str, Tensor],
    axes: dict[str, list[int]],
    path: Path,
) -> None:
    """Export `function(model, *inputs)` with int8 weights. `axes` names the dimensions that vary."""
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        draft = Path(scratch) / path.name
        torch.onnx.export(
            Part(model, function).eval(),
            tuple(inputs.values()),
            draft,
            input_names=list(inputs),
            dynamic_axes=axes,
            do_constant_folding=False,
            dynamo=False,
        )
        # Seven bits a weight: with eight, sums overflow on processors without VNNI.
        options = {"per_channel": True, "reduce_range": True, "weight_type": QuantType.QInt8}
        quantize_dynamic(draft, path, ["MatMul", "Gather"], **options)
    logging.disable(logging.NOTSET)


def _read(heads: Heads, x: Tensor, places: Tensor) -> tuple[Tensor, ...]:
    return tuple(each[0] for each in heads.logits(x[None], torch.ones_like(x[None, :, 0]), places[None]))


def _export_heads(heads: Heads, folder: Path) -> None:
    inputs = {"x": torch.zeros(5, heads.settings.size.width), "places": torch.tensor([1, 3])}
    plain = exportable(heads, heads.cpu().merged())
    write_graph(plain, _read, inputs, {"x": [0], "places": [0]}, folder / reader.GRAPH)
    heads.settings.write(folder)


def export(model: SolverModel, folder: Path) -> None:
    """Writes into `folder`, which exists."""
    if model.formulas:
        _export_heads(model.formulas, folder)
    model = exportable(model)
    question, width = model.viewer.view(Problem.unsolved("Add 3 to 4.")).question, model.settings.size.width
    tokens, marks, graphs = map(torch.as_tensor, question[:3])
    rows, pairs = torch.zeros(5, width), torch.zeros(LAYERS, 3, 2 * width)
    parts: dict[str, tuple[Callable[..., tuple[Tensor, ...]], dict[str, Tensor], dict[str, list[int]]]] = {
        "encode": (
            _encode,
            {"tokens": tokens, "marks": marks.float(), "graphs": graphs.float()},
            {"tokens": [0], "marks": [0], "graphs": [0, 1]},
        ),
        "step": (
            _step,
            {"step": torch.zeros(3, dtype=torch.long), "flags": torch.zeros(5, len(FLAGS))}
            | {"cache": pairs[:, :2], "choices": rows, "summary": rows[:1], "read": pairs},
            {"flags": [0], "cache": [1], "choices": [0], "read": [1]},
        ),
    }
    for name, (function, inputs, axes) in parts.items():
        write_graph(model, function, inputs, axes, folder / f"{name}.onnx")
    model.viewer.reader.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    model.settings.write(folder)


def stored_weights(paths: Iterable[Path], names: Iterable[str]) -> dict[str, Tensor]:
    """The weights of exported graphs as floats again, by the `names` that they had in the model."""
    stored: dict[str, Any] = {}
    for path in paths:
        graph = onnx.load(path).graph
        stored |= {each.name.removeprefix("model."): onnx.numpy_helper.to_array(each) for each in graph.initializer}
        aliases = [node for node in graph.node if node.op_type == "Identity" and node.input[0].startswith("model.")]
        for node in aliases:  # the exporter keeps equal weights once
            stored[node.output[0].removeprefix("model.")] = stored.get(node.input[0].removeprefix("model."))

    def weight(name: str) -> np.ndarray:
        if f"{name}_quantized" in stored:
            return (stored[f"{name}_quantized"].astype(int) - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]
        return stored[name] if name in stored else weight(name.removesuffix("weight") + "matrix").T

    return {name: torch.tensor(weight(name)) for name in names}


def restore(folder: Path, constants: Sequence[Fraction] = ()) -> SolverModel:
    """The model whose weights are the exported ones, ready to be trained further. It gains the `constants`."""
    settings = Settings.read(folder)
    settings = settings.model_copy(update={"constants": [*settings.constants, *map(str, constants)]})
    model = SolverModel(Encoder(settings.size), Tokenizer.from_file(str(folder / TOKENIZER)), settings)
    state = stored_weights([folder / f"{part}.onnx" for part in PARTS], model.state_dict())
    known = state["decoder.fixed"]
    state["decoder.fixed"] = torch.cat([known, model.decoder.fixed.data[len(known) :]])
    model.load_state_dict(state)
    if settings.format > 1 and (folder / reader.SETTINGS).exists():
        model.formulas = Heads(reader.Settings.read(folder))
        layers = model.formulas.exported_layers()
        layers.load_state_dict(stored_weights([folder / reader.GRAPH], layers.state_dict()))
    return model
