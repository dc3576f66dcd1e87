"""The sources of the solver's training, the part of each that is held out, and the mix that is drawn from the rest."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import chain, count, islice

from mwplib.corpora import arithmetic, duplicates, gsm8k, mathcamps, splits, unmasked
from mwplib.corpora.equations import CONSTANTS
from mwplib.generators import world
from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.training.mixture import augmentation, model_written, school
from mwplib.solver.training.mixture.sums import sums

# Only a run that gives one of these a share depends on it.
OPTIONAL = ("drills", "rewordings", "sums", "school", "mathcamps", "gsm8k-aug", "exercises")
MIX = {
    "wordings": 30,
    "stories": 17,
    "world": 22,
    "mawps": 9,
    "gsm8k": 9,
    "gsm8k-steps": 8,
    "declines": 3,
    "spoilt": 2,
    **dict.fromkeys(OPTIONAL, 0),
}
SHIPPED_MIX = MIX | {  # that of the run which made the shipped weights
    "wordings": 15,
    "rewordings": 13,
    "stories": 9,
    "drills": 29,
    "world": 13,
    "sums": 3,
    "mawps": 5,
    "gsm8k": 4,
    "gsm8k-steps": 4,
}
SCHOOL_MIX = dict.fromkeys(MIX, 0) | {  # that of a solver of format 2, whose formula reader takes the course questions
    "school": 52,
    "drills": 11,
    "stories": 4,
    "world": 7,
    "sums": 1,
    "mawps": 4,
    "gsm8k": 8,
    "gsm8k-steps": 3,
    "gsm8k-aug": 3,
    "mathcamps": 3,
    "declines": 2,
    "spoilt": 2,
}
COURSE = ("wordings", "rewordings")
PUBLIC = ("mawps", "gsm8k", "gsm8k-steps", "mathcamps", "gsm8k-aug")
HELD_OUT = 0.07  # of the groups of each source, for validation. As many again of GSM8K's are kept for testing


def part(group: str) -> str:
    """`train`, `validation` or `test`, whatever the seed."""
    place = int.from_bytes(splits.seeded_rank(0, group)[:4]) / 2**32
    if place < HELD_OUT:
        return "validation"
    return "test" if place < 2 * HELD_OUT and "gsm8k/" in group else "train"


def _teachable(problem: Problem) -> bool:
    nodes = problem.gold.walk() if problem.expression else []
    return all(node.head in CONSTANTS for node in nodes if isinstance(node.head, Fraction))


@cache
def _gsm8k() -> list[gsm8k.Entry]:
    return gsm8k.load()


def _unlike_any_test(problems: list[Problem]) -> list[Problem]:
    """A model wrote these after others, and may have recalled one that we validate or test on."""
    ours = [entry.whole for entry in _gsm8k() if part(entry.whole.group) != "train"]
    tests = [*ours, *unmasked.svamp(), *unmasked.asdiv(), *unmasked.gsm8k()]
    leaked = {problem.id for problem in duplicates.leaked(problems, tests)}
    return [problem for problem in problems if problem.id not in leaked]


@cache
def fixed(source: str) -> list[Problem]:
    """Every problem of a source that is not generated."""
    if source == "declines":
        return model_written.declines()
    if source in school.SOURCES:
        return school.problems(source)
    if source in ("stories", "drills"):
        problems = model_written.stories(source)
    elif source in ("mathcamps", "gsm8k-aug"):
        problems = _unlike_any_test(list(mathcamps.load()) if source == "mathcamps" else gsm8k.load_augmented())
    elif source == "mawps":
        distinct = {each.fingerprint: replace(each, corpus=source) for each in arithmetic.load()}
        problems = duplicates.with_groups(list(distinct.values()))
    else:
        problems = [each for entry in _gsm8k() for each in ([entry.whole] if source == "gsm8k" else entry.steps)]
    return [replace(problem, topic=ARITHMETIC) for problem in problems if _teachable(problem)]


def _course(source: str, wanted: str, rng: random.Random) -> list[Iterator[Problem]]:
    streams = []
    for family in model_written.families(source):
        groups = (model_written.wording_group(source, family, index) for index in range(len(family.wordings)))
        if allowed := [index for index, group in enumerate(groups) if part(group) == wanted]:
            streams.append(model_written.course_questions(source, family, allowed, rng))
    return streams


def _stream(source: str, rng: random.Random) -> Iterator[Problem]:
    if source in COURSE:
        return filter(_teachable, chain.from_iterable(zip(*_course(source, "train", rng), strict=False)))
    if source == "sums":
        return sums(rng)
    if source == "world":
        told = chain.from_iterable(story[:3] for story in world.stories(rng.random().hex()))
        return (replace(problem, topic=ARITHMETIC) for problem in told)
    if source == "spoilt":
        pairs = zip(_stream("stories", rng), _stream("world", rng), strict=False)
        return filter(None, (augmentation.made_unanswerable(problem, rng) for pair in pairs for problem in pair))
    pool = [p for p in fixed(source) if part(p.group) == "train" and (p.expression or p.topic != ARITHMETIC)]
    return chain.from_iterable(rng.sample(pool, len(pool)) for _ in count())


def _is_contradicted(problem: Problem, shares: Mapping[str, float]) -> bool:
    return problem.topic == "advanced" and bool(shares.get("school") and school.TAUGHT.search(problem.text))


def draw(total: int, seed: int = 0, mix: Mapping[str, float] = MIX, varied: bool = True) -> list[Problem]:
    """So many problems, from each source by its share. A small source is gone through many times."""
    rng = random.Random(seed)
    asides = [each for each in fixed("stories") if part(each.group) == "train"] if varied else []
    problems = []
    for source in filter(mix.get, mix):
        stream = (each for each in _stream(source, rng) if not _is_contradicted(each, mix))
        for problem in islice(stream, round(total * mix[source] / sum(mix.values()))):
            problems.append(_varied(problem, asides, rng) if varied else problem)
    return problems


def _varied(problem: Problem, asides: Sequence[Problem], rng: random.Random) -> Problem:
    if problem.corpus in ("stories", "drills", *school.SOURCES, "mawps", "declines") and rng.random() < 0.2:
        problem = augmentation.with_distractor(problem, rng.choice(asides), rng)
    if not (course := problem.corpus in COURSE):
        problem = augmentation.with_other_names(problem, rng)
    return augmentation.with_typos(problem, rng) if rng.random() < (0.5 if course else 0.25) else problem


def held_out(public: bool = True, wanted: str = "validation", sources: Collection[str] = ()) -> list[Problem]:
    """Stories, wordings and problems that `draw` never gives.

    Args:
        public: Whether the sources that need a download count.
        wanted: `validation` or `test`.
        sources: Those that count, if not the ones that `MIX` gives a share.
    """

    def counts(source: str) -> bool:
        return (public or source not in PUBLIC) and source in (sources or [*filter(MIX.get, MIX)])

    written = filter(counts, ["stories", "declines", "mawps", "gsm8k", "drills", *school.SOURCES])
    problems = [each for source in written for each in fixed(source) if part(each.group) == wanted]
    problems = [each for each in problems if not _is_contradicted(each, dict.fromkeys(sources, 1))]
    for source in filter(counts, COURSE):
        course = [each for stream in _course(source, wanted, random.Random(0)) for each in islice(stream, 10)]
        problems += [replace(each, id=f"{source}/{index}") for index, each in enumerate(course)]
    return problems
