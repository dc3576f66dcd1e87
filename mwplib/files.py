"""Writing files: whole or not at all, and with text that stays text in a spreadsheet."""

import errno
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# A prefix expression begins with + or -, and a spreadsheet would run it. An apostrophe before it says "text".
FORMULA = re.compile(r"^(?=['=+\-@\t\r])")
DRAFTS, LOCK = ".mwp-draft-", "lock"


def clear_drafts(folder: Path) -> None:
    """Remove what killed processes left in `folder`. A draft whose writer lives is locked, and stays."""
    from filelock import FileLock

    for lock in folder.glob(f"{DRAFTS}*/{LOCK}"):
        with suppress(OSError):  # which includes the lock's Timeout
            with FileLock(lock, timeout=0):
                for old in lock.parent.glob("old/*"):  # it was killed between moving a folder out and the new one in
                    if not (folder / old.name).exists():
                        old.rename(folder / old.name)
            shutil.rmtree(lock.parent)


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    """A free path with the name of `path`, in a hidden folder beside it that lasts as long as the block."""
    from filelock import FileLock

    if path.parent.is_file():
        raise NotADirectoryError(errno.ENOTDIR, f"{path.parent} is a file, and no folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    clear_drafts(path.parent)
    with TemporaryDirectory(prefix=DRAFTS, dir=path.parent) as hidden, FileLock(Path(hidden) / LOCK):
        (Path(hidden) / "new").mkdir()
        yield Path(hidden) / "new" / path.name


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block ends without an error.

    A link is followed and not replaced, and a file keeps its permissions.
    """
    try:
        target = Path(os.path.realpath(path))
        with _drafting(target) as draft:
            yield draft
            with draft.open("rb+") as stream:
                os.fsync(stream.fileno())  # or a power cut could leave the new name on an empty file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """An empty folder to fill, which takes the place of `path` only if the block ends without an error."""
    with _drafting(path) as draft:
        draft.mkdir()
        yield draft
        if path.exists():
            old = draft.parents[1] / "old"
            old.mkdir()
            path.rename(old / path.name)
        draft.rename(path)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text, whole or not at all."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def to_csv(frame: "pd.DataFrame") -> str:
    """CSV in which no cell is a formula to a spreadsheet."""

    def guard(cell: object) -> object:
        return FORMULA.sub("'", cell) if isinstance(cell, str) else cell

    return frame.map(guard).to_csv(index=False, lineterminator="\n", float_format="%.6g")


def from_csv(text: str, texts: list[str]) -> "pd.DataFrame":
    """The inverse of `to_csv`. In the columns named by `texts` an empty cell is the empty string."""
    import pandas as pd

    frame = pd.read_csv(io.StringIO(text), dtype=dict.fromkeys(texts, str), keep_default_na=False, na_values=[""])
    return frame.assign(**{name: frame[name].fillna("").str.removeprefix("'") for name in texts})
