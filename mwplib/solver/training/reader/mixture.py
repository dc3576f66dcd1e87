"""The mix of questions that the reader trains on, and those that are held out of it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, cycle, islice

from mwplib.problem import Problem
from mwplib.solver.reader.network import NO_NUMBER, STORY, UNKNOWN
from mwplib.solver.reader.numbers import with_slot_numbers
from mwplib.solver.training import mixture as decoders
from mwplib.solver.training.mixture import augmentation, model_written
from mwplib.solver.training.mixture.sampling import part
from mwplib.solver.training.reader import questions
from mwplib.solver.training.reader.questions import Labelled

MIX = {
    "answerable": 69,
    "unknown": 5,
    "lookalike": 5,
    "rare": 3,
    "lacking": 2,
    "cut": 2,
    "setting": 2,
    "no-number": 3,
    "stories": 8,
}
COURSE_ONLY = {source: share for source, share in MIX.items() if source != "stories"}
PRACTICE = 0.38  # the share of the minimal groups, in a run that practises
PASSES = 4  # over the wordings with new values. Later ones add only typos: the model sees no value, and writing is slow
WRITTEN = {"rare": UNKNOWN, "no-number": NO_NUMBER}  # whole questions, in data/solver-training/formulas/SOURCE/
STORIES = {"drills": 40, "stories": 15, "world": 10, "mawps": 12, "gsm8k": 15, "sums": 2, "declines": 6}


@cache
def _written(source: str) -> list[Labelled]:
    found = []
    for path in sorted(model_written.FOLDER.glob(f"formulas/{source}/*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").strip().splitlines()):
            found.append(Labelled(questions.as_read(line, f"{source}/{path.stem}/{number}"), WRITTEN[source]))
    return found


def as_story(problem: Problem) -> Labelled:
    """A problem of the tree decoder's, as the reader should see it."""
    kind = NO_NUMBER if problem.topic == "conceptual" else STORY
    return Labelled(with_slot_numbers(replace(problem, expression=None)), kind)


def _one_pass(source: str, wanted: str, rng: random.Random) -> Iterator[Labelled]:
    if source not in WRITTEN:
        return questions.stream(source, wanted, rng)
    pool = [each for each in _written(source) if part(each.problem.group) == wanted]
    return iter(rng.sample(pool, len(pool)))


def _as_typed(question: Labelled, rng: random.Random) -> Labelled:
    is_careless = rng.random() < 0.45
    return replace(question, problem=augmentation.with_typos(question.problem, rng)) if is_careless else question


def draw(total: int, seed: int = 0, mix: Mapping[str, float] = MIX, public: bool = True) -> list[Labelled]:
    """So many questions, from each source by its share. Without `public`, none needs a download."""
    rng, found = random.Random(seed), list[Labelled]()
    for source, share in mix.items():
        number = round(total * share / sum(mix.values()))
        if source == "stories":
            shares = {name: share for name, share in STORIES.items() if public or name not in decoders.PUBLIC}
            found += map(as_story, decoders.draw(number, seed, shares))
            continue
        passes = chain.from_iterable(_one_pass(source, "train", rng) for _ in range(PASSES))
        for question in islice(cycle(passes), number):
            found.append(_as_typed(question, rng))
    return found


def with_practice(
    total: int, seed: int, practice: Sequence[Labelled], mix: Mapping[str, float] = MIX, public: bool = True
) -> list[Labelled]:
    """So many questions: `practice`, if there is any, in its share, and the rest drawn anew."""
    rng, number = random.Random(seed), round(total * PRACTICE) if practice else 0
    repeated = islice(cycle(rng.sample(practice, len(practice))), number)
    return [_as_typed(each, rng) for each in repeated] + draw(total - number, rng.getrandbits(32), mix, public)


def kept_back(source: str, most: int | None = None) -> list[Labelled]:
    """Up to `most` questions of one source, in wordings that `draw` never gives."""
    return list(islice(_one_pass(source, "validation", random.Random(0)), most))


def held_out(most: int | None = None) -> list[Problem]:
    """Those of each source that has wordings of its own."""
    return [
        replace(question.problem, id=f"formulas-{source}/{index}", corpus=f"formulas-{source}")
        for source in ("answerable", "unknown", "lacking", *WRITTEN)
        for index, question in enumerate(kept_back(source, most))
    ]
