"""A trained solver's folder: its settings, its tokenizer and its two ONNX graphs."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import onnxruntime
from pydantic import BaseModel
from tokenizers import Tokenizer

from mwplib import files
from mwplib.errors import InputError
from mwplib.expression import OPERATORS
from mwplib.problem import Problem
from mwplib.solver.history import History
from mwplib.solver.view import View, Viewer
from mwplib.validation import explained

SETTINGS, TOKENIZER = "solver.json", "tokenizer.json"
PARTS = ("encode", "step")
FILES = (SETTINGS, TOKENIZER, *(f"{part}.onnx" for part in PARTS))
READER_FILES = ("reader.json", "reader-tokenizer.json", "reader.onnx")  # a solver may have none of these


def check_replaceable(folder: Path, force: bool) -> None:
    """Raises `InputError` unless `folder` is new or empty or, with `force`, holds a solver and nothing else."""
    held = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if other := sorted(held - {*FILES, *READER_FILES}):
        raise InputError(f"{folder} holds {other[0]}, which is no part of a solver. Name a new or empty folder.")
    if held and not force:
        raise InputError(f"{folder} holds a solver already. Name another folder, or replace that solver with --force.")


class Size(BaseModel):
    """The encoder's dimensions."""

    vocabulary: int
    positions: int
    width: int
    layers: int
    heads: int
    inner: int


class Settings(BaseModel):
    """The content of solver.json."""

    format: Literal[1, 2]  # `Viewer` says what each reads
    size: Size
    operators: list[str]
    constants: list[str]
    kinds: dict[str, str]  # from a kind of question to its topic; a kind with no topic is declined
    graphs: bool = True
    calibration: dict[str, float] = {}  # the weights of a logistic regression, by the name of the evidence
    min_confidence: float = 0.5

    @property
    def fixed(self) -> list[str | Fraction]:
        """The choices that every question has."""
        return ["", *self.operators, *map(Fraction, self.constants)]

    def arities(self, choices: int) -> np.ndarray:
        """How many operands each choice takes."""
        return np.pad([OPERATORS[each].arity for each in self.operators], (1, choices - len(self.operators) - 1))

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        """The settings of the solver in `folder`."""
        with explained(f"{folder} is no trained solver: {SETTINGS}"):
            return cls.model_validate_json((folder / SETTINGS).read_text(encoding="utf-8-sig"))

    def write(self, folder: Path) -> None:
        """Replace the settings of the solver in `folder`."""
        files.write_text(folder / SETTINGS, self.model_dump_json(indent=1) + "\n")


class Memory(NamedTuple):
    """An encoded question: L tokens, C choices, width d."""

    view: View
    tokens: np.ndarray  # (L, d)
    choices: np.ndarray  # (C, d)
    summary: np.ndarray  # (1, d)
    read: np.ndarray  # (layers, L, 2d): the decoder's keys and values
    kinds: np.ndarray  # log-probabilities
    outcomes: np.ndarray  # log-probabilities


def session(path: Path) -> onnxruntime.InferenceSession:
    """An ONNX graph, on one core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Turn a failure to read a tokenizer or a graph into an `InputError`."""
    try:
        yield
    except Exception as error:  # neither library has a common class for its errors
        raise InputError(f"The solver in {folder} is damaged or incomplete: {error}") from None


class Network:
    """One question at a time: int8 rounding depends on the whole input, so batches would make answers vary."""

    def __init__(self, folder: Path) -> None:
        self.settings = Settings.read(folder)
        self.fixed = self.settings.fixed
        with loading(folder):
            self.viewer = Viewer(Tokenizer.from_file(str(folder / TOKENIZER)), self.settings.format)
            self._parts = {part: session(folder / f"{part}.onnx") for part in PARTS}
        self.encode = lru_cache(maxsize=8)(self._encode)  # a formula reader and the tree decoder share one pass

    def _encode(self, text: str) -> Memory | None:
        """Run the encoder and the two heads. None if the text has more tokens than the encoder has positions."""
        view = self.viewer.view(Problem.unsolved(text))
        if len((question := view.question).tokens) > self.settings.size.positions:
            return None
        inputs = {
            "tokens": question.tokens.astype("int64"),
            "marks": question.marks.astype("float32"),
            "graphs": question.graphs.astype("float32") * self.settings.graphs,
        }
        tokens, fixed, *rest = self._parts["encode"].run(None, inputs)
        return Memory(view, tokens, np.concatenate([fixed, tokens[question.places]]), *rest)

    def step(self, history: History, cache: np.ndarray, memory: Memory) -> list[np.ndarray]:
        """The logit of each choice, and the cache with this step in it."""
        inputs = {
            "step": np.array(history[:3], "int64"),
            "flags": history.flags(len(memory.choices), len(self.fixed)).astype("float32"),
            "cache": cache,
        }
        return self._parts["step"].run(
            None, inputs | {key: getattr(memory, key) for key in ("choices", "summary", "read")}
        )
