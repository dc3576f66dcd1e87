"""What a run leaves: `run.json`, and `predictions.csv.gz` with a row a test problem. Neither holds corpus text."""

import gzip
import hashlib
import platform
import re
import shutil
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from filelock import BaseFileLock, FileLock
from pydantic import BaseModel

from mwplib import files, paths
from mwplib.corpora import ids
from mwplib.errors import InputError
from mwplib.models import checkpoints
from mwplib.models.hardware import Hardware
from mwplib.models.snapshots import Snapshots
from mwplib.study.checksums import digest
from mwplib.study.profiles import Profile, load_profile
from mwplib.study.runs import KINDS, Run
from mwplib.validation import explained

LIBRARIES = (
    *("keras", "tensorflow", "jax", "torch", "transformers", "onnxruntime"),
    *("tokenizers", "numpy", "sklearn", "sacrebleu"),
)
TEXT_COLUMNS = ["id", "split", "test_set", "topic", "group", "predicted", "gold", "error"]
PREDICTIONS = "predictions.csv.gz"
SNAPSHOT = "unfinished.npz"
KEPT = re.compile(r"\.kept-[0-9a-f]{8}$")  # ends the name of a folder that lies beside a run's own


class Record(BaseModel):
    """The content of run.json."""

    format: Literal[1]
    name: str
    kind: str
    model: str
    variant: str
    seed: int
    parameters: dict[str, Any]
    data: dict[str, str]  # checksums
    starts_from: dict[str, Any] | None  # the parameters and data of the run whose checkpoint it loaded
    trained_on: int
    commit: str | None
    libraries: dict[str, str]
    device: dict[str, str]
    seconds: float
    loss: list[float]
    predictions: str | None  # the checksum of the predictions' text


