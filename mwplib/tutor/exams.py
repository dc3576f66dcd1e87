"""An exam: ordered slots, each filled with parallel questions, one for each version."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from mwplib.errors import InputError
from mwplib.generators.families import Family
from mwplib.generators.families.family import MAX_BYTES
from mwplib.tutor import selection
from mwplib.tutor.choices import Chooser
from mwplib.tutor.exercises import Exercise, finish
from mwplib.tutor.sources import Draft, FromFamily
from mwplib.tutor.working import two_answers
from mwplib.validation import explained, read_toml

MAX_SLOTS = 200
SPARE_DRAWS = 60  # beyond one a version, in search of questions that are alike


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, strict=True)


class SlotEntry(_Table):
    """One `[[questions]]` table."""

    family: str | None = None
    topic: str | None = None
    grade: int | None = None
    kind: Literal["numeric", "choice"] = "numeric"
    points: Annotated[float, Field(gt=0, le=1000)] = 1

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.family is None) == (self.topic is None):
            raise ValueError("give either a family or a topic")
        return self


class ExamFile(_Table):
    """The top level of an exam file."""

    format: Literal[1]
    title: Annotated[str, Field(min_length=1, max_length=200)] = "Exam"
    versions: Annotated[int, Field(ge=1, le=len(ascii_uppercase))] = 1
    seed: int = 0
    families: list[str] | str = []
    questions: Annotated[list[SlotEntry], Field(min_length=1, max_length=MAX_SLOTS)]


class Slot(NamedTuple):
    """One place in the exam, with its question in each version."""

    family: str
    points: float
    versions: dict[str, Exercise]  # by the version's letter


@dataclass(frozen=True)
class Exam:
    """A title and its slots, in order."""

    title: str
    slots: list[Slot]

    @property
    def versions(self) -> list[str]:
        """The letters of the versions."""
        return list(self.slots[0].versions)


def _candidates(entry: SlotEntry, families: Sequence[Family]) -> list[Family]:
    if entry.family is not None:
        named = {selection.folded(family.name): [family] for family in families}
        found = selection.look_up(entry.family, named, "family", "`mwp quiz --list` shows the built-in ones.")
    else:
        topics: selection.Topics = defaultdict(list)
        for family in families:
            topics[selection.folded(family.topic)].append(family)
        advice = f"The topics are: {', '.join(selection.by_topic(families))}."
        found = selection.look_up(str(entry.topic), topics, "topic", advice)
    if not (graded := selection.of_grade(found, entry.grade)):
        raise selection.no_such_grade(found, entry.grade)
    return graded


def _alike(drafts: Sequence[Draft], count: int, distinct: bool) -> list[Draft]:
    """Up to `count` questions with the same vector lengths and switches and, if asked for, `distinct` answers."""
    groups: dict[object, dict[object, Draft]] = defaultdict(dict)
    for place, draft in enumerate(drafts):
        problem, match = draft.worked.problem, draft.worked.match
        key = problem.answer if distinct and not two_answers(problem.gold) else place
        groups[match and match.unrolled.case].setdefault(key, draft)
    return list(max(groups.values(), key=len, default={}).values())[:count]


def _parallel(drafts: Iterator[Draft], spare: list[Draft], count: int) -> list[Draft]:
    """One question for each version. What is drawn and not used stays in `spare`, for the family's next slot."""
    for more, distinct in (count, True), (4 * count, True), (8 * count + SPARE_DRAWS, True), (0, False):
        spare.extend(islice(drafts, more))
        if len(chosen := _alike(spare, count, distinct)) == count:
            spare[:] = [draft for draft in spare if not any(draft is each for each in chosen)]
            return chosen
    raise InputError(
        f"there are {count} versions, and its family can make only {len(chosen)} more of one size. "
        "Widen the family's ranges, or ask for fewer versions."
    )


def load_exam(path: Path) -> Exam:
    """Read an exam file, and draw its questions. `InputError` names the file, the slot and the cause."""
    with explained(str(path)):
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"an exam file may have {MAX_BYTES:,} bytes at most")
        file = ExamFile.model_validate(read_toml(path))
        places = [file.families] if isinstance(file.families, str) else file.families
        with explained("families"):
            own = selection.load_families([path.parent / Path(place).expanduser() for place in places])
        families = list({family.name: family for family in [*selection.bundled(), *own]}.values())
        candidates = []
        for number, entry in enumerate(file.questions, 1):
            with explained(f"questions[{number}]"):
                candidates.append(_candidates(entry, families))

        rng = random.Random(f"exam/{file.seed}")
        chooser, slots = Chooser(rng), []
        used = [found[0] for found in candidates if len(found) == 1]
        streams: dict[Family, tuple[Iterator[Draft], list[Draft]]] = {}
        drawn = []
        for number, found in enumerate(candidates, 1):
            family = min(rng.sample(found, len(found)), key=used.count)  # one that the exam does not ask yet
            if len(found) > 1:
                used.append(family)
            if family not in streams:
                streams[family] = iter(FromFamily(family, rng)), []
            with explained(f"questions[{number}]"):
                drawn.append((family, _parallel(*streams[family], file.versions)))
        # Only now, since a worked example uses up values that a later slot might need.
        for number, (entry, (family, drafts)) in enumerate(zip(file.questions, drawn, strict=True), 1):
            with explained(f"questions[{number}]"):
                exercises = [finish(draft, entry.kind, chooser, rng) for draft in drafts]
            slots.append(Slot(family.name, entry.points, dict(zip(ascii_uppercase, exercises, strict=False))))
    return Exam(file.title, slots)
