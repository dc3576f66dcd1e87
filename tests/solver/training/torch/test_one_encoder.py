"""A solver of format 2, whose tree decoder and formula reader share an encoder. This one knows a few questions."""

import pytest

import mwplib
from mwplib.bench.trained import solver as trained_solver
from mwplib.models import torch_loop
from mwplib.problem import ARITHMETIC
from mwplib.solver.training import loop, onnx_export
from mwplib.solver.training.mixture import model_written, school
from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.optimiser import optimiser
from mwplib.solver.training.reader.questions import Labelled, as_read

STORIES = {
    "A path is 3 miles long. How many feet is that?": "3 * 5280",
    "A film runs from 2:15 pm to 4:00 pm. How long is it?": "(4 - 2) * 60 - 15",
    "Find the median of 9, 2 and 4.": "4",
    "Ada has 31 shells and Ben has 18. Who has more?": "no-number",
}
RECALL = "TP = 30 and FN = 20. What is the recall?"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    torch_loop.set_up("cpu", 0)
    model = SolverModel.untrained("random", offers=True, reader=True)
    lessons = [school.labelled(model_written.as_read(text, ARITHMETIC, "", ""), key) for text, key in STORIES.items()]
    switches = dict.fromkeys(model.formulas.settings.forms["recall"].switches)
    lessons.append(Labelled(as_read(RECALL), "recall", ["tp", "fn"], switches))
    loop.train(model, lessons * 100, optimiser(model, 2e-3), 5)
    onnx_export.export(model, folder := tmp_path_factory.mktemp("solver"))
    return folder


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("A path is 7 miles long. How many feet is that?", "36960 feet"),
        ("A film runs from 1:40 pm to 3:20 pm. How long is it?", "100 minutes"),
        ("Find the median of 5, 9 and 3.", "5"),
        (RECALL, "0.6"),
    ],
)
def test_it_answers_from_offers_and_from_formulas(folder, question, shown):
    assert repr(mwplib.solve(question, model=folder)).splitlines()[0] == f"Answer      {shown}"
    assert mwplib.solve(question, model=folder).problem.text == question


def test_it_declines_to_say_who(folder):
    assert "does not ask for a number" in mwplib.solve(list(STORIES)[-1], model=folder).reason


def test_its_attention_covers_the_offers(folder):
    attention = trained_solver.load(None, folder)(next(iter(STORIES))).attention
    assert attention.written == ["n1", "n2", "*", "[end]"]
    assert attention.weights.shape == (4, len(attention.tokens))


def test_its_formula_reader_is_restored_and_exported_whole(folder, tmp_path):
    onnx_export.export(onnx_export.restore(folder), tmp_path)
    before, after = (mwplib.solve(RECALL, model=each) for each in (folder, tmp_path))
    assert (after.formula, after.confidence) == (before.formula, pytest.approx(before.confidence, abs=0.02))


def test_a_label_accepts_either_of_two_equal_numbers(folder):
    problem = model_written.as_read("Ward 4 has 6 beds in each of 4 rooms. How many beds?", ARITHMETIC, "", "")
    right = onnx_export.restore(folder).example(school.labelled(problem, "4 * 6")).tree.right
    assert right[:2, -3:].tolist() == [[True, False, True], [False, True, False]]