def _commit() -> str | None:
    """The commit of the library's own checkout, if it has one."""
    checkout = paths.PACKAGE_DATA.parents[1]
    if not (checkout / ".git").exists():
        return None
    try:
        command = ["git", "rev-parse", "HEAD"]
        return subprocess.check_output(command, cwd=checkout, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def _write(folder: Path, record: Record, predictions: str | None) -> None:
    if predictions:
        with files.replacing(folder / PREDICTIONS) as draft:
            draft.write_bytes(gzip.compress(predictions.encode(), mtime=0))
    files.write_text(folder / "run.json", record.model_dump_json(indent=1) + "\n")


@dataclass(frozen=True)
class Results:
    """The folder of one profile's results."""

    profile: Profile
    folder: Path
    opened: float = field(default_factory=time.monotonic, compare=False, repr=False)
    commit: str | None = field(default_factory=_commit, compare=False, repr=False)

    @classmethod
    def open(cls, profile: str | Path, out: str | Path | None = None) -> "Results":
        """The results of a profile, which is a built-in one's name or a file. `out` stands in for `results/`."""
        loaded = load_profile(profile)
        return cls(loaded, paths.results(loaded.name, out))

    @classmethod
    def for_reading(cls, profile: str | Path, out: str | Path | None = None) -> "Results":
        """Like `open`, but where there are no records a built-in profile has those that came with the library."""
        results = cls.open(profile, out)
        bundled = replace(results, folder=paths.bundled() / "results" / results.profile.name)
        return bundled if not out and not results.names() and bundled.names() else results

    @classmethod
    def committed(cls) -> "Results":
        """The `cpu` records that came with the library."""
        return cls.open("cpu", paths.bundled() / "results")

    def of(self, name: str) -> Path:
        """The folder of the run called `name`."""
        return self.folder / "runs" / name

    def lock(self, run: Run | None = None) -> BaseFileLock:
        """On a run, or on the report. The system frees it when its process dies."""
        return FileLock((self.of(run.name) if run else self.folder) / ".lock")

    def checkpoint(self, run: Run) -> Path:
        """Where the run's weights are, or go."""
        return checkpoints.migrate(self.home(run) / run.checkpoint)

    def home(self, run: Run) -> Path:
        """The run's folder. It is the folder of its name, unless that would replace a record with other settings.

        Then a run with other settings than its profile's gets a folder beside that one. A run with the profile's
        settings keeps the folder, and `make_room` moves the old record out of it.
        """
        if self._displaces(run) and run != self.profile.version_of(run):
            return self.of(f"{run.name}.kept-{self._key(run)[:8]}")
        return self.of(run.name)

    def _key(self, run: Run) -> str:
        return digest(map(str, [run.model_dump(), run.checksums(), self._starts_from(run)]))

    def _displaces(self, run: Run) -> bool:
        if not (self.of(run.name) / "run.json").exists():
            return False
        try:
            return bool(self._differences(self.read(run.name), run))
        except InputError:  # a damaged record may yet be mended, and its checkpoint may be whole
            return True

    def make_room(self, run: Run) -> Path | None:
        """Move a record that `run` would replace, with its checkpoint, to a folder beside. Returns that folder."""
        folder = self.of(run.name)
        if not self._displaces(run) or self.home(run) != folder:
            return None
        record = folder / "run.json"
        kept = self.of(f"{run.name}.kept-{hashlib.sha256(record.read_bytes()).hexdigest()[:8]}")
        kept.mkdir(exist_ok=True)
        for path in folder.iterdir():
            if path != record and not path.name.startswith((".", "unfinished")):
                shutil.rmtree(kept / path.name, ignore_errors=True)  # the same record may have been kept before
                path.replace(kept / path.name)
        record.replace(kept / record.name)  # last, so that a move which is cut off goes on the next time
        return kept

    @contextmanager
    def new_checkpoint(self, run: Run) -> Iterator[Path]:
        """A path to store the run's weights at. They appear whole when the block ends."""
        self.make_room(run)
        path = self.home(run) / run.checkpoint
        replacing = files.replacing if path.suffix else files.replacing_folder
        with replacing(path) as draft:
            yield draft

    def _snapshot(self, run: Run) -> Path:
        own_settings = run != self.profile.version_of(run)
        return self.of(run.name) / (f"unfinished-{self._key(run)[:8]}.npz" if own_settings else SNAPSHOT)

    def snapshots(self, run: Run, hardware: Hardware) -> Snapshots:
        """Where a training saves its state until its record is written."""
        key = digest(map(str, [run.model_dump(), run.checksums(), self._starts_from(run), hardware.device]))
        return Snapshots(self._snapshot(run), key)

    def starting_checkpoint(self, run: Run) -> Path | None:
        """The weights that `run` starts from, if it does."""
        needed = run.prerequisite(self.profile)
        if needed and not (self.finished(needed) and self.checkpoint(needed).exists()):
            identity = needed.model_dump(include={*needed.identity})
            raise InputError(
                f"{run.name} starts from {self.checkpoint(needed)}, which is missing or stale. Make it with "
                f"{needed.notebook}.ipynb, setting {identity}, or let `mwp run` make both."
            )
        return self.checkpoint(needed) if needed else None

    def _starts_from(self, run: Run) -> dict[str, Any] | None:
        needed = run.prerequisite(self.profile)
        return needed.model_dump() | {"data": needed.checksums()} if needed else None

    def save(
        self, run: Run, hardware: Hardware, trained_on: int, loss: Sequence[float], rows: pd.DataFrame | None = None
    ) -> Record:
        """Write the record of a run that began when this folder was opened. `run.json` comes last, and seals it."""
        text = None if rows is None else files.to_csv(rows)
        self.make_room(run)
        folder = self.home(run)
        owners = packages_distributions()
        record = Record(
            format=1,
            name=run.name,
            kind=run.kind,
            model=run.model,
            variant=run.label,
            seed=run.seed,
            parameters=run.model_dump(),
            data=run.checksums(),
            starts_from=self._starts_from(run),
            trained_on=trained_on,
            commit=self.commit,
            libraries={"python": platform.python_version()}
            | {name: version(owners[name][0]) for name in LIBRARIES if name in sys.modules and name in owners},
            device=hardware._asdict(),
            seconds=round(time.monotonic() - self.opened, 1),
            loss=[float(f"{value:.4g}") for value in loss],
            predictions=text and digest([text]),
        )
        _write(folder, record, text)
        self._snapshot(run).unlink(missing_ok=True)
        return record

    def replace_predictions(self, name: str, rows: pd.DataFrame) -> None:
        """For a model that has been scored again, and not trained again."""
        text = files.to_csv(rows)
        _write(self.of(name), self.read(name).model_copy(update={"predictions": digest([text])}), text)

    def names(self) -> list[str]:
        """The names of the folders that hold a record."""
        return sorted(path.parent.name for path in self.folder.glob("runs/*/run.json"))

    def read(self, name: str) -> Record:
        """Raises `InputError` unless the record is whole."""
        path = self.of(name) / "run.json"
        with explained(str(path)):
            record = Record.model_validate_json(path.read_text(encoding="utf-8-sig"))
        if record.name != KEPT.sub("", name):
            raise InputError(f"{path} is the record of {record.name}, in another run's folder.")
        if record.predictions and digest([self._predictions(name)]) != record.predictions:
            raise InputError(f"{path.with_name(PREDICTIONS)} has changed since its run wrote it.")
        return record

    def _predictions(self, name: str) -> str:
        path = self.of(name) / PREDICTIONS
        with explained(str(path)):
            try:
                return gzip.decompress(path.read_bytes()).decode()
            except (gzip.BadGzipFile, EOFError, zlib.error):
                raise InputError("it is damaged.") from None

    def rows(self, name: str) -> pd.DataFrame:
        """A record's predictions."""
        rows = files.from_csv(self._predictions(name), TEXT_COLUMNS)
        if rows.id.str.contains("/dev/|svamp/raw/|ml-2800/").any():
            rows[["id", "group"]] = list(map(ids.migrate, rows.id, rows.group))
        return rows

    def staleness(self, record: Record) -> str:
        """How the record differs from the profile's run of that name, if it does. The commit plays no part."""
        return self._differences(record, self.profile.version_of(self.run_of(record)))

    def run_of(self, record: Record) -> Run:
        """The run that made `record`, with the places of the profile's own files."""
        if record.kind not in KINDS:
            raise InputError(f"{record.name}: '{record.kind}' is no kind of run that this version knows")
        return self._run_of(record, KINDS[record.kind])

    def _run_of(self, record: Record, kind: type[Run]) -> Run:
        unrecorded = {name for name, setting in kind.model_fields.items() if setting.exclude}
        with explained(str(self.of(record.name) / "run.json")):
            places = {
                key: value for key, value in self.profile.settings.get(kind.kind, {}).items() if key in unrecorded
            }
            return kind(**record.parameters | places)  # a setting that came later than the record takes its default

    def _differences(self, record: Record, run: Run) -> str:
        made, now = self._run_of(record, type(run)).model_dump(), run.model_dump()
        changes = [f"{key} is {value}, not {now[key]}" for key, value in made.items() if value != now[key]]
        if not run.same_data(record.data):
            changes.append("its data has changed")
        if self._started_from(record, run) != self._starts_from(run):
            changes.append("the run that it starts from has changed")
        return "; ".join(changes)

    def _started_from(self, record: Record, run: Run) -> dict[str, Any] | None:
        """The record's `starts_from`, with the defaults of any settings that came later."""
        if not (record.starts_from and (needed := run.prerequisite(self.profile))):
            return record.starts_from
        settings = {key: value for key, value in record.starts_from.items() if key != "data"}
        with explained(f"{self.of(record.name) / 'run.json'}: starts_from"):
            return record.starts_from | type(needed)(**settings).model_dump()

    def finished(self, run: Run) -> bool:
        """Whether the run has a whole and current record."""
        try:
            return not self.staleness(self.read(run.name))
        except InputError:
            return False
