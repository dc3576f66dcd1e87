"""Writing files: whole or not at all, and with text that stays text in a spreadsheet."""

import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
        with draft.open("rb+") as stream:
            os.fsync(stream.fileno())  # or a power cut could leave the new name on an empty file
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """The same for a folder."""
    draft, old = (path.with_name(f".{os.getpid()}.{age}.{path.name}") for age in ("new", "old"))
    draft.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        if path.exists():
            path.rename(old)
        draft.rename(path)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def to_csv(frame: "pd.DataFrame") -> str:
    def guard(cell: object) -> object:
        return FORMULA.sub("'", cell) if isinstance(cell, str) else cell

    return frame.map(guard).to_csv(index=False, lineterminator="\n", float_format="%.6g")


def from_csv(text: str, texts: list[str]) -> "pd.DataFrame":
    """The inverse of `to_csv`. In the columns named by `texts` an empty cell is the empty string."""
    import pandas as pd

    frame = pd.read_csv(io.StringIO(text), dtype=dict.fromkeys(texts, str), keep_default_na=False, na_values=[""])
    return frame.assign(**{name: frame[name].fillna("").str.removeprefix("'") for name in texts})
