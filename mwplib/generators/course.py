"""Our corpus of machine-learning course questions, made as Tran et al. 2021 made theirs, and harder tests beside it."""

import random
from collections.abc import Mapping, Sequence
from itertools import islice

from mwplib.corpora import duplicates, splits
from mwplib.generators.families import Family, built_in
from mwplib.problem import Problem

PAPER_FAMILIES = {
    "Basics": ["vector_norm"],
    "Perceptrons": ["classify_point", "mistake_bound", "same_hyperplane", "same_classifier"],
    "Features": ["point_margin", "sigmoid", "nll_loss"],
    "Logistic regression": ["affine_score", "gd_step_theta", "gd_step_loss"],
    "Regression": ["squared_affine", "ridge_mse", "ridge_solve_y"],
    "Neural networks I": ["nn_forward_linear", "dense_weight_count"],
    "Neural networks II": ["nn_relu_chain", "nn_relu_two_hidden"],
    "Convolutional neural networks": [
        *("conv_length", "same_padding", "strided_conv_length", "filter_dot", "filter_dot_relu", "maxpool_length")
    ],
    "Recurrent neural networks": ["rnn_state"],
    "State machines and MDPs": ["state_machine_max"],
    "Reinforcement learning": ["q_update"],
    "Decision trees": ["region_entropy"],
}
TOPICS = tuple(PAPER_FAMILIES)
WORDINGS = 5
RECURRENCES = ("rnn_state", "state_machine_max")  # in both, n is the number of steps


def paper_families() -> list[Family]:
    """The 28 families of the second paper, by topic."""
    return [built_in()[name] for names in PAPER_FAMILIES.values() for name in names]


def _wordings(family: Family) -> list[int]:
    """In a seeded order. The first five make the paper's corpus."""
    return sorted(range(len(family.wordings)), key=lambda index: splits.seeded_rank(0, f"{family.name}/{index}"))


def _ask(
    family: Family, wordings: Sequence[int], sets: int, corpus: str, fixed: Mapping[str, int] | None = None
) -> list[Problem]:
    """As in the paper, each value set is issued in every wording."""
    rng = random.Random(f"{family.name}/{corpus}/{wordings[0]}")
    return [
        family.ask(wording, values, rng, f"{family.name}/{wording}/{number}", corpus)
        for number, values in enumerate(islice(family.value_sets(rng, fixed), sets))
        for wording in wordings
    ]


def corpus(value_sets: int = 100) -> list[Problem]:
    """28 families × 5 wordings × `value_sets`. An id is family/wording/value set, and a group is one wording."""
    return [p for family in paper_families() for p in _ask(family, _wordings(family)[:WORDINGS], value_sets, "course")]


def thinned(problems: Sequence[Problem], value_sets: int) -> list[Problem]:
    """What a corpus with so many value sets a wording would hold of `problems`."""
    return [problem for problem in problems if int(problem.id.rsplit("/", 1)[1]) < value_sets]


def other_wordings(value_sets: int = 100) -> list[Problem]:
    """The same families in the wordings that the corpus does not use, with a tenth of its `value_sets`."""
    sets = max(1, value_sets // 10)
    return [p for family in paper_families() for p in _ask(family, _wordings(family)[WORDINGS:], sets, "course")]


def new_wordings(train: Sequence[Problem], value_sets: int = 100) -> list[Problem]:
    """The other wordings, less any that has a near-duplicate in `train`."""
    asked = other_wordings(value_sets)
    distinct = list({(problem.wording, problem.group): problem for problem in asked}.values())
    leaked = {problem.group for problem in duplicates.leaked(distinct, train)}
    return [problem for problem in asked if problem.group not in leaked]


def longer_recurrences(value_sets: int = 10, beyond: Sequence[int] = (0, 1, 2, 4)) -> list[Problem]:
    """The corpus's own wordings with more steps. The test set `recursion/k` has k more than the longest in training."""
    return [
        problem
        for extra in beyond
        for family in map(built_in().__getitem__, RECURRENCES)
        for longest in [int(family.file.quantities["n"].max or 0)]
        for problem in _ask(
            family, _wordings(family)[:WORDINGS], value_sets, f"recursion/{extra}", {"n": longest + extra}
        )
    ]


def sample(test: Sequence[Problem], seed: int, each: int = 10) -> set[str]:
    """The ids of the 120 questions of Table 5: a seeded ten from each topic."""
    order = sorted(test, key=lambda problem: splits.seeded_rank(seed, f"sample/{problem.id}"))
    return {p.id for topic in TOPICS for p in islice((p for p in order if p.topic == topic), each)}
