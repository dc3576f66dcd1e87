"""Training the graph-to-tree model of Tran et al. 2021."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from mwplib.study.runs.base import COURSE, AnyCorpusRun, Dropout

VARIANT = re.compile(r"full|no-gnn|aug-[1-9]\d*(-equal-steps)?|released-[1-9]\d*(-no-gnn)?")
RELEASED = {"encoder": "scratch", "equal_tokens": True}  # the model of the authors' code, which is not the paper's


class Graph2TreeRun(AnyCorpusRun):
    """One variant, corpus and seed."""

    kind = "graph2tree"
    notebook = "06_train_graph2tree"
    identity = ("variant", "corpus", "split", "fold", "seed")
    frameworks = ("torch", "transformers")

    variant: str = "full"
    encoder: str = "google-t5/t5-small"
    equal_tokens: bool = False  # the graph of neighbours also links equal tokens
    layers: Annotated[int, Field(ge=1, le=24)]
    epochs: PositiveInt
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat
    schedule: Literal["cosine", "constant"] = "cosine"
    dropout: Dropout = 0.1
    beam: PositiveInt = 5
    samples: NonNegativeInt = 100  # for multiple choice, which only `full` takes

    @model_validator(mode="after")
    def _known_variant(self) -> Self:
        if not VARIANT.fullmatch(self.variant):
            raise ValueError("variant: use full, no-gnn, aug-N, aug-N-equal-steps, released-N or released-N-no-gnn")
        thinned = self.variant not in ("full", "no-gnn")
        if thinned and (self.corpus != COURSE or self.augmentations > self.value_sets):
            raise ValueError(f"variant: this one thins the course corpus, to N of its {self.value_sets} value sets")
        return self

    @model_validator(mode="before")
    @classmethod
    def _as_released(cls, given: dict[str, Any]) -> dict[str, Any]:
        return RELEASED | given if str(given.get("variant")).startswith("released") else given

    @property
    def label(self) -> str:
        return self.variant

    @property
    def augmentations(self) -> int:
        kept = re.search(r"\d+", self.variant)
        return int(kept[0]) if kept else self.value_sets

    @property
    def gnn(self) -> bool:
        """Whether the model has its graph network."""
        return not self.variant.endswith("no-gnn")

    @property
    def passes(self) -> int:
        """The epochs, or for `equal-steps` as many as give a thinned corpus the steps of the whole one."""
        if not self.variant.endswith("equal-steps"):
            return self.epochs
        whole_steps = math.ceil(self.training_size / self.batch_size)
        thinned_steps = math.ceil(self.training_size * self.augmentations / self.value_sets / self.batch_size)
        return round(self.epochs * whole_steps / thinned_steps)

    def seconds(self) -> float:
        trained = self.passes * self.training_size * self.augmentations / self.value_sets
        if self.encoder == "random":
            return 20 + trained / 400
        if self.corpus != COURSE:
            return 30 + trained * (self.layers + 0.7) / 150
        sampling = 2 * self.samples if self.variant == "full" else 0
        return 150 + sampling + trained * (self.layers + 0.7) / 107
