"""Training a Transformer of Griffith and Kalita 2019."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from mwplib.corpora.registry import CORPORA
from mwplib.models.vocabulary import can_spell
from mwplib.study import checksums
from mwplib.study.runs.base import Run
from mwplib.study.runs.pretrain import PretrainRun, TransformerSettings
from mwplib.userdata.problems import solved_problems

if TYPE_CHECKING:
    from mwplib.study.profiles import Profile


class TransformerRun(TransformerSettings):
    """One size, notation, start and seed."""

    kind = "transformer"
    notebook = "04_train_transformer"
    identity = ("size", "notation", "pretraining", "number_words", "split", "seed")
    own_corpus_settings: ClassVar[dict[str, Any] | None] = {}

    notation: Literal["prefix", "postfix", "infix", "canonical-infix"] = "postfix"
    pretraining: Literal["none", "paper", "masked"] = "none"
    number_words: bool = False
    split: Literal["paper", "grouped"] = "paper"

    @property
    def label(self) -> str:
        start = {"none": "", "paper": "-pretrained", "masked": "-masked"}[self.pretraining]
        tagging = "-number-words" if self.number_words else ""
        return f"type{self.size}-{self.notation}{start}{tagging}"

    @property
    def where(self) -> list[str]:
        return [] if self.split == "paper" else [self.split]

    @property
    def own_corpus(self) -> Path | None:
        return self.own

    def files(self) -> list[str]:
        return [] if self.generated or self.own else CORPORA["arithmetic"].files(None)

    def checksums(self) -> dict[str, str]:
        if self.own:
            problems = {"own corpus": self.own_checksum}
        else:
            problems = checksums.of_toy_stories() if self.generated else super().checksums()
        return problems | checksums.of_vocabulary()

    def seconds(self) -> float:
        return self._seconds(self.generated or CORPORA["arithmetic"].training_size, source_tokens=38, target_tokens=6)

    def prerequisite(self, profile: "Profile") -> Run | None:
        if self.pretraining == "none":
            return None
        return profile.run(PretrainRun, size=self.size, objective=self.pretraining)

    def warnings(self) -> list[str]:
        if not self.own:
            return []
        reason = "it writes only + - * / ^ and the first 20 numbers of a question"
        return [
            f"{self.own}: row {problem.id.partition('/')[2]} is left out of the Transformer's training: {reason}."
            for problem in solved_problems(self.own, number_words=self.number_words)
            if not can_spell(problem.gold)
        ]
