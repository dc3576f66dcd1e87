"""What every kind of run provides, and what the kinds that take a corpus share."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from mwplib.corpora import ml2800
from mwplib.corpora.registry import TRAINABLE, Choice
from mwplib.study import checksums

if TYPE_CHECKING:
    from mwplib.study.profiles import Profile

Dropout = Annotated[float, Field(ge=0, lt=1)]
COURSE = "course"  # our generated corpus of course questions
COURSE_TRAINING_WORDINGS = 112  # 80% of 28 families in 5 wordings


class Run(BaseModel):
    """One execution of a training notebook."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: ClassVar[str]
    notebook: ClassVar[str]
    identity: ClassVar[tuple[str, ...]]  # the settings that tell runs apart; the profile supplies the others
    frameworks: ClassVar[tuple[str, ...]] = ()  # the modules that its notebook imports, beyond the library's own
    tunable: ClassVar[bool] = True  # whether its notebook takes `tune`
    checkpoint: ClassVar[str] = "weights.safetensors"  # its name in the run's folder. With no suffix, it is a folder
    starts_others: ClassVar[bool] = False  # other runs may load its checkpoint, so a lost one must be made again
    # The settings that make it read a profile's own corpus, or None if it cannot.
    own_corpus_settings: ClassVar[dict[str, Any] | None] = None

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    generated: Annotated[int, Field(ge=100)] | None = None  # so many of our own problems stand in for the corpora
    tune: bool = False  # score on a validation part, and never on the test part
    # The profile's own corpus. A record keeps its checksum and not its place, so the folder may be moved.
    own: Path | None = Field(None, exclude=True)
    own_checksum: str = Field("", exclude=True)  # taken as the run begins, so an edit during it makes it stale

    @property
    def model(self) -> str:
        """The `model` column of scores.csv."""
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
        """The name of its folder."""
        name = "-".join([self.label, *self.where, f"seed{self.seed}"])
        return f"{name}-tune" if self.tune else name

    @property
    def own_corpus(self) -> Path | None:
        """The profile's own file of problems, if this run reads it."""
        return None

    def files(self) -> list[str]:
        """The public files that it reads."""
        raise NotImplementedError

    def checksums(self) -> dict[str, str]:
        """The checksum of each thing that it reads. A record with other checksums is stale."""
        return checksums.of_files(self.files())

    def same_data(self, recorded: Mapping[str, str]) -> bool:
        """Whether a record's checksums are those of what it would read now."""
        return recorded == self.checksums()

    def check(self) -> None:
        """Raises `InputError` if something that it needs in order to run is missing."""

    def seconds(self) -> float:
        """A rough cost on 2 cores, in float32, at the rates of docs/speed.md."""
        raise NotImplementedError

    def prerequisite(self, profile: "Profile") -> "Run | None":
        """The run whose checkpoint it starts from."""
        return None

    def warnings(self) -> list[str]:
        """What a user should hear before it begins."""
        return []


class CorpusRun(Run):
    """A run that trains on a public corpus, or on what stands in for one, and is tested on its split."""

    own_corpus_settings: ClassVar[dict[str, Any] | None] = {"corpus": "arithmetic"}
    corpora: ClassVar[tuple[str, ...]] = tuple(TRAINABLE)

    corpus: str = "arithmetic"
    split: Literal["paper", "grouped"] = "paper"  # of `arithmetic`
    fold: NonNegativeInt | None = None

    @model_validator(mode="after")
    def _fits_its_corpus(self) -> Self:
        if self.corpus not in self.corpora:
            file = "For a file of your own, put corpus = FILE at the top of the profile"
            raise ValueError(f"corpus: this kind trains on {', '.join(self.corpora)}, not {self.corpus!r}. {file}")
        folds = TRAINABLE[self.corpus].folds if self.corpus in TRAINABLE else 0
        if folds and self.fold not in range(folds):
            raise ValueError(f"fold: the runs on {self.corpus} need a fold from 0 to {folds - 1}")
        if not folds and self.fold is not None:
            raise ValueError(f"fold: {self.corpus} has no folds")
        if self.split == "grouped" and self.corpus != "arithmetic":
            raise ValueError("split: only arithmetic takes 'grouped'. Every course run is also tested on new wordings")
        if self.generated and self.corpus not in (COURSE, "arithmetic"):
            raise ValueError(f"corpus: {self.corpus} is a download, and this profile uses generated problems only")
        return self

    @property
    def where(self) -> list[str]:
        parts = []
        if self.corpus != type(self).model_fields["corpus"].default:
            parts.append(self.corpus)
        if self.split != "paper":
            parts.append(self.split)
        if self.fold is not None:
            parts.append(f"fold{self.fold}")
        return parts

    @property
    def split_name(self) -> str:
        """The `split` column of its test rows."""
        return TRAINABLE[self.corpus].name or self.split

    @property
    def choice(self) -> Choice:
        """Which of its corpus's splits it takes."""
        return Choice(self.seed, self.fold, grouped=self.split == "grouped")

    @property
    def own_corpus(self) -> Path | None:
        return self.own if self.corpus == "arithmetic" else None

    @property
    def training_size(self) -> int:
        """About how many problems its training part has."""
        return self.generated or TRAINABLE[self.corpus].size

    def files(self) -> list[str]:
        return [] if self.generated or self.own_corpus else TRAINABLE[self.corpus].files(self.fold)

    def checksums(self) -> dict[str, str]:
        if self.own_corpus:
            return {"own corpus": self.own_checksum}
        return checksums.of_toy_stories() if self.generated else super().checksums()


class AnyCorpusRun(CorpusRun):
    """A run that can also take the course corpus."""

    corpora = (COURSE, *TRAINABLE)

    corpus: str = COURSE
    value_sets: Annotated[int, Field(ge=2, le=200)] = 100  # a wording, in the course corpus

    @property
    def augmentations(self) -> int:
        """The value sets a wording that the training part keeps."""
        return self.value_sets

    @property
    def training_size(self) -> int:
        return COURSE_TRAINING_WORDINGS * self.value_sets if self.corpus == COURSE else super().training_size

    def files(self) -> list[str]:
        if self.corpus == COURSE:
            return [] if self.generated else [ml2800.QUESTIONS, ml2800.KEY]
        return super().files()

    def checksums(self) -> dict[str, str]:
        return (
            checksums.of_files(self.files()) | checksums.of_course() if self.corpus == COURSE else super().checksums()
        )
