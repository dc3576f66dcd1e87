"""Training a solver."""

import gzip
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt, field_validator, model_validator

from mwplib.corpora import arithmetic, folds, gsm8k, mathcamps, ml2800, unmasked
from mwplib.errors import InputError
from mwplib.generators import world
from mwplib.generators.families import built_in, catalogue
from mwplib.paths import PACKAGE_DATA
from mwplib.solver.training import mixture
from mwplib.solver.training.mixture.augmentation import canonical
from mwplib.solver.training.reader.practice import LABELS
from mwplib.study import checksums
from mwplib.study.runs.base import Run

if TYPE_CHECKING:
    from mwplib.study.profiles import Profile


@cache
def _mixture_checksums(unused: frozenset[str]) -> dict[str, str]:
    files = sorted(PACKAGE_DATA.glob("solver-training/*/*.txt"))
    texts = (path.read_text(encoding="utf-8") for path in files if path.parent.name not in unused)
    found = {
        "written": checksums.digest(texts),
        "all families": checksums.of_families(built_in().values()),
        "world": checksums.of_problems(world.generate(checksums.SAMPLE)),
    }
    if "sums" not in unused:
        sums = mixture.draw(checksums.SAMPLE, mix={"sums": 1}, varied=False)
        found["sums"] = checksums.of_problems(replace(each, expression=canonical(each.gold)) for each in sums)
    return found


@cache
def reader_checksums() -> dict[str, str]:
    """Of what a formula reader's questions are written from."""
    folders = ("declines", "drills", "formulas", "rewordings", "stories", "wordings")
    files = sorted(path for name in folders for path in (PACKAGE_DATA / "solver-training" / name).rglob("*.t*"))
    return {
        "written": checksums.digest(path.read_text(encoding="utf-8") for path in files),
        "catalogue": checksums.of_families(catalogue().values()),
    }


@cache
def practice_checksum(*folders: str) -> str:
    """Of the minimal groups in these folders."""
    files = sorted(path for name in folders for path in PACKAGE_DATA.glob(f"solver-training/{name}/*.jsonl"))
    return checksums.digest(path.read_text(encoding="utf-8") for path in files)


def public_files() -> list[str]:
    """What a solver trains and is tested on."""
    asdiv = [folds.files("asdiv-a", fold)[1] for fold in folds.FOLDS]
    return [*arithmetic.FILES.values(), gsm8k.FILE, *asdiv, unmasked.SVAMP, ml2800.QUESTIONS, ml2800.KEY]


class SolverPartRun(Run):
    """Trains one of the solver's models. Its checkpoint is a trained solver, which `mwp solve --model` loads."""

    identity = ("variant", "seed")
    frameworks = ("torch", "onnx")
    checkpoint = "solver"
    starts_others = True

    variant: str = "solver"  # a name for the settings below
    continues: str | None = None  # the variant whose exported weights it trains further, in place of the encoder's
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"

    @property
    def model(self) -> str:
        return "solver"

    @property
    def label(self) -> str:
        return self.variant

    def files(self) -> list[str]:
        return [] if self.generated else public_files()

    def prerequisite(self, profile: "Profile") -> Run | None:
        if not self.continues:
            return None
        for first in profile.listed:
            named = first.name == f"{self.continues}-seed{self.seed}"
            if named and isinstance(first, type(self)) and not first.continues:
                return first
        raise InputError(
            f"{self.name} continues '{self.continues}'. Profile '{profile.name}' must list a {self.kind} of that "
            "variant and seed, which neither tunes nor continues another."
        )


class SolverRun(SolverPartRun):
    """Trains the tree decoder, and with `questions` also a formula reader on the same encoder."""

    kind = "solver"
    notebook = "07_train_solver"

    epochs: PositiveInt
    problems: PositiveInt = 10_000  # an epoch, drawn afresh for each
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 2e-4
    muon: bool = False  # for the layers' matrices, in place of AdamW
    graphs: bool = True
    varied: bool = True
    offers: bool = False  # factors between units, durations and a list's statistics are further leaves
    questions: NonNegativeInt = 0  # course questions an epoch, beside the problems
    mix: tuple[tuple[str, NonNegativeInt], ...] = tuple(mixture.MIX.items())  # a table in a profile

    @field_validator("mix", mode="before")
    @classmethod
    def _known_sources(cls, shares: Any) -> Any:
        if not isinstance(shares, dict | tuple | list):
            raise ValueError("this must be a table, such as { world = 30 }")
        if unknown := dict(shares).keys() - mixture.MIX.keys():
            raise ValueError(f"there is no source '{min(unknown)}'. Use {', '.join(mixture.MIX)}")
        return tuple((mixture.MIX | dict(shares)).items())

    @model_validator(mode="after")
    def _reader_fits(self) -> Self:
        if self.questions and not self.offers:
            raise ValueError("questions: a formula reader on the same encoder needs offers = true")
        if self.questions and self.shares.keys() & {"wordings", "rewordings"}:
            raise ValueError("mix: with questions for a formula reader, give wordings and rewordings a share of 0")
        return self

    @property
    def shares(self) -> dict[str, int]:
        """The share of each source that it draws from. With `generated` problems, it downloads none."""
        left_out = mixture.PUBLIC if self.generated else ()
        return {name: share for name, share in self.mix if share and name not in left_out}

    def prerequisite(self, profile: "Profile") -> Run | None:
        first = super().prerequisite(profile)
        if isinstance(first, SolverRun) and (first.offers, first.questions > 0) != (self.offers, self.questions > 0):
            raise InputError(
                f"{self.name} continues '{self.continues}', and must have offers and questions if it does."
            )
        return first

    def files(self) -> list[str]:
        further = [unmasked.ASDIV, *unmasked.ASDIV_A, unmasked.GSM8K, gsm8k.AUGMENTED, *mathcamps.files()]
        needs_them = self.offers or self.shares.keys() & {"mathcamps", "gsm8k-aug"}
        return super().files() + (further if needs_them and not self.generated else [])

    def checksums(self) -> dict[str, str]:
        found = super().checksums() | _mixture_checksums(frozenset(mixture.OPTIONAL).difference(self.shares))
        if self.questions:
            found |= {f"reader's {name}": each for name, each in reader_checksums().items()}
            found["practice"] = practice_checksum("practice", "practice-short")
            found["practice labels"] = checksums.digest([gzip.decompress(LABELS.read_bytes()).decode()])
        return found

    def seconds(self) -> float:
        trained = self.epochs * (self.problems + self.questions)
        if self.encoder == "random":
            return 20 + trained / 400
        return 240 + trained / (35 if "L6" in self.encoder else 19)
