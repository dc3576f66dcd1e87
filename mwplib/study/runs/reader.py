"""Training the formula reader, which joins a tree decoder to make the whole solver."""

import hashlib
from functools import cache

from pydantic import PositiveFloat, PositiveInt

from mwplib.generators.families import catalogue
from mwplib.paths import PACKAGE_DATA
from mwplib.study import checksums
from mwplib.study.runs.solver import SolverPartRun


@cache
def _checksums() -> dict[str, str]:
    files = (PACKAGE_DATA / "solver-training").rglob("*.t*")
    written = sorted(path for path in files if path.is_file() and path.parent.name != "school")  # it draws on the rest
    return {
        "written": checksums.digest(path.read_text(encoding="utf-8") for path in written),
        "catalogue": checksums.of_families(catalogue().values()),
        "tree decoder": hashlib.sha256((PACKAGE_DATA / "solver" / "step.onnx").read_bytes()).hexdigest(),
    }


@cache
def _practice() -> str:
    files = sorted(PACKAGE_DATA.glob("solver-training/practice/*.jsonl"))
    return checksums.digest(path.read_text(encoding="utf-8") for path in files)


class ReaderRun(SolverPartRun):
    """Its checkpoint has the shipped tree decoder and the new reader. A run that `continues` also practises."""

    kind = "reader"
    notebook = "15_train_reader"

    variant: str = "reader"
    questions: PositiveInt = 130_000  # drawn, and each trained on once
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 4e-4

    def checksums(self) -> dict[str, str]:
        return super().checksums() | _checksums() | ({"practice": _practice()} if self.continues else {})

    def seconds(self) -> float:
        if self.encoder == "random":
            return 30 + self.questions / 400
        return (800 if self.continues else 300) + self.questions / 45
