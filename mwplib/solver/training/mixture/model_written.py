"""The model-written stories, wordings and questions to decline in data/solver-training."""

import copy
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache

from mwplib.corpora.equations import read_equation
from mwplib.generators.families import Family, built_in, wordings
from mwplib.generators.families.family import Exhausted
from mwplib.paths import PACKAGE_DATA
from mwplib.problem import ARITHMETIC, Problem
from mwplib.text.normalise import normalise

FOLDER = PACKAGE_DATA / "solver-training"


def _reasons() -> list[str]:
    return [path.stem for path in sorted(FOLDER.glob("declines/*.txt"))]


def kinds(families: bool = True) -> dict[str, str]:
    """From each kind of question to its topic. A reason to decline has none."""
    topics = {name: family.topic for name, family in built_in().items()} if families else {}
    return {ARITHMETIC: "Arithmetic", **topics, **dict.fromkeys([*_reasons(), "no-number"], "")}


def _lines(name: str) -> list[str]:
    return (FOLDER / name).read_text(encoding="utf-8").strip().splitlines()


def as_read(text: str, kind: str, corpus: str, group: str) -> Problem:
    """As the solver will read it."""
    return replace(Problem.unsolved(normalise(text)), topic=kind, corpus=corpus, group=group)


def questions(source: str) -> Iterator[tuple[str, int, str, str]]:
    """The group, the place in it, the text and the label of each question of a source.

    A block is a story, or `-` for none, and then lines of `? QUESTION => LABEL`. Its questions are a group.
    """
    for path in sorted(FOLDER.glob(f"{source}/*.txt")):
        for number, block in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n")):
            story, *lines = block.splitlines()
            for index, line in enumerate(lines):
                question, label = line.removeprefix("? ").split(" => ")
                yield (
                    f"{source}/{path.stem}/{number}",
                    index,
                    question if story == "-" else f"{story} {question}",
                    label,
                )


@cache
def stories(source: str) -> list[Problem]:
    """The questions of a source whose labels are all equations."""
    problems = []
    for group, index, text, equation in questions(source):
        problem = as_read(text, ARITHMETIC, source, group)
        tree, _ = read_equation(equation, problem.quantities)
        problems.append(replace(problem, id=f"{group}/{index}", expression=tree, answer=tree.value(problem.values)))
    return problems


@cache
def declines() -> list[Problem]:
    """The questions to decline, each with its reason as its kind."""
    return [
        replace(as_read(line, kind, "declines", f"declines/{kind}/{index}"), id=f"declines/{kind}/{index}")
        for kind in _reasons()
        for index, line in enumerate(_lines(f"declines/{kind}.txt"))
    ]


@cache
def families(source: str = "wordings") -> list[Family]:
    """The built-in families. `wordings` adds to their own wordings, and `rewordings` takes the place of those."""
    widened = [copy.copy(family) for family in built_in().values()]
    for family in widened:
        name = f"{source}/{family.name}.txt"
        lines = _lines(name) if (FOLDER / name).exists() else []
        more = [wordings.read(line, family.file.quantities) for line in lines]
        family.wordings = family.wordings + more if source == "wordings" else more
    return widened


def wording_group(source: str, family: Family, wording: int) -> str:
    """The group of a wording's questions, which are held out together."""
    return f"{source}/{family.name}/{wording}".removeprefix("wordings/")


def course_questions(source: str, family: Family, allowed: Sequence[int], rng: random.Random) -> Iterator[Problem]:
    """An endless stream of the family's questions, in the `allowed` wordings in turn."""
    while True:
        with suppress(Exhausted):
            for wording, drawn in zip(rng.sample(allowed, len(allowed)), family.value_sets(rng), strict=False):
                raw = family.ask(wording, drawn, rng)
                problem = as_read(raw.text, family.name, source, wording_group(source, family, wording))
                # Tidying LaTeX may add or remove a number, and so shift the names of the others.
                before, after = (list(each.values.values()) for each in (raw, problem))
                blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
                names = {f"n{a + i}": f"n{b + i}" for a, b, size in blocks for i in range(1, size + 1)}
                if names.keys() >= {*raw.gold.names()}:
                    yield replace(problem, expression=raw.gold.substitute(names), answer=raw.answer)
