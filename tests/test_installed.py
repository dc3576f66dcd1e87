"""The wheel, installed with no extra in an environment of its own, and used away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from mwplib import paths


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home, project = tmp_path_factory.mktemp("home"), paths.project()

    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)

    uv("build", "--wheel", "--out-dir", home, project)
    uv("venv", "--python", sys.executable, home / "env")
    uv("pip", "install", "--python", home / "env", "--constraint", project / "constraints.txt", *home.glob("*.whl"))
    return home


def mwp(home, *arguments, cwd="."):
    return subprocess.run([home / "env" / "bin" / "mwp", *arguments], cwd=home / cwd, capture_output=True, text=True)


def test_the_wheel_holds_no_download_and_no_checkpoint(home):
    names = zipfile.ZipFile(next(home.glob("*.whl"))).namelist()
    assert [name for name in names if name.endswith(".npz") or "/quick/" in name or "solver-seed0/solver" in name] == []
    assert all(name.startswith("mwplib") for name in names)
    assert all(name.count("/") == 3 for name in names if name.startswith("mwplib/bundled/data/"))


def test_it_solves_and_makes_quizzes_with_no_framework(home):
    assert not [name for name in ("torch", "tensorflow", "IPython") if list(home.glob(f"env/lib/*/*/{name}"))]
    done = mwp(home, "solve", "Mia has a dozen eggs and breaks 5. How many are left?", "--json")
    assert json.loads(done.stdout)["answer"] == 7
    assert mwp(home, "quiz", "--format", "html", "--out", "quiz.html").returncode == 0
    done = mwp(home, "train", "own.csv", "--out", "mine")
    assert (done.returncode, f"{home}/env/bin/python -m pip install 'onnx>=" in done.stderr) == (2, True)
    code = "import mwplib; print(len(mwplib.load_scores('cpu'))); mwplib.Tutor()"
    done = subprocess.run([home / "env" / "bin" / "python", "-c", code], cwd=home, capture_output=True, text=True)
    assert int(done.stdout) > 1000
    assert "-m pip install 'ipykernel>=6' 'ipywidgets>=8'" in done.stderr


def test_init_gives_a_folder_in_which_the_study_runs(home):
    assert "mwp init" in mwp(home, "run", "--dry-run").stderr
    assert mwp(home, "init", "work").returncode == mwp(home, "init", "work").returncode == 0
    # The wheel's library, with the study's extras lent by this environment.
    variables = os.environ | {"PYTHONPATH": str(home / "wheel")}
    zipfile.ZipFile(next(home.glob("*.whl"))).extractall(home / "wheel")
    code = "import mwplib.cli; assert 'wheel' in mwplib.__file__; assert len(mwplib.load_runs()); mwplib.cli.main()"
    command = [sys.executable, "-c", code, "run", "--only", "nearest-neighbour-arithmetic-*"]
    subprocess.run(command, cwd=home / "work", env=variables, check=True)
    assert "nearest-neighbour" in (home / "work" / "results" / "quick" / "scores.csv").read_text()

    (home / "work" / "README.md").write_text("My notes")
    assert "differs from the study's" in mwp(home, "init", "work").stderr
    assert (home / "work" / "README.md").read_text() == "My notes"
