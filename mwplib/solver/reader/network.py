"""The formula reader's files in a solver's folder: its settings and its ONNX graph."""

from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel
from tokenizers import Tokenizer

from mwplib import files
from mwplib.problem import Problem
from mwplib.solver import network
from mwplib.solver.features import Question, Reader
from mwplib.solver.reader.numbers import stand_in
from mwplib.solver.reader.slots import IDLE, SETTING
from mwplib.validation import explained

SETTINGS, TOKENIZER, GRAPH = network.READER_FILES
# The kinds of question that are of no family. The tree decoder takes a story, and whatever else is no course question.
STORY, UNKNOWN, NO_NUMBER = OTHER_KINDS = "(story)", "(unknown formula)", "(asks for no number)"
UNSAID = "(unsaid)"  # a switch's option, where the question does not set it


class Form(BaseModel):
    """What the model says about one family."""

    depths: dict[str, int]  # of each slot: 0 for a number, 1 for a vector, 2 for a matrix
    switches: dict[str, list[str]]

    @property
    def roles(self) -> list[str]:
        """What a number of its question can be."""
        return [IDLE, SETTING, *self.depths]


class Settings(BaseModel):
    """The content of reader.json."""

    format: Literal[1]
    size: network.Size
    forms: dict[str, Form]
    familiar: str = ""  # the words of the answerable questions that it trained on, with spaces between them
    error_rates: dict[str, float] = {}  # of FAMILY/SWITCH, on questions like those that it trained on
    calibration: dict[str, float] = {}  # the weights of a logistic regression, by the name of the evidence
    min_confidence: float = 0.5

    @cached_property
    def familiar_words(self) -> frozenset[str]:
        """The words of `familiar`."""
        return frozenset(self.familiar.split())

    @cached_property
    def kinds(self) -> list[str]:
        """The outputs of the head that names the formula."""
        return [*self.forms, *OTHER_KINDS]

    @cached_property
    def roles(self) -> dict[tuple[str, str], int]:
        """The place of each family's role among the outputs for a number."""
        pairs = ((name, role) for name, form in self.forms.items() for role in form.roles)
        return {pair: place for place, pair in enumerate(pairs)}

    @cached_property
    def options(self) -> dict[tuple[str, str, str], int]:
        """The place of each option of each family's switches among the outputs for the question."""
        triples = (
            (name, switch, option)
            for name, form in self.forms.items()
            for switch, options in form.switches.items()
            for option in (UNSAID, *options)
        )
        return {triple: place for place, triple in enumerate(triples)}

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        """The settings of the reader in `folder`."""
        with explained(f"The solver in {folder} is damaged or incomplete: {SETTINGS}"):
            return cls.model_validate_json((folder / SETTINGS).read_text(encoding="utf-8-sig"))

    def write(self, folder: Path) -> None:
        """Replace the reader's settings in `folder`."""
        files.write_text(folder / SETTINGS, self.model_dump_json() + "\n")


class Logits(NamedTuple):
    """What the network says about a question with N numbers."""

    kinds: np.ndarray
    roles: np.ndarray  # (N, roles)
    negated: np.ndarray  # (N, 1): that its slot takes the negative of a number
    options: np.ndarray
    percent: np.ndarray  # (1,): that the answer is wanted in percent


class Network:
    """The reader's heads. They sit on the encoder of `shared`, or in a solver of format 1 on one of their own."""

    def __init__(self, folder: Path, shared: network.Network) -> None:
        self.settings = Settings.read(folder)
        self._shared, self.reader = shared, None
        with network.loading(folder):
            self._graph = network.session(folder / GRAPH)
            if shared.settings.format == 1:
                self.reader = Reader(Tokenizer.from_file(str(folder / TOKENIZER)), stand_in)

    def run(self, problem: Problem) -> Logits | None:
        """`problem` has its slot numbers. None if it has more tokens than the encoder has positions."""
        if self.reader:
            return self._run_own_encoder(self.reader.read(problem))
        if not (memory := self._shared.encode(problem.text)):
            return None
        return Logits(*self._graph.run(None, {"x": memory.tokens, "places": memory.view.slot_places.astype("int64")}))

    def _run_own_encoder(self, question: Question) -> Logits | None:
        if len(question.tokens) > self.settings.size.positions:
            return None
        inputs = {
            "tokens": question.tokens.astype("int64"),
            "marks": question.marks.astype("float32"),
            "graphs": question.graphs.astype("float32"),
            "places": question.places.astype("int64"),
        }
        return Logits(*self._graph.run(None, inputs))
