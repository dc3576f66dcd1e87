"""The shipped weights, on questions of our own. These show that the parts work together; the record has the scores."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mwplib
from mwplib import paths
from mwplib.report import solver as report
from mwplib.report.evidence import Evidence
from mwplib.solver.api import REASONS, SHIPPED, load
from mwplib.solver.training import calibration, evaluation_sets
from mwplib.study.records import Results

EGGS = "Mia has a dozen eggs and breaks 5. How many are left?"
BOUND = r"All points lie within radius $R = 6$ and the margin is $\gamma = 2$. Bound the perceptron's mistakes."


@pytest.mark.parametrize(
    ("question", "answer", "topic"),
    [
        (EGGS, 7, "Arithmetic"),
        ("a box holds twelve pens. how many pens are in 4 boxs", 48, "Arithmetic"),
        ("Omar had $20. He spent $3 on a sand-\nwich. How much\nmoney does he have left?", 17, "Arithmetic"),
        ("Ben has 9 cups and drops 2. How many are left?", 7, "Arithmetic"),
        ("Tom has two dozen pens and gives 3 away. How many are left?", 21, "Arithmetic"),
        ("whats 15% of 80", 12, "Arithmetic"),
        ("12+9*4", 48, "Arithmetic"),
        ("(80-43)x7", 259, "Arithmetic"),
        (BOUND, 9, "Perceptrons"),
        ("What is the dot product of [2, −4, 1] and [3, 1, 5]?", 7, "Linear algebra"),
    ],
)
def test_questions_as_people_type_them(question, answer, topic):
    solution = mwplib.solve(question)
    assert (solution.answer, solution.expression.value(), solution.topic) == (Fraction(answer), answer, topic)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("", "no-question"),
        ("Why does dropout reduce overfitting?", "conceptual"),
        ("Solve x^2 - 5x + 6 = 0 for x.", "advanced"),
        ("Ana tiene 12 manzanas y se come 5. ¿Cuántas manzanas le quedan?", "other-language"),
        (
            "Lena has some stamps. She gives 4 stamps to Kofi. How many stamps does she have left?",
            "missing-information",
        ),
        (EGGS * 100, "too-long"),
        ("1 " * 900, "too-long"),
    ],
    ids=range(7),
)
def test_it_declines_with_a_reason(question, reason):
    assert mwplib.solve(question).to_dict() | {"confidence": 0} == {
        **dict.fromkeys(["answer", "expression", "topic"]),
        "confidence": 0,
        "reason": REASONS[reason],
    }


def test_a_course_question_shows_its_reading(mwp):
    question = "A dense layer has 20 inputs and 5 units. How many parameters does it have?"
    found = json.loads(mwp("solve", question, "--json")[1])
    assert (found["answer"], found["formula"]) == (105, "parameters of a dense layer")
    assert (found["slots"], found["assumed"]) == ({"inputs": "20", "outputs": "5"}, {"bias": "included"})
    assert "Assumed     bias = included" in mwp("solve", question)[1]
    assert mwplib.solve(question.replace("units.", "units, and no biases.")).answer == 100
    assert list(mwplib.hints(question).stages())[:2] == ["Idea", "Formula"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Compute the Canberra distance between [1, 2, 5] and [4, 0, 3].", "does not know"),
        ("TP = 25 and TN = 60. What is the recall?", "it does not give FN"),
        ("Find the dot product of [1, 2, 5] and [4, 3].", "entries where"),
    ],
)
def test_a_course_question_that_it_cannot_do_is_declined(question, reason):
    assert reason in mwplib.solve(question).reason


@pytest.mark.parametrize(("rows", "precision"), [("actual", Fraction(35, 45)), ("predicted", Fraction(35, 40))])
def test_it_is_not_sure_of_a_switch_that_it_often_misreads(rows, precision):
    question = f"The confusion matrix is [[50, 10], [5, 35]], rows are {rows} (negative, positive). Find the precision."
    assert mwplib.solve(question).answer in (None, precision)


def test_the_threshold_forces_or_withholds_an_answer():
    assert mwplib.solve("Solve x^2 - 5x + 6 = 0 for x.", min_confidence=0).answer is not None
    assert mwplib.solve("Omar had $20.50. He spent $3.25. How much money does he have left?", 0).answer == 17.25
    assert mwplib.solve(BOUND, min_confidence=1).reason == REASONS["unsure"]


def test_a_story_has_its_unit_and_a_count_has_none():
    solution = mwplib.solve("Omar had $20 and spent $3. How much money does he have left?")
    assert (solution.to_dict()["unit"], repr(solution).splitlines()[0]) == ("dollars", "Answer      17 dollars")
    assert mwplib.solve(EGGS).unit is None


def test_it_shows_its_steps_and_in_jupyter_its_tree():
    solution = mwplib.solve(EGGS)
    assert solution.steps == ["12 - 5 = 7"]
    assert "<svg" in solution._repr_html_() and "12 - 5 = 7" in repr(solution)


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*"0-/?[]\\$\ud800", " 7 ", "1e99 ", " times ", " norm of ", "😀"]), max_size=30))
def test_any_text_gets_an_answer_or_a_reason(pieces):
    found = json.loads(json.dumps(mwplib.solve("".join(pieces), 0).to_dict(), allow_nan=False))
    assert (found["answer"] is None) != (found["reason"] is None)
    assert 0 <= found["confidence"] <= 1
    hints = json.loads(json.dumps(mwplib.hints("".join(pieces), 0).to_dict(), allow_nan=False))
    assert bool(hints["value"]) == (found["answer"] is not None)


def test_a_file_gets_a_line_for_each_row_in_order(mwp, tmp_path):
    (tmp_path / "a.csv").write_text(f"id;Question\na;{EGGS}\nb;\n\nc;{BOUND}\n")
    status, output, messages = mwp("solve", "--file", tmp_path / "a.csv", "--json")
    lines = list(map(json.loads, output.splitlines()))
    assert (status, [line["answer"] for line in lines]) == (0, [7, None, 9])
    assert lines[0] == {"id": "a", **json.loads(mwp("solve", EGGS, "--json")[1])}
    assert "row 3: it has no question" in messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a question or --file"),
        ([EGGS, "--jsno"], "no option --jsno"),
        ([EGGS, "--min-confidence", "80"], "from 0 to 1"),
        ([EGGS, "--model", "nowhere"], "is no trained solver"),
        (["--file", "nowhere.csv"], "nowhere.csv: No such file"),
    ],
)
def test_a_wrong_call(mwp, arguments, message):
    status, output, messages = mwp("solve", *arguments)
    assert (status, output, message in messages) == (2, "", True)


def test_a_damaged_model_is_named(tmp_path):
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    (tmp_path / "step.onnx").write_bytes(b"cut off")
    with pytest.raises(mwplib.InputError, match="damaged or incomplete"):
        mwplib.solve(EGGS, model=tmp_path)


def test_solving_and_quizzes_load_no_framework(tmp_path):
    code = f"""import sys, mwplib
mwplib.hints({EGGS!r})
mwplib.export_quiz(mwplib.quiz(), "html", sys.argv[1])
assert not {{"torch", "tensorflow", "keras", "pandas", "IPython"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code, tmp_path / "quiz.html"], check=True)


def test_the_shipped_weights_are_those_of_the_record():
    """Processors round int8 sums differently, so a close call may fall the other way."""
    solver, recorded = load(), Results.open("cpu").rows("reader-practised-seed0").set_index("id")
    problems = [problem for name in evaluation_sets.FROZEN for problem in evaluation_sets.frozen(name)[::3]]
    now = calibration.graded(solver.settings, problems, [solver.attempt(each.text) for each in problems], "").set_index(
        "id"
    )
    assert (now.predicted == recorded.predicted[now.index]).mean() > 0.95
    assert (now.confidence - recorded.confidence[now.index]).abs().median() < 0.01
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 45e6


@pytest.mark.parametrize(("page", "table"), [("README.md", report.targets), ("docs/model-card.md", report.by_set)])
def test_the_published_scores_are_the_records(page, table):
    assert table(Evidence.open("cpu")).grid() in (paths.project() / page).read_text(encoding="utf-8")
