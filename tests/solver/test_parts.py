import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mwplib import Problem, parse
from mwplib.solver import ranking
from mwplib.solver.features import lists
from mwplib.solver.history import END, MAX_NODES, History

ARITIES = np.array([0, 2, 1, 0, 0, 0, 0])  # the end, two operators, a constant and three quantities


@given(st.randoms(use_true_random=True), st.floats(0, 1))
def test_the_allowed_choices_always_end_in_one_tree(rng, greed):
    history = History()
    while others := [choice for choice in np.flatnonzero(history.allowed(ARITIES)) if choice != END]:
        history = history.then(others[-1] if rng.random() < greed else rng.choice(others), ARITIES, 4)
    assert (history.depth, history.length, history.allowed(ARITIES)[END]) == (1, MAX_NODES, True)


def test_flags_follow_the_quantities_that_were_used():
    flags = History().then(4, ARITIES, 4).then(3, ARITIES, 4).then(6, ARITIES, 4).flags(7, 4)
    assert [np.flatnonzero(column).tolist() for column in flags.T] == [[5], [6], [], [5], [5]]


def test_lists():
    assert list(lists(Problem.unsolved("Of 9 rows take [1, 2 -3] and then 4 and 5."))) == [range(1, 4), range(4, 6)]


def test_trees_with_one_value_add_up_and_an_unlikely_outcome_counts_against_a_tree():
    problem = Problem.unsolved("3 and 8 and 0")
    trees = {"n1 - n2": 0.4, "n1 + n2": 0.2, "n2 + n1": 0.15, "n2 - n1": 0.2, "n1 / n3": 0.05}
    for expected, order in (None, [-5, 11, 5]), (np.log([0.9, 0.05, 0.05]), [11, 5, -5]):
        weights = {tree: ranking.plausibility(parse(tree), problem.values, expected) for tree in trees}
        scored = [(parse(tree), math.log(trees[tree]) + weight) for tree, weight in weights.items()]
        assert [each.value for each in ranking.candidates(scored, problem)] == order
