"""These execute real notebooks through papermill, with the baselines, which take seconds."""

import gzip
import json
import shlex
import shutil
import subprocess
import sys

import pytest
from rich.console import Console

import mwplib
from mwplib import paths
from mwplib.study import runner
from mwplib.study.frames import RecordSet
from mwplib.study.records import Results

NAME = "majority-arithmetic-seed0"
PROFILE = """format = 1
[[runs]]
kind = "reference"
system = "majority"
corpus = "arithmetic"
generated = 200
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a {folder}")
    (folder / "mine.toml").write_text(PROFILE)
    results = Results.open(folder / "mine.toml", folder)
    assert runner.execute(results, results.profile.plan(), Console(quiet=True)) == []
    return folder


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path, dirs_exist_ok=True)


def record_set(folder):
    return RecordSet.of(Results.open(folder / "mine.toml", folder))


def dry_run(mwp, folder, out):
    return mwp("run", "--profile", folder / "mine.toml", "--out", out, "--dry-run")[1]


def test_records_load_as_dataframes(folder):
    loaders = mwplib.load_scores, mwplib.load_runs, mwplib.load_predictions
    scores, runs, predictions = (load(folder / "mine.toml", folder) for load in loaders)
    assert " ".join(scores) == "run model variant split fold seed test_set metric value n"
    assert runs[["run", "trained_on"]].to_numpy().tolist() == [[NAME, 190]]
    assert scores.query("metric == 'value'")[["value", "n"]].to_numpy().tolist() == [[10 * predictions.value.sum(), 10]]


def test_a_finished_run_is_skipped_whatever_its_commit(folder, mwp):
    path = folder / "mine" / "runs" / NAME / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"commit": "another"}))
    assert dry_run(mwp, folder, folder) == ""


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("mine.toml", "200", "300", "generated is 200, not 300"),
        (f"mine/runs/{NAME}/run.json", '"stories": "', '"stories": "0', "its data has changed"),
        (f"mine/runs/{NAME}/run.json", '"format": 1', '"format": 2', "format"),
    ],
)
def test_a_stale_or_damaged_record_is_left_out_and_made_again(folder, mwp, file, old, new, reason):
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    assert record_set(folder).current == []
    assert reason in record_set(folder).left_out[NAME]
    assert NAME in dry_run(mwp, folder, folder)


def test_changed_or_cut_predictions_are_left_out(folder):
    path = folder / "mine" / "runs" / NAME / "predictions.csv.gz"
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()).replace(b",0,", b",1,")))
    assert "has changed since" in record_set(folder).left_out[NAME]
    path.write_bytes(path.read_bytes()[:-20])
    assert "damaged" in record_set(folder).left_out[NAME]


def test_plain_papermill_from_another_folder_writes_the_same_record(folder, mwp):
    (folder / "other" / "mine" / "runs" / NAME).mkdir(parents=True)
    command = shlex.split(dry_run(mwp, folder, folder / "other"), comments=True)
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True)
    first, second = (Results.open(folder / "mine.toml", out).read(NAME) for out in (folder, folder / "other"))
    assert first.model_dump(exclude={"seconds", "commit"}) == second.model_dump(exclude={"seconds", "commit"})


def test_a_failed_run_names_its_notebook_and_the_next_goes_on(tmp_path, monkeypatch, mwp):
    notebooks = shutil.copytree(paths.project() / "notebooks", tmp_path / "notebooks")
    path = notebooks / "12_reference_systems.ipynb"
    path.write_text(path.read_text().replace("dataset = data.dataset(run)", "dataset = data.dataset(run); 1 / seed"))
    (tmp_path / "mine.toml").write_text(PROFILE + "seed = [0, 1]")
    monkeypatch.chdir(tmp_path)
    status, _, messages = mwp("run", "--profile", "mine.toml", "--only", "majority")
    assert status == 1
    assert "ZeroDivisionError" in messages
    assert f"The error is in {tmp_path}/results/mine/runs/{NAME}/{path.name}" in messages
    assert set(mwplib.load_scores("mine.toml").seed) == {1}
    assert "seed1" in (tmp_path / "results" / "mine" / "scores.csv").read_text()


def test_a_missing_checkpoint_is_made_again(tmp_path):
    results = Results.open("quick", tmp_path)
    runs = runner.pending(results, runner.select(results, "*-pretrained"))
    assert [run.name for run in runs] == ["pretrain-type3", "type3-postfix-pretrained-seed0"]
    with pytest.raises(mwplib.InputError, match="03_pretrain"):
        results.starting_checkpoint(runs[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("run --profile gpu", "no profile 'gpu'"), ("run --only type9*", "No run of profile"), ("report", "no records")],
)
def test_a_wrong_call(mwp, tmp_path, arguments, message):
    status, output, messages = mwp(*arguments.split(), "--out", tmp_path)
    assert (status, output) == (2, "")
    assert message in messages
