import csv
import json
import random
from fractions import Fraction

import pytest
import torch

import mwplib
from mwplib import paths
from mwplib.bench.trained import solver as trained_solver
from mwplib.corpora import duplicates
from mwplib.generators import toy_stories
from mwplib.models import torch_loop, vocabulary
from mwplib.models.graph2tree import training as tree_training
from mwplib.models.graph2tree.model import Graph2Tree
from mwplib.models.snapshots import Snapshots
from mwplib.solver import search
from mwplib.solver.api import SHIPPED, Solver
from mwplib.solver.features import GRAPHS, WIDTH_OF_MARKS
from mwplib.solver.training import encoder, fine_tuning, loop, mixture, onnx_export
from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.optimiser import optimiser

PROBLEMS = mixture.draw(24, 0, {"wordings": 1, "stories": 2, "declines": 0.3})
SOLVED = [problem for problem in PROBLEMS if problem.expression]


def train_solver(snapshots=None, repeats=4):
    torch_loop.set_up("cpu", 0)
    model = SolverModel.untrained("random")
    return model, loop.train(model, PROBLEMS * repeats, optimiser(model, 2e-3, muon=True), 8, 0, snapshots)


def train_graph2tree(snapshots=None):
    torch_loop.set_up("cpu", 0)
    model = Graph2Tree(problems := toy_stories.generate(32), "random", 1)
    optimizer = tree_training.optimiser(model, 5e-3)
    return model, tree_training.train(model, model.examples(problems), optimizer, 3, batch_size=8, snapshots=snapshots)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    model, _ = train_solver(repeats=70)
    onnx_export.export(model, folder := tmp_path_factory.mktemp("solver"))
    return model.eval(), folder


def test_the_export_answers_what_the_model_has_learnt(exported):
    solver = Solver(exported[1])
    assert sum(solver.solve(each.text, 0).answer == each.answer for each in SOLVED) >= 0.8 * len(SOLVED)


def test_the_search_gives_distinct_trees_whose_probabilities_sum_to_one_at_most(exported):
    network = Solver(exported[1]).network
    problem = mwplib.Problem.unsolved("Nothing like 3, 4 or 5 was in training.")
    memory = network.encode(problem.text)
    trees = list(search.trees(network, memory, [*network.settings.fixed, *problem.values], lambda tree: 0.0, 6))
    assert len({tree for tree, _ in trees}) == len(trees) > 1
    assert torch.tensor([score for _, score in trees]).exp().sum() <= 1.0001


def test_padding_does_not_change_the_loss(exported):
    batch = [exported[0].example(problem) for problem in PROBLEMS]
    alone = torch.stack([exported[0]([each]) for each in batch]).mean()
    assert exported[0](batch).item() == pytest.approx(alone.item(), rel=1e-3)


def test_int8_weights_load_back_into_torch(exported):
    model, folder = exported
    for (name, ours), theirs in zip(model.named_parameters(), onnx_export.restore(folder).parameters(), strict=True):
        assert (ours - theirs).abs().max() <= ours.abs().max() / 60, name
    wider = onnx_export.restore(folder, [Fraction(77)])
    assert wider.fixed == [*model.fixed, 77] and len(wider.decoder.fixed) == len(wider.fixed)


def test_the_shipped_weights_load_back_into_torch():
    model = onnx_export.restore(SHIPPED).eval()
    assert model([model.example(problem) for problem in PROBLEMS]).item() < 0.6  # untrained, it is above 3


class CutOff(Snapshots):
    def save(self, arrays, losses):
        super().save(arrays, losses)
        if len(losses) == 5:
            raise KeyboardInterrupt


@pytest.mark.parametrize("train", [train_solver, train_graph2tree])
def test_a_resumed_training_ends_as_an_unbroken_one(train, tmp_path, capsys):
    with pytest.raises(KeyboardInterrupt):
        train(CutOff(tmp_path / "state.npz", "key", 0))
    (resumed, curve), (unbroken, expected) = train(Snapshots(tmp_path / "state.npz", "key")), train()
    assert "Resuming after step 5" in capsys.readouterr().err
    assert curve == expected
    assert all(map(torch.equal, resumed.parameters(), unbroken.parameters()))
    assert Snapshots(tmp_path / "state.npz", "other settings").load() == ({}, [])


def test_two_workers_train_as_one_does():
    threads, models = torch.get_num_threads(), []
    try:
        for workers in 1, 2:
            torch.set_num_threads(workers)
            models.append(train_solver()[0])
    finally:
        torch.set_num_threads(threads)
    assert all(map(torch.equal, *(model.parameters() for model in models)))


def test_mwp_train_teaches_a_new_kind_of_problem(mwp, exported, tmp_path):
    rng, question = random.Random(0), "A crate of quills holds {} gross. How many quills is that?"
    rows = [(question.format(n), f"{n} * 144") for n in rng.sample(range(3, 99), 40)]
    with (tmp_path / "own.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([("question", "equation"), *rows, ("Add 1 and 2.", "")])
    call = "train", tmp_path / "own.csv", "--model", exported[1], "--epochs", 25, "--out"
    status, output, messages = mwp(*call, tmp_path / "mine")
    assert (status, "row 42 is left out: it has no equation" in messages) == (0, True)
    assert "0.0 [0.0, 45.9] before, 100.0" in output and "6 have a near-duplicate in training" in output
    solved = mwp("solve", question.format(7), "--model", tmp_path / "mine", "--json", "--min-confidence", 0)[1]
    assert json.loads(solved)["expression"] == "7 * 144"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine", "own.csv"]
    status, _, messages = mwp(*call, tmp_path / "mine")
    assert (status, "replace that solver with --force" in messages) == (2, True)
    status, _, messages = mwp(*call, tmp_path, "--force")
    assert (status, "no part of a solver" in messages) == (2, True)


def test_no_held_out_problem_has_a_near_duplicate_in_training():
    for seed in range(2):
        split = fine_tuning.hold_out(toy_stories.generate(1200), seed)
        wordings = [problem.wording for problem in [*split.test, *split.train]]
        first, second = duplicates.near_duplicates(wordings)
        assert len(split.test) >= 180
        assert not ((first < len(split.test)) & (second >= len(split.test))).any()


def test_the_copy_of_berts_weights_computes_what_bert_does(tmp_path):
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 48}
    bert = BertModel(BertConfig(vocab_size=50, initializer_range=0.5, **sizes)).eval()
    bert.save_pretrained(tmp_path)
    PreTrainedTokenizerFast(tokenizer_object=vocabulary.text_tokenizer()).save_pretrained(tmp_path)
    ours, tokens = encoder.pretrained(str(tmp_path))[0].eval(), torch.randint(50, (1, 9))
    found = ours(tokens, torch.zeros(1, 9, WIDTH_OF_MARKS), torch.zeros(1, 9, 9, len(GRAPHS)), torch.ones(1, 9))
    assert torch.allclose(found, bert(tokens).last_hidden_state, atol=1e-4)


def test_a_runs_solver_shows_its_candidates_and_attention(exported):
    problem = next(each for each in SOLVED if each.topic == "arithmetic")
    found = trained_solver.load(None, exported[1])(problem.text)
    assert found.answer == Solver(exported[1]).solve(problem.text, 0).answer
    assert found.attention.weights.shape == (len(found.attention.written), len(found.attention.tokens))
    assert found.attention.weights.sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_a_solver_of_version_0_1_loads_back_into_torch():
    model = onnx_export.restore(paths.project() / "tests/release/stored/solver").eval()
    assert model([model.example(problem) for problem in PROBLEMS]).item() < 4  # untrained, it is above 5
