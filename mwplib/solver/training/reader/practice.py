"""Whole questions in minimal groups, which a trained reader labels for its own further training.

A group is one text with a gap, and a few fillers for the gap, each with its key. Nobody says which formula, switches
and slots a question has. Its label is the likeliest reading that gives its key, so a reading that the reader thought
unlikely is learnt. Where no reading does, the filler asks for something that the catalogue lacks, and must be declined.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import BaseModel

from mwplib.evaluation.metrics import same_value
from mwplib.generators.families import catalogue
from mwplib.problem import Problem
from mwplib.solver.reader import search
from mwplib.solver.reader.network import NO_NUMBER, UNKNOWN, Logits, Network, Settings
from mwplib.solver.reader.slots import LACKS
from mwplib.solver.training.mixture import model_written
from mwplib.solver.training.reader.questions import Labelled, as_read

WIDE = search.Beam(settings=12, fillings=10, least=1e-5)
FORMULAS = 3
LABELS = model_written.FOLDER / "practice-labels.jsonl.gz"
Key = float | Literal["lacks an input", "no number"]


class Group(BaseModel):
    """One line of a file of groups."""

    text: str
    fillers: list[tuple[str, Key]]

    def questions(self) -> list[tuple[Problem, Key]]:
        """Each as the reader will get it, with its key."""
        return [(as_read(" ".join(self.text.replace("{}", filler).split())), key) for filler, key in self.fillers]


def groups(short: bool = False) -> list[Group]:
    """All of them. `short` adds those whose questions are of a few words."""
    folders = ["practice", "practice-short"] if short else ["practice"]
    paths = sorted(path for name in folders for path in model_written.FOLDER.glob(f"{name}/*.jsonl"))
    texts = (path.read_text(encoding="utf-8") for path in paths)
    return [Group.model_validate_json(line) for text in texts for line in text.strip().split("\n")]


def _explains(reading: search.Reading, key: Key) -> bool:
    if isinstance(key, str):
        return reading.fault.startswith(LACKS)
    return reading.filled is not None and same_value(reading.filled.problem.answer, key)


def _label(settings: Settings, problem: Problem, key: Key, logits: Logits, names: Sequence[str]) -> Labelled:
    if key == "no number":
        return Labelled(problem, NO_NUMBER)
    for name in names:
        readings = search.readings_as(settings, catalogue()[name], problem, logits, 1.0, WIDE)
        if found := next((each for each in readings if _explains(each, key)), None):
            solved = problem if isinstance(key, str) else replace(problem, answer=key)
            return Labelled(solved, name, found.roles, found.options, found.percent)
    return Labelled(problem, UNKNOWN)


def _likeliest_formulas(settings: Settings, logits: Logits, of_group: np.ndarray) -> list[str]:
    chances = (search.softmax(logits.kinds) + of_group)[: len(settings.forms)]
    return [settings.kinds[place] for place in np.argsort(-chances)[:FORMULAS]]


def labelled(reader: Network, wanted: Sequence[Group]) -> Iterator[Labelled]:
    """The questions of each group in which the reader can reach some key. Otherwise the fault may be its own."""
    settings = reader.settings
    for group in wanted:
        read = [(problem, key, logits) for problem, key in group.questions() if (logits := reader.run(problem))]
        of_group = np.mean([search.softmax(logits.kinds) for *_, logits in read], axis=0)
        found = [
            _label(settings, problem, key, logits, _likeliest_formulas(settings, logits, of_group))
            for problem, key, logits in read
        ]
        if formulas := {each.kind for each in found if each.is_answerable}:
            # Almost any other formula lacks an input too, and is no reason to decline.
            yield from (
                each if each.kind in (*formulas, NO_NUMBER) else Labelled(each.problem, UNKNOWN) for each in found
            )


def _digest(problem: Problem) -> str:
    return hashlib.sha256(problem.text.encode()).hexdigest()[:10]


def store(questions: Iterable[Labelled]) -> None:
    """Replace the stored labels with those of the `questions`."""
    rows = ([_digest(each.problem), each.kind, each.roles, each.options, each.percent] for each in questions)
    LABELS.write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode(), mtime=0))


def stored(wanted: Sequence[Group]) -> Iterator[Labelled]:
    """Those of the groups' questions that have a stored label."""
    labels = {digest: label for digest, *label in map(json.loads, gzip.decompress(LABELS.read_bytes()).splitlines())}
    for group in wanted:
        for problem, key in group.questions():
            if label := labels.get(_digest(problem)):
                solved = problem if isinstance(key, str) or label[0] == UNKNOWN else replace(problem, answer=key)
                yield Labelled(solved, *label)
