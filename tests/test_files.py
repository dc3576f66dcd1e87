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
