"""A working copy of the study, for a library that was installed away from its checkout, and its upkeep."""

import hashlib
import json
import shlex
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from mwplib import files, paths
from mwplib.errors import InputError
from mwplib.study.records import PREDICTIONS, Results

EXAMPLE = "examples/gru.py"
NOTEBOOKS = "notebooks/[0-9]*.ipynb"
PAGES = (
    *(
        "notebooks/conftest.py",
        "notebooks/sanitize.cfg",
        "README.md",
        "CHANGELOG.md",
        "LICENSE",
        "docs/*.*",
        "data/*.*",
    ),
    *("results/cpu/scores.csv", "results/cpu/tables/*", "results/cpu/figures/*", EXAMPLE),
)
RECORDS = (f"results/cpu/runs/*/{PREDICTIONS}", "results/cpu/runs/*/run.json")
MANIFEST = ".mwp-study.json"  # the fingerprint of each file as it was copied, which tells whether it has been edited
FIRST_MANIFEST = paths.PACKAGE_DATA / "study-0.1.json"  # version 0.1 wrote none, and this is what it copied


def _bundled(*patterns: str) -> dict[str, Path]:
    """The library's copy of each file, by its path in a study's folder."""
    source = paths.bundled()
    found = (path for pattern in patterns for path in sorted(source.glob(pattern)))
    example = {EXAMPLE: paths.PACKAGE_DATA.parent / "models" / "gru.py"} if EXAMPLE in patterns else {}
    return {path.relative_to(source).as_posix(): path for path in found} | example


def _read_notebook(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (ValueError, TypeError):
        return {}  # a damaged notebook counts as an edited one


def fingerprint(path: Path) -> str:
    """A checksum that an edit changes. Executing a notebook is no edit."""
    if path.suffix == ".ipynb":
        cells = _read_notebook(path).get("cells", [])
        content = json.dumps(["".join(cell["source"]) for cell in cells]).encode()
    else:
        content = path.read_bytes()
    return hashlib.sha256(content).hexdigest()[:16]


def _is_edited(folder: Path, name: str) -> bool:
    manifest = folder / MANIFEST if (folder / MANIFEST).exists() else FIRST_MANIFEST
    return fingerprint(folder / name) != json.loads(manifest.read_text(encoding="utf-8")).get(name)


def _version(notebook: Path) -> str | None:
    """The version of the library that a notebook was written for."""
    return _read_notebook(notebook).get("metadata", {}).get("mwplib")


def _copy(original: Path, copy: Path) -> None:
    with files.replacing(copy) as draft:
        shutil.copyfile(original, draft)


def _write_manifest(folder: Path) -> None:
    fingerprints = {name: fingerprint(path) for name, path in _bundled(NOTEBOOKS, *PAGES).items()}
    files.write_text(folder / MANIFEST, json.dumps(fingerprints, indent=1) + "\n")


def update_command(folder: Path) -> str:
    """The command that brings `folder` up to date."""
    return f"mwp init {shlex.quote(str(folder))} --update"


def copy_study(folder: Path) -> None:
    """Copy the notebooks, the docs and the committed results. No file that is already there is replaced."""
    originals = _bundled(NOTEBOOKS, *PAGES, *RECORDS)
    for name, original in originals.items():
        copy = folder / name
        if copy.exists() and (copy.is_dir() or copy.read_bytes() != original.read_bytes()):
            raise InputError(
                f"{copy} is there already, and differs from the study's. Name a new or empty folder or, to bring "
                f"a study's folder up to date, use: {update_command(folder)}"
            )
    for name, original in originals.items():
        if not (folder / name).exists():
            _copy(original, folder / name)
    _write_manifest(folder)


def outdated_notebooks(folder: Path) -> list[str]:
    """The names of the study's notebooks in `folder` that were written for another version of the library."""
    originals = _bundled(NOTEBOOKS).items()
    return [name for name, ours in originals if (folder / name).exists() and _version(folder / name) != _version(ours)]


def notebook_to_run(folder: Path, stem: str, anywhere: bool) -> Path:
    """The notebook in `folder`. The library's own stands in for an outdated one, unless that has been edited.

    With `anywhere`, it also stands in for a missing one.
    """
    name = f"notebooks/{stem}.ipynb"
    path, original = folder / name, paths.bundled() / name
    if not path.exists():
        if anywhere or outdated_notebooks(folder):
            return original
        raise InputError(f"{path} is missing. Run mwp in a checkout, or in a folder made by: mwp init DIR")
    if _version(path) == _version(original):
        return path
    if _is_edited(folder, name):
        raise InputError(
            f"{path} was written for another version of mwplib, and has been edited. This brings it up to date, "
            f"and keeps your version beside it: {update_command(folder)}"
        )
    return original


def update_study(folder: Path) -> Iterator[str]:
    """Bring a study's folder up to date, and lose nothing of the user's. Yields what the user should know."""
    if not (folder / "notebooks").is_dir():
        raise InputError(f"{folder} holds no study to update. Make one with: mwp init {shlex.quote(str(folder))}")
    outdated = outdated_notebooks(folder)
    for name, original in _bundled(NOTEBOOKS, *PAGES).items():
        copy = folder / name
        if copy.exists() and fingerprint(copy) == fingerprint(original) and name not in outdated:
            continue
        if copy.exists() and _is_edited(folder, name):
            if name not in outdated:
                yield f"{copy} has your edits, and is left as it is."
                continue
            kept = _free_path(copy)
            _copy(copy, kept)
            yield f"{copy} had your edits. They are in {kept.name}: copy those that you need into the new notebook."
        _copy(original, copy)
    _update_records(folder)
    _write_manifest(folder)


def _free_path(notebook: Path) -> Path:
    paths_beside = (notebook.with_suffix(f".edited-{number}.ipynb") for number in count(1))
    return next(path for path in paths_beside if not path.exists())


def _update_records(folder: Path) -> None:
    """A run that has no current record gets the library's. A stale one is kept beside it."""
    theirs, ours = Results.open("cpu", folder / "results"), Results.committed()
    for run in theirs.profile.plan():
        if ours.finished(run) and not theirs.finished(run):
            theirs.make_room(run)
            for name in PREDICTIONS, "run.json":  # in this order, since run.json seals a record
                if (ours.of(run.name) / name).exists():
                    _copy(ours.of(run.name) / name, theirs.of(run.name) / name)
