import subprocess
import sys

import pandas as pd
import pytest

from mwplib import files


def test_text_survives_a_csv_file_and_is_no_formula():
    cells = ["+ n1 n2", "=1+1", "'quoted", "", "null", "007", "@x"]
    text = files.to_csv(pd.DataFrame({"text": cells, "number": -1}))
    assert not any(line.startswith(tuple("=+-@")) for line in text.splitlines())
    assert files.from_csv(text, ["text"]).to_dict("list") == {"text": cells, "number": [-1] * 7}


def test_a_failed_write_leaves_the_old_file(tmp_path):
    files.write_text(tmp_path / "file", "old")
    with pytest.raises(OSError, match="full"), files.replacing(tmp_path / "file") as draft:
        draft.write_text("half")
        raise OSError("full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


WRITER = """import sys, pathlib
from mwplib import files
with files.replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    print(flush=True)
    input()
"""


def test_a_draft_is_cleared_once_its_writer_is_dead(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / "large"], **pipes) as writer:
        writer.stdout.readline()
        files.write_text(tmp_path / "other", "")
        assert len(list(tmp_path.rglob("large"))) == 1
        writer.kill()
    files.write_text(tmp_path / "other", "")
    assert list(tmp_path.iterdir()) == [tmp_path / "other"]


def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    (tmp_path / "file").touch(0o640)
    (tmp_path / "link").symlink_to("file")
    files.write_text(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "file").read_text(), (tmp_path / "file").stat().st_mode & 0o777) == ("new", 0o640)
