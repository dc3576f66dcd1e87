"""The kinds of run. A run is its settings: they give its name, its notebook, the data that it reads and its cost."""

import math
import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from ..corpora import arithmetic, folds, gsm8k, imdb, lessons, ml2800
from ..models.transformer.sizes import SIZES

Dropout = Annotated[float, Field(ge=0, lt=1)]


class Run(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: ClassVar[str]
    notebook: ClassVar[str]
    identity: ClassVar[tuple[str, ...]]  # the settings that tell runs apart; the profile supplies the others
    frameworks: ClassVar[tuple[str, ...]] = ()  # the modules that its notebook imports, beyond the library's own
    tunable: ClassVar[bool] = True  # whether its notebook takes `tune`

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    generated: Annotated[int, Field(ge=100)] | None = None  # so many of our own problems stand in for the corpora
    tune: bool = False  # score on a validation part, and never on the test part
    # The profile's own corpus. A record keeps its checksum and not its place, so the folder may be moved.
    own: Path | None = Field(None, exclude=True)
    own_checksum: str = Field("", exclude=True)  # taken as the run begins, so an edit during it makes it stale

    @property
    def model(self) -> str:
        return self.kind

    @property
    def label(self) -> str:
        """The `variant` column of scores.csv."""
        raise NotImplementedError

    @property
    def where(self) -> list[str]:
        """The parts of the name that say which data the run uses, where that is not the paper's."""
        return []

    @property
    def name(self) -> str:
        return "-".join([self.label, *self.where, f"seed{self.seed}", *["tune"] * self.tune])

    def files(self) -> list[str]:
        """The public files that it reads."""
        raise NotImplementedError

    def seconds(self) -> float:
        """A rough cost on 2 cores, in float32, at the rates of docs/speed.md."""
        raise NotImplementedError

    def prerequisite(self) -> dict[str, Any] | None:
        """The identity of the run whose checkpoint it starts from."""
        return None


class _Keras(Run):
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

    def _seconds(self, examples: int, source: float, target: float) -> float:
        size = SIZES[self.size]
        return 15 + 7 * size.layers + self.epochs * examples * size.flops(source, target) / 87e9


class PretrainRun(_Keras):
    kind = "pretrain"
    notebook = "03_pretrain"
    identity = ("size", "objective")
    tunable = False

    objective: Literal["paper", "masked"] = "paper"
    sentences: PositiveInt

    @property
    def label(self) -> str:
        return f"pretrain-type{self.size}" + "-masked" * (self.objective == "masked")

    @property
    def name(self) -> str:
        return self.label

    def files(self) -> list[str]:
        return [] if self.generated else [imdb.file()]

    def seconds(self) -> float:
        return self._seconds(self.sentences, 30, 1) * (1.7 if self.objective == "masked" else 1)


class TransformerRun(_Keras):
    kind = "transformer"
    notebook = "04_train_transformer"
    identity = ("size", "notation", "pretraining", "number_words", "split", "seed")

    notation: Literal["prefix", "postfix", "infix", "canonical-infix"] = "postfix"
    pretraining: Literal["none", "paper", "masked"] = "none"
    number_words: bool = False
    split: Literal["paper", "grouped"] = "paper"

    @property
    def label(self) -> str:
        start = {"none": "", "paper": "-pretrained", "masked": "-masked"}[self.pretraining]
        return f"type{self.size}-{self.notation}{start}" + "-number-words" * self.number_words

    @property
    def where(self) -> list[str]:
        return [] if self.split == "paper" else [self.split]

    def files(self) -> list[str]:
        return [] if self.generated or self.own else list(arithmetic.FILES.values())

    def seconds(self) -> float:
        return self._seconds(self.generated or 3700, 38, 6)

    def prerequisite(self) -> dict[str, Any] | None:
        return None if self.pretraining == "none" else {"size": self.size, "objective": self.pretraining}


class CorpusRun(Run):
    """A run that can take any of the corpora."""

    corpus: Literal["course", "arithmetic", "mawps", "asdiv-a", "svamp"] = "course"
    split: Literal["paper", "grouped"] = "paper"  # of `arithmetic`; a course run is tested on both
    fold: Annotated[int, Field(ge=0, le=4)] | None = None  # of `mawps` and `asdiv-a`
    value_sets: Annotated[int, Field(ge=2, le=200)] = 100  # a wording, in the course corpus

    @model_validator(mode="after")
    def _fits_its_corpus(self) -> Self:
        if (self.fold is not None) != (self.corpus in ("mawps", "asdiv-a")):
            raise ValueError("fold: mawps and asdiv-a need a fold from 0 to 4, and no other corpus has folds")
        if self.split == "grouped" and self.corpus != "arithmetic":
            raise ValueError("split: only arithmetic takes 'grouped'. Every course run is also tested on new wordings")
        if self.generated and self.corpus not in ("course", "arithmetic"):
            raise ValueError(f"corpus: {self.corpus} is a download, and this profile uses generated problems only")
        return self

    @property
    def where(self) -> list[str]:
        parts = [self.corpus, self.split, f"fold{self.fold}"]
        return [part for part in parts if part not in ("course", "paper", "foldNone")]

    @property
    def training_size(self) -> int:
        sizes = {"course": 112 * self.value_sets, "arithmetic": self.generated or 3700, "mawps": 1540, "asdiv-a": 980}
        return sizes.get(self.corpus, 3140)

    def files(self) -> list[str]:
        if self.generated or (self.own and self.corpus == "arithmetic"):
            return []
        if self.corpus == "course":
            return [ml2800.QUESTIONS, ml2800.KEY]
        return list(arithmetic.FILES.values()) if self.corpus == "arithmetic" else folds.files(self.corpus, self.fold)


class Graph2TreeRun(CorpusRun):
    kind = "graph2tree"
    notebook = "06_train_graph2tree"
    identity = ("variant", "corpus", "split", "fold", "seed")
    frameworks = ("torch", "transformers")

    variant: str = "full"
    encoder: str = "google-t5/t5-small"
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
        if not re.fullmatch(r"full|no-gnn|aug-[1-9]\d*(-equal-steps)?", self.variant):
            raise ValueError("variant: use full, no-gnn, aug-N or aug-N-equal-steps")
        if self.variant.startswith("aug") and (self.corpus != "course" or self.augmentations > self.value_sets):
            raise ValueError(f"variant: aug-N thins the course corpus, to N of its {self.value_sets} value sets")
        return self

    @property
    def label(self) -> str:
        return self.variant

    @property
    def augmentations(self) -> int:
        """The value sets a wording that the training part keeps."""
        return int(self.variant.split("-")[1]) if self.variant.startswith("aug") else self.value_sets

    @property
    def passes(self) -> int:
        """The epochs, or for `equal-steps` as many as give a thinned corpus the steps of the whole one."""
        if not self.variant.endswith("equal-steps"):
            return self.epochs
        sizes = self.training_size, self.training_size * self.augmentations / self.value_sets
        whole, thinned = (math.ceil(size / self.batch_size) for size in sizes)  # steps an epoch
        return round(self.epochs * whole / thinned)

    def seconds(self) -> float:
        trained = self.passes * self.training_size * self.augmentations / self.value_sets
        if self.encoder == "random":
            return 20 + trained / 400
        course = self.corpus == "course"
        testing = 120 * course + 2 * self.samples * (course and self.variant == "full")
        return 30 + testing + trained * (self.layers + 0.7) / (107 if course else 150)


class SolverRun(Run):
    kind = "solver"
    notebook = "07_train_solver"
    identity = ("variant", "seed")
    frameworks = ("torch", "onnx")

    variant: str = "solver"  # a name for the settings below
    continues: str | None = None  # the variant whose exported weights it trains further, in place of the encoder's
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: PositiveInt
    problems: PositiveInt = 10_000  # an epoch, drawn afresh for each
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 2e-4
    graphs: bool = True
    varied: bool = True
    mix: tuple[tuple[str, NonNegativeInt], ...] = tuple(lessons.MIX.items())  # a table in a profile

    @field_validator("mix", mode="before")
    @classmethod
    def _known_sources(cls, shares: Any) -> Any:
        if not isinstance(shares, dict | tuple | list):
            raise ValueError("this must be a table, such as { world = 30 }")
        if unknown := dict(shares).keys() - lessons.MIX.keys():
            raise ValueError(f"there is no source '{min(unknown)}'. Use {', '.join(lessons.MIX)}")
        return tuple((lessons.MIX | dict(shares)).items())

    @property
    def label(self) -> str:
        return self.variant

    @property
    def shares(self) -> dict[str, int]:
        return {name: share for name, share in self.mix if share and not (self.generated and name in lessons.PUBLIC)}

    def files(self) -> list[str]:
        if self.generated:
            return []
        asdiv = [folds.files("asdiv-a", fold)[1] for fold in range(5)]
        return [*arithmetic.FILES.values(), gsm8k.FILE, *asdiv, folds.SVAMP, ml2800.QUESTIONS, ml2800.KEY]

    def prerequisite(self) -> dict[str, Any] | None:
        return {"variant": self.continues, "seed": self.seed} if self.continues else None

    def seconds(self) -> float:
        trained = self.epochs * self.problems
        return 20 + trained / 400 if self.encoder == "random" else 240 + trained / 35


class ReferenceRun(CorpusRun):
    kind = "reference"
    notebook = "12_reference_systems"
    identity = ("system", "corpus", "split", "fold", "seed")

    system: Literal["nearest-neighbour", "majority", "language-model", "published-answers"] = "nearest-neighbour"
    language_model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"

    @model_validator(mode="after")
    def _has_its_questions(self) -> Self:
        if self.system in ("language-model", "published-answers") and (self.corpus != "course" or self.generated):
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
        return super().files() + [ml2800.AUTHORS_ANSWERS] * (self.system == "published-answers")

    def seconds(self) -> float:
        return 150 if self.system == "language-model" else 20 if self.corpus == "course" else 8


KINDS: dict[str, type[Run]] = {
    kind.kind: kind for kind in (PretrainRun, TransformerRun, Graph2TreeRun, SolverRun, ReferenceRun)
}
