"""Putting questions to a trained model: ranked trees, dropout samples, and a trace of the decoding."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

import numpy as np
import torch

from mwplib.expression import Expression
from mwplib.models.graph2tree.decoder import NodeLayout
from mwplib.models.graph2tree.graphs import Question
from mwplib.models.graph2tree.model import Graph2Tree
from mwplib.models.graph2tree.search import beam_search
from mwplib.problem import Problem


class Answer(NamedTuple):
    """What the model says of one question."""

    ranked: list[tuple[Expression, float]]  # trees with their probabilities, the likeliest first
    topic: str


def _batches(model: Graph2Tree, problems: Sequence[Problem], size: int) -> Iterator[tuple[list[int], list[Question]]]:
    questions = [model.text.reader.read(problem) for problem in problems]
    order = sorted(range(len(questions)), key=lambda index: len(questions[index].tokens))
    model.eval()
    for start in range(0, len(order), size):
        yield order[start : start + size], [questions[index] for index in order[start : start + size]]


@torch.no_grad()
def answer(model: Graph2Tree, problems: Sequence[Problem], beam: int = 5, batch_size: int = 128) -> list[Answer]:
    """The `beam` likeliest trees and the topic of each problem."""
    answers = {}
    with model.precision():
        for indices, questions in _batches(model, problems, batch_size):
            memory = model.encode(questions)
            topics = model.classifier(memory.summary).argmax(dim=-1).tolist()
            beams = beam_search(model.decoder, model.symbols, memory, beam)
            for index, trees, topic in zip(indices, beams, topics, strict=True):
                ranked = [(model.symbols.build(choices, problems[index]), exp(score)) for choices, score in trees]
                answers[index] = Answer(ranked, model.topics[topic])
    return [answers[index] for index in range(len(problems))]


@torch.no_grad()
def sample(model: Graph2Tree, problems: Sequence[Problem], samples: int = 100) -> list[list[tuple[Expression, float]]]:
    """The paper's ranking: decode each question many times with dropout left on, and give each tree's share."""
    shares = {}
    with model.precision():
        for indices, questions in _batches(model, problems, max(1, 400 // samples)):
            trees = iter(beam_search(model.decoder, model.symbols, model.encode(questions, samples), 1))
            for index in indices:
                votes = Counter(tuple(next(trees)[0].choices) for _ in range(samples)).most_common()
                shares[index] = [(model.symbols.build(tree, problems[index]), count / samples) for tree, count in votes]
    return [shares[index] for index in range(len(problems))]


class Step(NamedTuple):
    """What the decoder computes at one node."""

    depth: int
    probabilities: dict[str, float]  # of each choice
    chosen: str
    attention: np.ndarray  # over the tokens


@torch.no_grad()
def trace(model: Graph2Tree, problem: Problem, tree: Expression) -> list[Step]:
    """What the decoder computes at each node on its way to `tree`. This is the decoder as a plain recursion."""
    decoder, heads = model.eval().decoder, model.symbols.heads(problem)
    steps: list[Step] = []

    def visit(node: Expression, goal: torch.Tensor, depth: int) -> torch.Tensor:
        state, choice = decoder.attend(goal, layout, memory), np.array([heads.index(node.head)])
        probabilities = decoder.logits(state, layout, memory)[0].softmax(dim=-1).tolist()
        attention = decoder.attention_weights(goal, layout, memory)[0, 0].float().numpy(force=True)
        steps.append(Step(depth, dict(zip(map(str, heads), probabilities, strict=True)), str(node.head), attention))
        if not node.operands:
            return memory.choices[0, choice].float()
        left = visit(node.operands[0], decoder.left(choice, state), depth + 1)
        unary = len(node.operands) == 1
        right = (
            torch.zeros_like(left) if unary else visit(node.operands[1], decoder.right(choice, state, left), depth + 1)
        )
        return decoder.merge(choice, left, right)

    with model.precision():
        memory = model.encode([model.text.reader.read(problem)])
        layout = NodeLayout(np.array([0]), memory)
        visit(tree, memory.summary, 0)
    return steps
