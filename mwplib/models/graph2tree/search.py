"""Beam search over many questions at once. Every hypothesis of every question takes one step together."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from mwplib.models.graph2tree.decoder import Memory, NodeLayout, TreeDecoder, pick
from mwplib.models.graph2tree.symbols import Symbols

MAX_NODES = 64
MARGIN = 12.0  # a hypothesis this many nats behind its question's best is dropped: it is 160,000 times less likely


class Found(NamedTuple):
    """A finished tree."""

    choices: list[int]  # in prefix order
    log_probability: float


class Waiting(NamedTuple):
    """An operator whose operands are unfinished. Hypotheses share these, so none is ever copied or changed."""

    operator: int
    state: Tensor
    left: Tensor | None  # the finished left operand
    below: "Waiting | None"


class Hypothesis(NamedTuple):
    """An unfinished tree, for question number `owner`."""

    owner: int
    score: float
    choices: list[int]
    open: int  # goals still to meet; 0 for a finished tree
    stack: Waiting | None


def beam_search(decoder: TreeDecoder, symbols: Symbols, memory: Memory, beam: int) -> list[list[Found]]:
    """For each question up to `beam` whole trees, the likeliest first."""
    arities = symbols.arities(memory.choices.shape[1])
    found: list[list[Found]] = [[] for _ in memory.summary]
    alive, goals = [Hypothesis(owner, 0.0, [], 1, None) for owner in range(len(found))], memory.summary
    for step in range(MAX_NODES):
        layout = NodeLayout(np.array([each.owner for each in alive]), memory)
        states = decoder.attend(goals, layout, memory)
        scores = decoder.logits(states, layout, memory).log_softmax(dim=-1).numpy(force=True)
        scores = scores + np.array([each.score for each in alive])[:, None]
        open_goals = np.array([each.open for each in alive])[:, None] + arities
        scores[open_goals > MAX_NODES - step] = -np.inf  # the tree could not be finished in time
        grown = []
        for parent, choice, score in _best(alive, scores, found, beam):
            owner, _, choices, open, stack = alive[parent]
            if open + arities[choice] > 1:
                grown.append((parent, Hypothesis(owner, score, [*choices, choice], open + arities[choice] - 1, stack)))
            else:
                found[owner].append(Found([*choices, choice], score))
        if not grown:
            break
        parents, hypotheses = zip(*grown, strict=True)
        alive, goals = _next_goals(decoder, memory, arities, list(hypotheses), pick(states, np.array(parents)))
    return [sorted(trees, key=lambda tree: -tree.log_probability)[:beam] for trees in found]


def _best(
    alive: list[Hypothesis], scores: np.ndarray, found: list[list[Found]], beam: int
) -> list[tuple[int, int, float]]:
    """The hypothesis, choice and score of each extension that stays in its beam. Finished trees keep their places."""
    owners = np.array([each.owner for each in alive])
    best = np.full(len(found), -np.inf)
    np.maximum.at(best, owners, scores.max(axis=1))
    parents, choices = np.nonzero(scores >= best[owners, None] - MARGIN)
    order = np.argsort(-scores[parents, choices], kind="stable")
    kept, taken = [], [0] * len(found)
    for parent, choice in zip(parents[order].tolist(), choices[order].tolist(), strict=True):
        owner, score = alive[parent].owner, float(scores[parent, choice])
        ahead = [tree.log_probability for tree in found[owner] if tree.log_probability >= score]
        if taken[owner] + len(ahead) < beam and max(ahead, default=score) - score <= MARGIN:
            taken[owner] += 1
            kept.append((parent, choice, score))
    return kept


def _next_goals(
    decoder: TreeDecoder, memory: Memory, arities: np.ndarray, grown: list[Hypothesis], states: Tensor
) -> tuple[list[Hypothesis], Tensor]:
    """After an operator comes its left operand. After a leaf comes the right operand of the nearest that lacks one."""
    last = np.array([each.choices[-1] for each in grown])
    operators, leaves = np.flatnonzero(arities[last] > 0), np.flatnonzero(arities[last] == 0)
    opened = pick(states, operators)
    alive = [
        grown[index]._replace(stack=Waiting(last[index], state, None, grown[index].stack))
        for index, state in zip(operators, opened, strict=True)
    ]
    goals = [decoder.left(last[operators], opened)]

    owners = np.array([grown[index].owner for index in leaves], int)
    vectors = pick(memory.choices.flatten(0, 1), owners * len(arities) + last[leaves]).float()
    climbing = [(grown[index], grown[index].stack, vector) for index, vector in zip(leaves, vectors, strict=True)]
    turning, nothing = [], vectors.new_zeros(vectors.shape[1])
    while climbing:
        merging = []
        for each, top, subtree in climbing:
            assert top is not None  # a hypothesis that emptied its stack is finished, and was not passed here
            if arities[top.operator] == 2 and top.left is None:
                turning.append((top, subtree))
                alive.append(each._replace(stack=top._replace(left=subtree)))
            else:
                merging.append((each, top, (subtree, nothing) if top.left is None else (top.left, subtree)))
        if not merging:
            break
        operands = (torch.stack([pair[side] for _, _, pair in merging]) for side in (0, 1))
        merged = decoder.merge(np.array([top.operator for _, top, _ in merging]), *operands)
        climbing = [(each, top.below, subtree) for (each, top, _), subtree in zip(merging, merged, strict=True)]
    if turning:
        parents, lefts = torch.stack([top.state for top, _ in turning]), torch.stack([left for _, left in turning])
        goals.append(decoder.right(np.array([top.operator for top, _ in turning]), parents, lefts))
    return alive, torch.cat(goals)
