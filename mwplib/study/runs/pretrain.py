"""Pre-training a Transformer on plain sentences."""

from typing import Any, Literal

from pydantic import PositiveFloat, PositiveInt, model_validator

from mwplib.corpora import imdb
from mwplib.models.transformer.sizes import SIZES
from mwplib.study import checksums
from mwplib.study.runs.base import Dropout, Run

FLOPS = 87e9  # a second, on 2 cores


class TransformerSettings(Run):
    """The settings that pre-training and training share."""

    frameworks = ("keras",)

    size: Literal[1, 2, 3] = 3
    epochs: PositiveInt
    batch_size: PositiveInt = 128
    dropout: Dropout = 0.1
    schedule: Literal["cosine", "inverse-square-root"] = "cosine"
    learning_rate: PositiveFloat = 1e-3

    @model_validator(mode="before")
    @classmethod
    def _gentler_for_type_1(cls, given: dict[str, Any]) -> dict[str, Any]:
        """At the smaller sizes' rate, its training loss all but stalls."""
        return {"learning_rate": 3e-4} | given if given.get("size") == 1 else given

    def _seconds(self, examples: int, source_tokens: float, target_tokens: float) -> float:
        size = SIZES[self.size]
        compiling = 15 + 7 * size.layers
        return compiling + self.epochs * examples * size.flops(source_tokens, target_tokens) / FLOPS


class PretrainRun(TransformerSettings):
    """Its checkpoint serves every notation and seed of one size."""

    kind = "pretrain"
    notebook = "03_pretrain"
    identity = ("size", "objective")
    tunable = False
    starts_others = True

    objective: Literal["paper", "masked"] = "paper"
    sentences: PositiveInt

    @property
    def label(self) -> str:
        return f"pretrain-type{self.size}-masked" if self.objective == "masked" else f"pretrain-type{self.size}"

    @property
    def name(self) -> str:
        return self.label

    def files(self) -> list[str]:
        return [] if self.generated else [imdb.file()]

    def checksums(self) -> dict[str, str]:
        sentences = checksums.of_toy_stories() if self.generated else super().checksums()
        return sentences | checksums.of_vocabulary()

    def seconds(self) -> float:
        seconds = self._seconds(self.sentences, source_tokens=30, target_tokens=1)
        return 1.7 * seconds if self.objective == "masked" else seconds
