import json
import shutil
from fractions import Fraction

import pandas as pd
import pytest

import mwplib
from mwplib import paths
from mwplib.bench.predictions import as_answer
from mwplib.generators import toy_stories

DATA = """id,question,equation,answer,topic
a,A kite costs $17. What do 3 cost?,17 * 3,51,money
b,4 hens share 3 pies. How much does each get?,3 / 4,3/4,shares
c,5 owls share 2 loaves evenly. What is one owl's part?,2 / 5,0.4,shares
d,Add 1 and 2 and then 4 more.,1 + 2 + 4,7,sums
e,Who is the tallest?,,Ada,sums
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "data.csv").write_text(DATA)
    (tmp_path / "one.csv").write_text("id,answer\na,$51\nb,3/4\nc,\\frac{2}{5}\nd,\n")
    lines = [{"question": "a kite costs $17 . what do 3 cost", "expression": "n1 * n2"}, {"id": "d", "answer": 8}]
    (tmp_path / "two.jsonl").write_text("\n".join(map(json.dumps, [*lines, {"id": "e", "answer": 3}])))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_line_for_each_system_and_each_pair(folder, mwp):
    status, output, messages = mwp(
        "evaluate", "data.csv", "--predictions", "one.csv", "--predictions", "two.jsonl", "--json"
    )
    one, two, pair = map(json.loads, output.splitlines())
    assert list(one) == ["system", "n", "accuracy", "low", "high", "answered", "precision"]
    assert [(each["n"], each["accuracy"], each["answered"], each["precision"]) for each in (one, two)] == [
        (4, 75, 75, 100),
        (4, 25, 50, 33.3),
    ]
    assert pair == {"pair": ["one.csv", "two.jsonl"], "difference": 50, "low": 0, "high": 100}
    assert (status, "the key is no number in 1 of the problems" in messages) == (0, True)


def test_the_breakdowns_and_the_problems_on_which_two_differ(folder, mwp):
    one = mwplib.evaluate("one.csv", "data.csv")
    assert one.by("topic")[["topic", "accuracy"]].to_numpy().tolist() == [["money", 100], ["shares", 100], ["sums", 0]]
    assert one.by("steps")[["steps", "n"]].to_numpy().tolist() == [["1", 3], ["2", 1]]
    assert one.rows.equals(mwplib.evaluate("one.csv", mwplib.load_problems("data.csv")).rows)
    output = mwp("evaluate", "data.csv", "--predictions", "one.csv", "--predictions", "two.jsonl", "--show", 1)[1]
    assert "They differ on 2 problems." in output and "two.jsonl: declined" in output and "owls" not in output


def test_the_shipped_solver_and_its_own_output_score_the_same(folder, mwp):
    (folder / "solved.jsonl").write_text(mwp("solve", "--file", "data.csv", "--json", "--min-confidence", 0)[1])
    direct, from_file = (mwplib.evaluate(each, "data.csv", 0) for each in (None, "solved.jsonl"))
    assert direct.accuracy == from_file.accuracy >= 50


class Peeker:
    def predict(self, problems):
        return [each.expression or each.answer for each in problems]


def test_systems_in_python(folder):
    table = pd.DataFrame({"id": ["a", "b"], "answer": [51, None]})
    systems = [
        table,
        {"a": 51},
        [51.0, None, "", float("nan"), None],
        lambda question: 51 if "kite" in question else None,
    ]
    assert [mwplib.evaluate(each, "data.csv").accuracy for each in systems] == [25] * 4
    assert mwplib.evaluate(Peeker(), "data.csv").answered == 0


@pytest.mark.parametrize(
    "written",
    [
        "1250",
        "$1,250.00",
        "1.25e3",
        "1250 eggs",
        "x = 1250",
        "50 * 25",
        r"\boxed{1250}",
        "So the answer is **1,250**.",
        "It is 1250.",
        "50 * 25 = 1250\n#### 1250",
        "The answer is 1250. Check: 1250 / 25 = 50.",
        "Each one costs 1250 dollars.",
        *("1{,}250", r"1,\!250", r"1.25 \times 10^3", "1.25k"),
    ],
)
def test_an_answer_as_systems_write_it(written):
    assert as_answer(written, mwplib.Problem("", "", (), None, Fraction(1250))).right


@pytest.mark.parametrize(
    ("written", "key", "right"),
    [
        *((text, 2, False) for text in (r"\sqrt{2}", r"2\pi", "2x", "2k", "2%", "The answer is not 2", "less than 2")),
        *((text, 1, False) for text in ("I cannot answer this one.", "No one knows")),
        *((text, 0.75, True) for text in ("75 percent", "three quarters", "It is 75% of them.")),
        ("324776", 324775, False),
    ],
)
def test_an_answer_is_graded_by_what_it_means(written, key, right):
    assert as_answer(written, mwplib.Problem("", "", (), None, Fraction(key))).right is right


def test_a_wrong_call_from_python_is_named(folder):
    class Keyed:
        def predict(self, problems):
            return dict.fromkeys((problem.id for problem in problems), 1)

    for system, message in (Keyed, "is a class"), (Keyed(), "predict returned a dict"), (3, "no list of predictions"):
        with pytest.raises(mwplib.InputError, match=message):
            mwplib.evaluate(system, "data.csv")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,answer\nz,1", "row 2: no problem has the id 'z'"),
        ("id,answer\na,1\na,2", "row 3 repeats the id 'a', of row 2"),
        ("question,answer\nWhy?,1", "no problem has the question 'Why?'"),
        ("id,guess\na,1", "no row has an 'answer'"),
        ("name,answer\na,1", "no column is named 'id' or 'question'"),
    ],
)
def test_a_faulty_file_is_named(folder, mwp, content, message):
    (folder / "one.csv").write_text(content)
    status, output, messages = mwp("evaluate", "data.csv", "--predictions", "one.csv")
    assert (status, output, message in messages) == (2, "", True)


def test_our_own_two_models_are_paired_on_svamp(mirror):
    runs, problems = paths.results("cpu") / "runs", mwplib.load_problems("svamp")
    tree, solver = (mwplib.evaluate(runs / name, problems, 0) for name in ("full-svamp-seed0", "solver-drilled-seed0"))
    assert tree.answered == 100
    assert solver.compare(tree).mean == pytest.approx(solver.accuracy - tree.accuracy)


def test_a_fold_is_scored_on_its_own_problems_and_a_name_without_a_fold_on_all(mirror):
    runs = paths.results("cpu") / "runs"
    with pytest.warns(match="Only 238 of the 1,218"):
        fold = mwplib.evaluate(runs / "full-asdiv-a-fold0-seed0", "asdiv-a")
    assert (fold.n, fold.answered) == (238, 100)
    with pytest.warns(match="Only 1,217 of the 1,218"):  # the published folds leave one out
        mwplib.evaluate(runs / "full-asdiv-a-seed0", "asdiv-a")


def test_predictions_are_joined_with_their_questions(tmp_path):
    stored = paths.project() / "tests" / "release" / "stored"
    (tmp_path / "mine.toml").write_text((stored / "mine.toml").read_text())
    shutil.copytree(stored / "mine/runs/majority-arithmetic-seed0", tmp_path / "mine/runs/majority-arithmetic-seed0")
    rows, told = mwplib.load_predictions(tmp_path / "mine.toml", tmp_path, text=True), toy_stories.generate(200)
    assert rows.question.tolist() == [told[int(id.split("/")[1])].text for id in rows.id]
