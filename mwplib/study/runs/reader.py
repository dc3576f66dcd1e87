"""Training the formula reader, which joins a tree decoder to make the whole solver."""

import hashlib
from functools import cache

from pydantic import PositiveFloat, PositiveInt

from mwplib.generators.families import catalogue
from mwplib.paths import PACKAGE_DATA
from mwplib.study import checksums
from mwplib.study.runs.base import Run
from mwplib.study.runs.solver import public_files


@cache
def _checksums() -> dict[str, str]:
    written = sorted(path for path in (PACKAGE_DATA / "solver-training").rglob("*.t*") if path.is_file())
    return {
        "written": checksums.digest(path.read_text(encoding="utf-8") for path in written),
        "catalogue": checksums.of_families(catalogue().values()),
        "tree decoder": hashlib.sha256((PACKAGE_DATA / "solver" / "step.onnx").read_bytes()).hexdigest(),
    }


class ReaderRun(Run):
    """Its checkpoint holds the shipped tree decoder and the new reader, and `mwp solve --model` loads it."""

    kind = "reader"
    notebook = "15_train_reader"
    identity = ("variant", "seed")
    frameworks = ("torch", "onnx")
    checkpoint = "solver"

    variant: str = "reader"  # a name for the settings below
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    questions: PositiveInt = 130_000  # drawn, and each trained on once
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 4e-4

    @property
    def model(self) -> str:
        return "solver"

    @property
    def label(self) -> str:
        return self.variant

    def files(self) -> list[str]:
        return [] if self.generated else public_files()

    def checksums(self) -> dict[str, str]:
        return super().checksums() | _checksums()

    def seconds(self) -> float:
        return 30 + self.questions / 400 if self.encoder == "random" else 300 + self.questions / 45
