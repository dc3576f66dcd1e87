"""Training the formula reader, which joins a tree decoder to make the whole solver."""

import hashlib
from functools import cache

from pydantic import PositiveFloat, PositiveInt

from mwplib.paths import PACKAGE_DATA
from mwplib.study.runs.solver import SolverPartRun, practice_checksum, reader_checksums


@cache
def _tree_decoder() -> str:
    return hashlib.sha256((PACKAGE_DATA / "solver" / "step.onnx").read_bytes()).hexdigest()


class ReaderRun(SolverPartRun):
    """Its checkpoint has the shipped tree decoder and the new reader. A run that `continues` also practises."""

    kind = "reader"
    notebook = "15_train_reader"

    variant: str = "reader"
    questions: PositiveInt = 130_000  # drawn, and each trained on once
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 4e-4

    def checksums(self) -> dict[str, str]:
        practice = {"practice": practice_checksum("practice")} if self.continues else {}
        return super().checksums() | reader_checksums() | {"tree decoder": _tree_decoder()} | practice

    def seconds(self) -> float:
        if self.encoder == "random":
            return 30 + self.questions / 400
        return (800 if self.continues else 300) + self.questions / 45
