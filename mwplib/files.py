"""Writing files: whole or not at all, and with text that stays text in a spreadsheet."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

# A prefix expression begins with + or -, and a spreadsheet would run it. An apostrophe before it says "text".
FORMULA = re.compile(r"^(?=['=+\-@\t\r])")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def to_csv(frame: pd.DataFrame) -> str:
    def guard(cell: object) -> object:
        return FORMULA.sub("'", cell) if isinstance(cell, str) else cell

    return frame.map(guard).to_csv(index=False, lineterminator="\n", float_format="%.6g")


def from_csv(text: str, texts: list[str]) -> pd.DataFrame:
    """The inverse of `to_csv`. In the columns named by `texts` an empty cell is the empty string."""
    frame = pd.read_csv(io.StringIO(text), dtype=dict.fromkeys(texts, str), keep_default_na=False, na_values=[""])
    return frame.assign(**{name: frame[name].fillna("").str.removeprefix("'") for name in texts})
