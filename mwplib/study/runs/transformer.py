"""Training a Transformer of Griffith and Kalita 2019."""

from typing import TYPE_CHECKING, Literal, Self

from pydantic import model_validator

from mwplib.corpora.registry import Choice
from mwplib.models.vocabulary import can_spell
from mwplib.study import checksums
from mwplib.study.runs.base import CorpusRun, Run
from mwplib.study.runs.pretrain import PretrainRun, TransformerSettings
from mwplib.userdata.problems import solved_problems

if TYPE_CHECKING:
    from mwplib.study.profiles import Profile


class TransformerRun(TransformerSettings, CorpusRun):
    """One size, notation, start and seed."""

    kind = "transformer"
    notebook = "04_train_transformer"
    identity = ("size", "notation", "pretraining", "number_words", "corpus", "split", "fold", "seed")

    notation: Literal["prefix", "postfix", "infix", "canonical-infix", "authors-infix"] = "postfix"
    pretraining: Literal["none", "paper", "masked"] = "none"
    number_words: bool = False
    carry_optimiser: bool = False  # go on from the paper's pre-training with its optimiser, as the authors do

    @model_validator(mode="after")
    def _can_carry(self) -> Self:
        if self.carry_optimiser and self.pretraining == "masked":
            raise ValueError("carry_optimiser: the optimiser of masked pre-training has other weights")
        return self

    @property
    def label(self) -> str:
        start = {"none": "", "paper": "-pretrained", "masked": "-masked"}[self.pretraining]
        tagging = "-number-words" if self.number_words else ""
        return f"type{self.size}-{self.notation}{start}{tagging}"

    @property
    def choice(self) -> Choice:
        return super().choice._replace(number_words=self.number_words)

    def checksums(self) -> dict[str, str]:
        return super().checksums() | checksums.of_vocabulary()

    def seconds(self) -> float:
        return self._seconds(self.training_size, source_tokens=38, target_tokens=6)

    def prerequisite(self, profile: "Profile") -> Run | None:
        if self.pretraining == "none":
            return None
        return profile.run(PretrainRun, size=self.size, objective=self.pretraining)

    def warnings(self) -> list[str]:
        if not self.own_corpus:
            return []
        reason = "it writes only + - * / ^ and the first 20 numbers of a question"
        return [
            f"{self.own}: row {problem.id.partition('/')[2]} is left out of the Transformer's training: {reason}."
            for problem in solved_problems(self.own_corpus, number_words=self.number_words)
            if not can_spell(problem.gold)
        ]
