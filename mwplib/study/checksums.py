"""Checksums of the data that runs read. None needs a download, so a stale record shows without the corpora."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any

from mwplib.corpora import imdb, ml2800
from mwplib.corpora.sources import manifest
from mwplib.generators import course, toy_stories
from mwplib.generators.families import Family
from mwplib.generators.families.schema import FOR_TEACHING
from mwplib.paths import PACKAGE_DATA
from mwplib.problem import Problem

SAMPLE = 200  # problems that stand for a generator


def digest(lines: Iterable[str]) -> str:
    """The SHA-256 of some lines of text."""
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def of_files(files: Iterable[str]) -> dict[str, str]:
    """The pinned checksum of each public file. A mirror's extract of the reviews counts as their archive."""
    names = [imdb.ARCHIVE if file == imdb.EXTRACT else file for file in files]
    return {name: manifest()[name].sha256 for name in names}


def of_problems(problems: Iterable[Problem]) -> str:
    """The checksum of some problems' texts and expressions."""
    return digest(f"{problem.text} {problem.gold}" for problem in problems)


def of_families(families: Iterable[Family]) -> str:
    """The checksum of what a model sees of some families, which leaves out what only the tutor reads."""
    unseen: Any = dict.fromkeys(FOR_TEACHING, True) | {"quantities": {"__all__": {"label"}}}
    return digest(family.file.model_dump_json(exclude=unseen, exclude_defaults=True) for family in families)


@cache
def of_course() -> dict[str, str]:
    """The checksums of the second paper's families, and of the errata to its key."""
    return {"families": of_families(course.paper_families()), "errata": digest(map(str, ml2800.errata()))}


@cache
def of_toy_stories() -> dict[str, str]:
    """The checksum of the generator that stands in for the corpora."""
    return {"stories": of_problems(toy_stories.generate(SAMPLE))}


@cache
def of_vocabulary() -> dict[str, str]:
    """The checksum of the Transformer's sub-words."""
    return {"vocabulary": digest((PACKAGE_DATA / "vocabulary.txt").read_text(encoding="utf-8").split())}
