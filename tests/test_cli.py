import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("arguments", [["solve", "2+3"], ["quiz", "--format", "gift", "--out", "-"], ["--help"]])
def test_a_closed_pipe_prints_nothing(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "mwplib.cli", *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def test_the_public_names_set_no_environment_variable():
    code = """import os
before = {name for name in os.environ}
from mwplib import *
import mwplib.models.transformer
assert not [name for name in os.environ.keys() - before if name.startswith(("XLA", "TF_"))]"""
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("XLA", "TF_"))}
    subprocess.run([sys.executable, "-c", code], env=variables, check=True)


def test_a_message_hands_the_terminal_no_control_character(mwp, tmp_path):
    (tmp_path / "mine.toml").write_text('format = 1\n[settings."\\u001b]0;x"]')
    messages = mwp("report", "--profile", tmp_path / "mine.toml")[2]
    assert "no such kind" in messages and "\x1b" not in messages


def test_running_out_of_memory_is_a_message(mwp, monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr("mwplib.userdata.read._content", exhausted)
    status, _, messages = mwp("audit", "large.csv")
    assert (status, "not enough memory" in messages) == (1, True)
