import math
import sys

import numpy as np
import pytest
import torch

from mwplib import Problem
from mwplib.generators import toy_stories
from mwplib.generators.families import built_in
from mwplib.models import language_model, torch_loop
from mwplib.models.graph2tree import answering, training
from mwplib.models.graph2tree.model import Graph2Tree

PROBLEMS = [*toy_stories.generate(6), *built_in()["vector_norm"].questions(3), *built_in()["sigmoid"].questions(3)]


def untrained(**options):
    torch_loop.set_up("cpu", 0)
    return Graph2Tree(PROBLEMS, "random", 1, **options).eval()


@pytest.fixture(scope="module")
def model():
    model = untrained()
    training.train(model, model.examples(PROBLEMS), training.optimiser(model, 5e-3), 80)
    return model


def test_it_learns_trees_and_topics(model):
    answers = answering.answer(model, PROBLEMS)
    assert [(each.ranked[0][0], each.topic) for each in answers] == [(p.gold, p.topic) for p in PROBLEMS]


def test_dropout_samples_vote_for_the_learnt_tree(model):
    for problem, votes in zip(PROBLEMS, answering.sample(model, PROBLEMS, 20), strict=True):
        assert votes[0][0] == problem.gold
        assert sum(share for _, share in votes) == pytest.approx(1)


def test_dropout_samples_differ_where_the_model_is_unsure():
    assert max(map(len, answering.sample(untrained(dropout=0.5), PROBLEMS, 20))) > 1


def likelihood(model, problem, tree):
    return sum(math.log(step.probabilities[step.chosen]) for step in answering.trace(model, problem, tree))


def test_the_batched_loss_is_that_of_the_plain_recursion():
    model, problems = untrained(), PROBLEMS + PROBLEMS[:2]
    examples = model.examples(problems)
    logits, gold = model.decoder(model.encode([each.question for each in examples]), [each.tree for each in examples])
    batched = torch.nn.functional.cross_entropy(logits, gold, reduction="sum").item()
    assert batched == pytest.approx(-sum(likelihood(model, problem, problem.gold) for problem in problems), rel=1e-4)


def test_the_batched_beam_is_that_of_one_problem_at_a_time():
    model = untrained()
    together, alone = (answering.answer(model, PROBLEMS, batch_size=size) for size in (128, 1))
    for problem, first, second in zip(PROBLEMS, together, alone, strict=True):
        assert [tree for tree, _ in first.ranked] == [tree for tree, _ in second.ranked]
        for tree, probability in first.ranked:
            assert math.log(probability) == pytest.approx(likelihood(model, problem, tree), rel=1e-3)


@pytest.mark.parametrize("text", ["", "No number here.", "1 " * 100])
def test_any_text_gets_a_whole_tree(model, text):
    problem = Problem.unsolved(text)
    [answer] = answering.answer(model, [problem])
    assert set(answer.ranked[0][0].names()) <= set(problem.values)


def test_the_graphs(model):
    question = model.text.reader.read(Problem.unsolved("9 a a a a a a a a 2 a 5"))
    by_size, nearby = question.graphs()
    assert by_size[np.ix_(question.places, question.places)].tolist() == [[1, 1, 1], [0, 1, 0], [0, 1, 1]]
    assert np.flatnonzero(nearby[0]).tolist() == [0, 1, 2, 3]
    assert (nearby == nearby.T).all()


@pytest.mark.parametrize("gnn", [True, False])
def test_only_the_graph_network_knows_which_number_is_larger(gnn):
    model = untrained(gnn=gnn)
    tokens = model.encode([model.text.reader.read(Problem.unsolved(text)) for text in ("2 and 5", "5 and 2")]).tokens
    assert torch.allclose(*tokens, atol=1e-5) != gnn


def test_stored_weights_give_the_same_answers(model, tmp_path):
    model.store(tmp_path / "weights.safetensors")
    again = untrained()
    again.restore(tmp_path / "weights.safetensors")
    assert answering.answer(again, PROBLEMS) == answering.answer(model, PROBLEMS)


def test_a_language_models_reply_is_read_as_a_number():
    replies = [" -3.5\n\nQuestion: 7", "Yes, it is", " It is 1,200.", "I cannot say"]
    assert list(map(language_model.read_reply, replies)) == ["-3.5", "1", "1200", ""]


def test_tensorflow_is_not_loaded():
    assert "tensorflow" not in sys.modules


def test_the_released_model_links_equal_tokens_and_ignores_padding():
    torch_loop.set_up("cpu", 0)
    model = Graph2Tree(PROBLEMS, "scratch", 1, equal_tokens=True).eval()
    short, long = (model.text.reader.read(Problem.unsolved(text)) for text in ("9 figs", "the a a a a a 3 a a a the 5"))
    assert long.graphs(equal_tokens=True)[1][0].nonzero()[0].tolist() == [0, 10]
    assert torch.allclose(model.encode([short]).summary[0], model.encode([short, long]).summary[0], atol=1e-4)
