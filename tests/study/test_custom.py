"""A model in one file, in a folder that holds nothing else."""

import json

import pytest

import mwplib
from mwplib.study.custom_models import as_postfix

MODEL = """
import math, pathlib
pathlib.Path(__file__).with_name("imported").touch()

class Adder:
    def __init__(self, sign): self.sign = sign
    def fit(self, problems, seed): self.answers = [each.answer for each in problems]
    def predict(self, problems):
        assert all(each.expression is None and math.isnan(each.answer) and not each.written for each in problems)
        return [f"n1 {self.sign} n2"] * (len(problems) - 1) + [None]
"""
PROFILE = """format = 1
[[runs]]
kind = "custom"
system = "adder.py:Adder"
corpus = "arithmetic"
generated = 600
options = { sign = "*" }
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "adder.py").write_text(MODEL)
    (tmp_path / "mine.toml").write_text(PROFILE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_it_runs_like_any_other_and_reporting_never_runs_it(folder, mwp):
    call = "--profile", "mine.toml", "--out", folder
    assert mwp("run", *call, "--only", "Adder")[0] == 0
    rows = mwplib.load_predictions("mine.toml", folder)
    assert rows.value.sum() == (rows.gold[:-1] == "n1 n2 *").sum() + (rows.gold[:-1] == "n2 n1 *").sum() > 0
    assert rows.error.iloc[-1] == "no answer"
    (folder / "imported").unlink()
    board = mwp("report", *call)[1]
    assert f"| Adder | run here | {100 * rows.value.mean():.1f} " in board
    assert f"| {100 * rows.lookup.mean():.1f} | {100 * rows.leaked.mean():.1f} |" in board
    assert mwp("run", *call, "--dry-run")[1] == ""
    (folder / "adder.py").write_text(MODEL + "# edited")
    assert "Adder-arithmetic-seed0" in mwp("run", *call, "--dry-run")[1]
    assert not (folder / "imported").exists()
    (folder / "adder.py").unlink()
    assert mwp("report", *call)[1] == board


def test_a_run_on_ones_own_corpus_is_compared_with_a_file_on_the_part_that_it_held_out(folder, mwp):
    rows = [f"q{n},Box {'ab'[n % 2]} has {n} rows of {n + 1} eggs. How many?,{n} * {n + 1}" for n in range(2, 62)]
    (folder / "my.csv").write_text("\n".join(["id,question,equation", *rows]))
    (folder / "theirs.json").write_text(json.dumps({f"q{n}": 0 for n in range(2, 62)}))
    (folder / "mine.toml").write_text(
        PROFILE.replace("generated = 600\n", "").replace("\n[[", '\ncorpus = "my.csv"\n[[')
    )
    assert mwp("run", "--profile", "mine.toml", "--out", folder, "--only", "Adder")[0] == 0
    run = folder / "mine" / "runs" / "Adder-arithmetic-seed0"
    _, output, messages = mwp("evaluate", "my.csv", "--model", run, "--predictions", "theirs.json", "--json")
    ours, theirs, pair = map(json.loads, output.splitlines())
    assert ours["n"] == theirs["n"] < 60 and f"Only {ours['n']} of the 60" in messages
    assert pair["difference"] == ours["accuracy"] == round(100 * (ours["n"] - 1) / ours["n"], 1)


@pytest.mark.parametrize(
    ("system", "message"), [("adder.py", "write file.py:Class"), ("lost.py:Adder", "there is no file")]
)
def test_a_wrong_system_is_named(folder, mwp, system, message):
    (folder / "mine.toml").write_text(PROFILE.replace("adder.py:Adder", system))
    status, _, messages = mwp("run", "--profile", "mine.toml", "--dry-run")
    assert (status, message in messages) == (2, True)


def test_each_kind_of_prediction_is_recorded():
    predictions = [mwplib.parse("n1 - 2"), "<n1> - 2", -2.5, 7, None, float("nan"), "n1 -"]
    assert list(map(as_postfix, predictions)) == ["n1 2 -", "n1 2 -", "-2.5", "7", "", "", "?"]
