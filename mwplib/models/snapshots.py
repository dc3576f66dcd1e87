"""The state of an unfinished training, saved now and then so that a run which is cut off can go on from there."""

import os
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from mwplib import files


@dataclass
class Snapshots:
    """`key` names the settings and the data. A snapshot made under another key is passed over."""

    path: Path
    key: str
    seconds: float = field(default_factory=lambda: float(os.environ.get("MWP_SNAPSHOT_SECONDS", 120)))  # between two
    _last: float = field(default_factory=time.monotonic, repr=False)

    def due(self) -> bool:
        """Whether it is time to save again."""
        return time.monotonic() - self._last >= self.seconds

    def save(self, arrays: Mapping[str, np.ndarray], losses: list[float]) -> None:
        """Replace the snapshot with `arrays`, and the loss of each step so far."""
        with files.replacing(self.path) as draft, draft.open("wb") as stream:
            np.savez(stream, allow_pickle=False, key=self.key, losses=losses, **arrays)
        self._last = time.monotonic()

    def load(self) -> tuple[dict[str, np.ndarray], list[float]]:
        """The arrays, and the loss of each step that is done. Both are empty where training starts afresh."""
        files.clear_drafts(self.path.parent)
        with suppress(FileNotFoundError, BadZipFile, EOFError, ValueError), self.path.open("rb") as stream:
            arrays = dict(np.load(stream))
            if arrays.pop("key") == self.key:
                losses = arrays.pop("losses").tolist()
                print(f"Resuming after step {len(losses):,}", file=sys.stderr)
                return arrays, losses
        return {}, []
