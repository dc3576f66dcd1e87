"""No run replaces the record of another, and no report is made from nothing."""

import pandas as pd
import pytest

import mwplib
from mwplib.evaluation import metrics
from mwplib.models import vocabulary
from mwplib.models.hardware import Hardware
from mwplib.study import data, runner
from mwplib.study.records import Results
from mwplib.study.runs import TransformerRun

NAME = "type3-postfix-seed0"
CPU = Hardware("cpu", "any", "float32")


def opened(folder, epochs=2, top=""):
    text = f"format = 1\n{top}\n[[runs]]\nkind = 'transformer'\ngenerated = 100\nepochs = {epochs}"
    (folder / "mine.toml").write_text(text)
    return Results.open(folder / "mine.toml", folder)


def make(results, **settings):
    """What a notebook does, with the epochs for weights."""
    run = results.profile.run(TransformerRun, **settings)
    with results.new_checkpoint(run) as draft:
        draft.write_text(str(run.epochs))
    parts = data.transformer_split(run)
    results.save(run, CPU, 1, [1.0], metrics.grade_all(parts.test, ["n1"] * len(parts.test), "postfix", [], "paper"))


def kept(results):
    """Each record's epochs and weights, the run's own folder first."""
    names = results.names()
    return [(results.read(x).parameters["epochs"], (results.of(x) / "weights.safetensors").read_text()) for x in names]


def test_a_run_with_other_settings_is_kept_beside_the_profiles(tmp_path):
    results = opened(tmp_path)
    make(results)
    (snapshot := results.of(NAME) / "unfinished.npz").touch()
    for _ in range(2):
        make(results, epochs=1)
    assert kept(results) == [(2, "2"), (1, "1")] and snapshot.exists()
    with pytest.warns(UserWarning, match=f"kept beside {NAME}, and epochs is 1, not 2"):
        assert mwplib.load_runs(tmp_path / "mine.toml", tmp_path).epochs.tolist() == [2]


def test_a_stale_run_is_kept_beside_its_successor(tmp_path):
    make(opened(tmp_path))
    results = opened(tmp_path, epochs=3)
    make(results)
    assert kept(results) == [(3, "3"), (2, "2")]
    assert runner.pending(results, results.profile.plan()) == []


def test_a_report_with_no_usable_record_leaves_the_last_one(tmp_path, mwp):
    make(results := opened(tmp_path))
    (results.folder / "scores.csv").write_text("last week's")
    (results.of(NAME) / "run.json").write_text("{")
    status, _, messages = mwp("report", "--profile", tmp_path / "mine.toml", "--out", tmp_path)
    assert (status, f"Left out {NAME}" in messages) == (2, True)
    assert (results.folder / "scores.csv").read_text() == "last week's"
    with pytest.warns(UserWarning, match=f"Left out {NAME}"):
        assert mwplib.load_scores(tmp_path / "mine.toml", tmp_path).empty


def test_a_description_stays_text(tmp_path, mwp):
    make(results := opened(tmp_path, top=r'description = "<img src=x> ![a](b) \u001b[2J"'))
    output = mwp("report", "--profile", tmp_path / "mine.toml", "--out", tmp_path)[1]
    assert r"&lt;img src=x> ![a]\(b) [2J" in output
    assert not any("\x1b" in path.read_text() for path in results.folder.glob("tables/*"))


@pytest.mark.parametrize("notation", ["prefix", "postfix", "infix", "canonical-infix"])
def test_the_transformer_trains_on_no_unknown_piece(tmp_path, capsys, notation):
    equations = ["sqrt({})", "max({}, 0)", "{} / 3", "(1/3) * {}", "{} + 0.5"]
    rows = [(f"Take a third of {number}.", equations[number % 5].format(number)) for number in range(10, 40)]
    pd.DataFrame(rows, columns=["question", "equation"]).to_csv(tmp_path / "own.csv", index=False)
    results = opened(tmp_path, top="corpus = 'own.csv'")
    run = results.profile.run(TransformerRun, notation=notation, epochs=1)
    train = data.transformer_split(run).train
    assert len(train) >= 15
    assert not any(vocabulary.UNKNOWN in vocabulary.encode_expression(each.target(notation)) for each in train)
    runner.prepare(results, [run], mwplib.cli.messages)
    assert capsys.readouterr().err.count("is left out of the Transformer's training") == 12


def test_a_fraction_in_brackets_has_pieces():
    assert vocabulary.decode_expression(vocabulary.encode_expression("(1/3) * n1")) == "( 1/3 ) * n1"
