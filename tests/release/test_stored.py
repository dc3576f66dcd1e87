"""What version 0.1 stored opens whole. That version wrote the files in stored/, so never make them again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import mwplib
from mwplib import paths
from mwplib.models import checkpoints
from mwplib.study import scaffold
from mwplib.study.records import Results
from mwplib.study.runs import PretrainRun

STORED = Path(__file__).parent / "stored"
NOTEBOOK = "notebooks/12_reference_systems.ipynb"


def test_a_family():
    exercises = mwplib.quiz(count=20, kind="choice", families=STORED / "hinge_loss.toml")
    assert all(each.expression.head == "max" and each.mark(float(each.answer)).right for each in exercises)


def test_a_profile_and_its_records():
    scores = mwplib.load_scores(STORED / "mine.toml", STORED).query("metric == 'value'").set_index("test_set")
    assert scores[["value", "n"]].to_dict("index") == {
        "generated": {"value": 0.0, "n": 10},
        "svamp": {"value": 13.4, "n": 1000},
        "svamp/no-question": {"value": 12.9, "n": 1000},
    }


def test_a_records_problems_get_their_corpus_own_ids():
    rows = mwplib.load_predictions(STORED / "mine.toml", STORED).query("test_set == 'svamp'")
    assert set(rows.id) == {f"chal-{number}" for number in range(1, 1001)}
    assert rows.group.nunique() == 240


def test_a_solver():
    solution = mwplib.solve("Mia has 12 eggs and breaks 5. How many are left?", 0, STORED / "solver")
    assert (solution.topic, solution.expression.value()) == ("Arithmetic", solution.answer)


def test_a_checkpoint(tmp_path):
    results = Results.open("quick", tmp_path)
    run = results.profile.run(PretrainRun)
    results.of(run.name).mkdir(parents=True)
    np.savez(results.of(run.name) / "weights.npz", np.eye(2), np.arange(3))
    stored = checkpoints.load(results.checkpoint(run))
    assert {name: each.tolist() for name, each in stored.items()} == {"arr_0": [[1, 0], [0, 1]], "arr_1": [0, 1, 2]}


@pytest.fixture
def study(tmp_path, monkeypatch):
    """A folder as that version's `mwp init` left it, in the parts that matter, with a user's records."""
    (tmp_path / "notebooks").mkdir()
    shutil.copy(paths.bundled() / "notebooks" / "00_start_here.ipynb", tmp_path / "notebooks")
    shutil.copy(STORED / "12_reference_systems.json", tmp_path / NOTEBOOK)
    shutil.copy(STORED / "mine.toml", tmp_path)
    shutil.copytree(STORED / "mine", tmp_path / "results" / "mine")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_mwp_run_works_in_its_folder_and_names_the_update(study, mwp):
    status, _, messages = mwp("run", "--only", "nearest-neighbour-arithmetic-seed0")
    assert (status, f"mwp init {study} --update" in messages) == (0, True)


def test_the_update_keeps_edits_and_records(study, mwp):
    notebook = json.loads((study / NOTEBOOK).read_text(encoding="utf-8"))
    notebook["cells"][0]["source"] = ["My own introduction"]
    (study / NOTEBOOK).write_text(edited := json.dumps(notebook))
    (study / "README.md").write_text("My notes")
    stale = shutil.copytree(
        paths.bundled() / "results/cpu/runs/pretrain-type3", study / "results/cpu/runs/pretrain-type3"
    )
    (stale / "run.json").write_text((stale / "run.json").read_text().replace("inverse-square-root", "cosine"))
    status, _, messages = mwp("run", "--only", "nearest-neighbour")
    assert (status, "has been edited" in messages) == (2, True)

    for _ in range(2):
        assert mwp("init", study, "--update")[0] == 0
    assert scaffold.outdated_notebooks(study) == []
    assert [path.read_text() for path in study.glob("notebooks/*.edited-*")] == [edited]
    assert (study / "README.md").read_text() == "My notes"
    assert len(mwplib.load_runs("mine.toml")) == 2
    schedules = [
        json.loads(path.read_text())["parameters"]["schedule"] for path in study.glob("**/pretrain-type3*/run.json")
    ]
    assert sorted(schedules) == [
        "cosine",
        "cosine",
        "inverse-square-root",
    ]  # the masked run's, the kept one and the new


def test_a_family_may_call_a_quantity_by_the_name_of_a_later_function(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'format = 1\ntopic = "Mine"\nformula = "lcm * gcd + mod"\nwordings = ["Take {lcm}, {gcd} and {mod}."]\n'
        + "".join(f"quantities.{name} = {{ min = 2, max = 90 }}\n" for name in ("lcm", "gcd", "mod"))
    )
    [exercise] = mwplib.quiz(count=1, kind="choice", families=tmp_path)
    lcm, gcd, mod = mwplib.Problem.unsolved(exercise.text).values.values()
    assert exercise.answer == lcm * gcd + mod
    assert "lcm × gcd + mod" in repr(exercise.hints)
