"""Running a system that the study compares with: a baseline, a language model, or published answers."""

from typing import Literal, Self

from pydantic import model_validator

from mwplib.corpora import ml2800
from mwplib.study.runs.base import COURSE, AnyCorpusRun


class ReferenceRun(AnyCorpusRun):
    """It trains nothing, and so leaves no checkpoint."""

    kind = "reference"
    notebook = "12_reference_systems"
    identity = ("system", "corpus", "split", "fold", "seed")

    system: Literal["nearest-neighbour", "majority", "language-model", "published-answers"] = "nearest-neighbour"
    language_model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"

    @model_validator(mode="after")
    def _has_its_questions(self) -> Self:
        if self.system in ("language-model", "published-answers") and (self.corpus != COURSE or self.generated):
            raise ValueError(f"system: {self.system} takes the course corpus, in a profile that may download")
        if self.system == "published-answers" and self.tune:
            raise ValueError("tune: the published answers are to test questions, and have nothing to tune")
        return self

    @property
    def model(self) -> str:
        return "graph2tree" if self.system == "published-answers" else self.system

    @property
    def label(self) -> str:
        return self.system

    def files(self) -> list[str]:
        if self.system == "published-answers":
            return [*super().files(), ml2800.AUTHORS_ANSWERS]
        return super().files()

    def seconds(self) -> float:
        if self.system == "language-model":
            return 150
        return 20 if self.corpus == COURSE else 8
