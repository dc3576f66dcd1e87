"""The kinds of run. A run is its settings: they give its name, its notebook, the data that it reads and its cost."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt

from ..corpora import arithmetic, imdb
from ..models.transformer.sizes import SIZES

Dropout = Annotated[float, Field(ge=0, lt=1)]


class Run(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: ClassVar[str]
    notebook: ClassVar[str]
    identity: ClassVar[tuple[str, ...]]  # the settings that tell runs apart; the profile supplies the others

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    generated: Annotated[int, Field(ge=100)] | None = None  # so many of our own problems stand in for the corpora
    tune: bool = False  # score on a validation part, and never on the test part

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
        """A rough cost on 2 cores."""
        raise NotImplementedError

    def prerequisite(self) -> dict[str, Any] | None:
        """The identity of the pre-training run whose checkpoint it starts from."""
        return None


class _Keras(Run):
    size: Literal[1, 2, 3] = 3
    epochs: PositiveInt
    batch_size: PositiveInt = 128
    dropout: Dropout = 0.1
    schedule: Literal["cosine", "inverse-square-root"] = "cosine"
    learning_rate: PositiveFloat = 1e-3

    def _seconds(self, examples: int, source: float, target: float) -> float:
        size = SIZES[self.size]
        return 15 + 7 * size.layers + self.epochs * examples * size.flops(source, target) / 240e9


class PretrainRun(_Keras):
    kind = "pretrain"
    notebook = "03_pretrain"
    identity = ("size", "objective")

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
        return [] if self.generated else list(arithmetic.FILES.values())

    def seconds(self) -> float:
        return self._seconds(self.generated or 3700, 38, 6)

    def prerequisite(self) -> dict[str, Any] | None:
        return None if self.pretraining == "none" else {"size": self.size, "objective": self.pretraining}


KINDS: dict[str, type[Run]] = {kind.kind: kind for kind in (PretrainRun, TransformerRun)}
