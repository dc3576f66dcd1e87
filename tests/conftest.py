import os
import sys

import pytest
from hypothesis import settings

from mwplib import cli
from mwplib.corpora import arithmetic

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("MWP_MIRROR"):
        pytest.skip("needs the public corpora: set MWP_MIRROR")


@pytest.fixture
def beads():
    text = "Ines has 16 beads and loses 7. She sells the rest for 8 dollars each. What does she earn?"
    return arithmetic.prepare(arithmetic.Row("own/1", text, ["x = ((16 - 7) * 8)"], "72")).problem


@pytest.fixture
def mwp(monkeypatch, capsys):
    """Call the command in this process. Returns its status, output and messages."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["mwp", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return call
