"""Training and testing a model of one's own, which is a class with `fit` and `predict`."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import Field, JsonValue, model_validator

from mwplib.errors import InputError
from mwplib.study.runs.base import AnyCorpusRun

MODEL = "model's file"


class CustomRun(AnyCorpusRun):
    """Nothing here imports the model's code, so planning and reporting never run it."""

    kind = "custom"
    notebook = "13_custom_model"
    identity = ("system", "variant", "corpus", "split", "fold", "seed")

    system: str  # file.py:Class, from the profile's folder, or package.module:Class
    variant: str | None = None  # its name in the tables, if not the class's
    options: dict[str, JsonValue] = Field(default_factory=dict)  # passed to the class
    profile_folder: Path = Field(Path(), exclude=True)

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @model_validator(mode="after")
    def _names_a_class(self) -> Self:
        if not re.fullmatch(r"(.+\.py|[\w.]+):\w+", self.system):
            raise ValueError(f"system: write file.py:Class or package.module:Class, not {self.system!r}")
        if self.variant is not None and not re.fullmatch(r"\w[\w.+-]*", self.variant):
            raise ValueError("variant: it names a folder, so use letters, digits and hyphens")
        return self

    @property
    def source_file(self) -> Path | None:
        """The file that holds the class, unless that is in an installed module."""
        place = self.system.rpartition(":")[0]
        return self.profile_folder / Path(place).expanduser() if place.endswith(".py") else None

    @property
    def label(self) -> str:
        return self.variant or self.system.rpartition(":")[2]

    def checksums(self) -> dict[str, str]:
        code: dict[str, Any] = {}
        if self.source_file and self.source_file.is_file():
            code[MODEL] = hashlib.sha256(self.source_file.read_bytes()).hexdigest()
        return super().checksums() | code

    def same_data(self, recorded: Mapping[str, str]) -> bool:
        """A record can be reported where its model's file is not at hand."""
        now = self.checksums()
        return now == {name: value for name, value in recorded.items() if name != MODEL or MODEL in now}

    def check(self) -> None:
        if self.source_file and not self.source_file.is_file():
            raise InputError(f"{self.name}: system: there is no file {self.source_file}")

    def seconds(self) -> float:
        return 20 + self.training_size / 20  # that of the example. Nothing is known of another
