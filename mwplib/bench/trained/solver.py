"""A trained solver. Its ONNX graphs give the candidates, and its weights in torch the attention."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from mwplib.bench.trained.inspection import Attention, Inspection
from mwplib.problem import Problem
from mwplib.solver.api import Solver
from mwplib.solver.training import onnx_export
from mwplib.solver.training.model import SolverModel
from mwplib.study.runs import SolverRun


@torch.no_grad()
def _weights(model: SolverModel, solved: Problem) -> np.ndarray:
    """The first decoder layer's attention to the question, as a mean over heads: (steps, tokens)."""
    layer, outputs = model.decoder.layers[0], dict[str, torch.Tensor]()
    with (
        layer.get_submodule("query").register_forward_hook(lambda _, __, out: outputs.update(query=out)),
        layer.get_submodule("pairs").register_forward_hook(lambda _, __, out: outputs.update(pairs=out)),
    ):
        model([model.example(solved)])
    heads = (layer.heads, -1)
    queries, keys = outputs["query"].unflatten(-1, heads), outputs["pairs"][0].chunk(2, dim=-1)[0].unflatten(-1, heads)
    scores = torch.einsum("thd,lhd->htl", queries, keys) * keys.shape[-1] ** -0.5
    return scores.softmax(dim=-1).mean(dim=0).numpy()


def load(run: SolverRun, checkpoint: Path) -> Callable[[str], Inspection]:
    """A function that puts a question to it."""
    solver, model = Solver(checkpoint, with_reader=False), onnx_export.restore(checkpoint).eval()

    def inspect(question: str) -> Inspection:
        attempt = solver.attempt(question)
        problem, ranked = attempt.problem, [(each.tree, each.probability) for each in attempt.ranked]
        if not ranked or attempt.exact:  # the parser attends to nothing
            return Inspection.of(problem, ranked, None)
        solved = replace(problem, expression=ranked[0][0])
        view = model.viewer.view(solved)
        written, tokens = view.shown.gold.to("postfix").split(), model.viewer.reader.spell(view.question.tokens)
        return Inspection.of(problem, ranked, Attention([*written, "[end]"], tokens, _weights(model, solved)))

    return inspect
