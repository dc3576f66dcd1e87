"""A profile is a TOML file: the settings of each kind of run, and grids of runs to make."""

import hashlib
import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from mwplib.errors import InputError
from mwplib.paths import PACKAGE_DATA
from mwplib.study.runs import KINDS, ReaderRun, Run, SolverRun
from mwplib.validation import explained, read_toml

BUILT_IN = PACKAGE_DATA / "profiles"
R = TypeVar("R", bound=Run)


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    description: str = ""
    corpus: str | None = None
    settings: dict[str, dict[str, Any]] = {}
    runs: list[dict[str, Any]] = []


@dataclass(frozen=True)
class Profile:
    """A list of runs, and the settings of each kind."""

    name: str
    source: str  # what loads it again: its name, or the absolute path of its file
    description: str
    settings: dict[str, dict[str, Any]]
    listed: tuple[Run, ...]

    def run(self, kind: type[R], **given: Any) -> R:
        """The run with the `given` settings. The others, and any given as None, are this profile's."""
        given = {key: value for key, value in given.items() if value is not None}
        with explained(f"The {kind.kind} run of profile '{self.name}'"):
            settings = self.settings.get(kind.kind, {}) | given
            wanted = kind.model_construct(**settings)  # unchecked, since a grid may supply what it lacks
            # A grid may have settings of its own, and one that tunes may differ from one that tests.
            for run in sorted(self.listed, key=lambda run: run.tune != wanted.tune):
                if isinstance(run, kind) and all(getattr(run, key) == getattr(wanted, key) for key in kind.identity):
                    return kind(**dict(run) | given)
            return kind(**settings)

    def version_of(self, run: R) -> R:
        """The run of that name, with this profile's settings."""
        return self.run(type(run), **run.model_dump(include={*run.identity, "tune"}))

    def is_smoke_test(self, run: Run) -> bool:
        """Whether `run` is one of `quick`'s own, which are known to learn. Their notebooks assert that they do."""
        return self.name == "quick" and run in self.plan()

    def solver(self) -> SolverRun | None:
        """The last that is tested."""
        return next((run for run in reversed(self.listed) if isinstance(run, SolverRun) and not run.tune), None)

    def reader(self) -> ReaderRun | None:
        """The last that is tested. That of `cpu` ships."""
        return next((run for run in reversed(self.listed) if isinstance(run, ReaderRun) and not run.tune), None)

    def plan(self) -> list[Run]:
        """Every run once, each after the one that it needs."""
        return list(dict.fromkeys(step for run in self.listed for step in (run.prerequisite(self), run) if step))


def load_profile(source: str | Path) -> Profile:
    """`quick`, `cpu`, `paper`, or the path of a profile file."""
    names = sorted(path.stem for path in BUILT_IN.glob("*.toml"))
    path = BUILT_IN / f"{source}.toml" if source in names else Path(source).expanduser().resolve()
    if not path.is_file():
        raise InputError(f"There is no profile '{source}'. Use {', '.join(names)}, or the path of a profile file.")
    if path.stem.lower() in names and path.parent != BUILT_IN:
        raise InputError(f"{path} has a built-in profile's name, and would replace its results. Rename the file.")
    with explained(str(path)):
        file = _File.model_validate(read_toml(path))
    if unknown := file.settings.keys() - KINDS.keys():
        raise InputError(f"{path}: settings.{min(unknown)}: there is no such kind of run. Use {', '.join(KINDS)}.")
    if file.corpus:  # it takes the place of the arithmetic corpora, and is every run's default
        own = (path.parent / Path(file.corpus).expanduser()).resolve()
        if not own.is_file():
            raise InputError(f"{path}: corpus: there is no file {own}.")
        named = {"own": own, "own_checksum": hashlib.sha256(own.read_bytes()).hexdigest()}
        for name, kind in KINDS.items():
            if kind.own_corpus_settings is not None:
                file.settings[name] = kind.own_corpus_settings | file.settings.get(name, {}) | named
    for name, kind in KINDS.items():
        if "profile_folder" in kind.model_fields:
            file.settings[name] = file.settings.get(name, {}) | {"profile_folder": path.parent}
    runs: dict[str, Run] = {}
    for number, grid in enumerate(file.runs, 1):
        with explained(f"{path}: [[runs]] number {number}"):
            for run in _expand(grid, file.settings):
                if runs.setdefault(run.name, run) != run:
                    raise InputError(f"{run.name} is listed twice, with different settings. Give each its own profile.")
    again = str(source if source in names else path)
    return Profile(path.stem, again, file.description, file.settings, tuple(runs.values()))


def _expand(grid: dict[str, Any], settings: dict[str, dict[str, Any]]) -> list[Run]:
    """Every combination of the values that are lists."""
    axes = {key: value if isinstance(value, list) else [value] for key, value in grid.items() if key != "kind"}
    if str(grid.get("kind")) not in KINDS:
        raise InputError(f"kind: use one of {', '.join(KINDS)}.")
    kind, shared = KINDS[grid["kind"]], settings.get(grid["kind"], {})
    return [kind(**shared | dict(zip(axes, cell, strict=True))) for cell in itertools.product(*axes.values())]
