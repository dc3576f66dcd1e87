"""A graph-to-tree model's checkpoint. Its symbols come from its training part, so that corpus must be at hand."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from mwplib.bench.trained.inspection import Attention, Inspection
from mwplib.models import torch_loop
from mwplib.models.graph2tree import answering
from mwplib.models.graph2tree.model import Graph2Tree
from mwplib.problem import Problem
from mwplib.study import data
from mwplib.study.runs import Graph2TreeRun


def load(run: Graph2TreeRun, checkpoint: Path) -> Callable[[str], Inspection]:
    """A function that puts a question to it."""
    torch_loop.set_up("cpu", run.seed)
    model = Graph2Tree(data.dataset(run).train, run.encoder, run.layers, gnn=run.gnn, equal_tokens=run.equal_tokens)
    model.restore(checkpoint)

    def inspect(question: str) -> Inspection:
        problem = Problem.unsolved(question, number_words=run.corpus != "arithmetic")
        [answer] = answering.answer(model, [problem], run.beam)
        steps = answering.trace(model, problem, answer.ranked[0][0])
        tokens = [token.lstrip("▁") for token in model.text.reader.spell(model.text.reader.read(problem))]
        attention = Attention([step.chosen for step in steps], tokens, np.array([step.attention for step in steps]))
        return Inspection.of(problem, answer.ranked, attention)

    return inspect
