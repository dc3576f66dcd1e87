"""One id for each problem of the published folds, and its group of near-duplicates.

The folds' files number no problem, so a committed table gives each test row its corpus's own id. It holds no text,
and so also serves a report. `python -m mwplib.corpora.folds` writes it again.
"""

import csv
import re
from functools import cache
from typing import NamedTuple

from mwplib.paths import PACKAGE_DATA

FILE = PACKAGE_DATA / "fold-ids.csv"


class Identity(NamedTuple):
    """A group is named by the first of its problems."""

    id: str
    group: str


@cache
def by_row() -> dict[str, Identity]:
    """By the place of a test problem in its file, such as `asdiv-a/fold0/dev/3`."""
    rows = csv.DictReader(FILE.read_text(encoding="utf-8").splitlines())
    return {row["row"]: Identity(row["id"], row["group"]) for row in rows}


@cache
def _by_id() -> dict[str, Identity]:
    return {identity.id: identity for identity in by_row().values()}


def migrate(id: str, group: str) -> Identity:
    """Today's id and group for a problem of a record. Version 0.1 named some by their place in a file."""
    if place := re.fullmatch(r"(svamp/raw|ml-2800)/(\d+)", id):
        number = int(place[2]) + 1
        return _by_id()[f"chal-{number}"] if place[1] == "svamp/raw" else Identity(str(number), group)
    return by_row().get(id, Identity(id, group))
