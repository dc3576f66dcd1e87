"""A working copy of the study, for a library that was installed away from its checkout."""

import shutil
from pathlib import Path

from .. import files, paths
from ..errors import InputError

PATTERNS = (
    *("notebooks/[0-9]*.ipynb", "notebooks/conftest.py", "notebooks/sanitize.cfg", "README.md", "LICENSE", "docs/*.*"),
    *("data/*.*", "results/cpu/runs/*/run.json", "results/cpu/runs/*/predictions.csv.gz", "results/cpu/scores.csv"),
    *("results/cpu/tables/*", "results/cpu/figures/*"),
)


def copy_study(folder: Path) -> None:
    """No file that is already there is replaced."""
    source = paths.bundled()
    copies = {path: folder / path.relative_to(source) for pattern in PATTERNS for path in sorted(source.glob(pattern))}
    for original, copy in copies.items():
        if copy.exists() and (copy.is_dir() or copy.read_bytes() != original.read_bytes()):
            raise InputError(f"{copy} is there already, and differs from the study's. Name a new or empty folder.")
    for original, copy in copies.items():
        if not copy.exists():
            with files.replacing(copy) as draft:
                shutil.copyfile(original, draft)
