import json
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from mwplib import paths

FOLDER = paths.project() / "notebooks"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_committed_as_executed(path):
    """nbval compares no cell that lacks an execution count."""
    notebook = json.loads(path.read_text(encoding="utf-8"))
    counts = [cell["execution_count"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert "widgets" not in notebook["metadata"]
    assert notebook["metadata"]["mwplib"] == version("mwplib")


def test_a_changed_number_fails_nbval(tmp_path):
    text = (FOLDER / "02_notations.ipynb").read_text(encoding="utf-8")
    (tmp_path / "changed.ipynb").write_text(text.replace("3/10", "4/10"), encoding="utf-8")
    shutil.copy(FOLDER / "conftest.py", tmp_path)
    options = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", FOLDER / "sanitize.cfg"]
    done = subprocess.run([sys.executable, "-m", "pytest", *options], cwd=tmp_path, capture_output=True, text=True)
    assert " 1 failed, " in done.stdout
    assert "4/10" in done.stdout
