"""Filling a wording's placeholders, in one of the ways that people write numbers and vectors."""

import random
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import format_number
from mwplib.generators.families.formulas import entry
from mwplib.text.latex import MATHEMATICS

PLACEHOLDER = re.compile(r"\{(?P<name>\w+)(?:\[(?P<index>\d{1,3})\]|:(?P<form>[\w.,]+)|, ?(?P<second>\w+))?\}")
ARGUMENT = re.compile(r"(\\[a-zA-Z]+|[\]}])$")  # what stands before the braces in \sqrt{x} and \frac{1}{n}
MINUS_SIGNS = ("-", "-", "-", "−", "negative ")
VECTORS = (("[", ", ", "]"), ("[", ", ", "]"), ("(", ", ", ")"), ("[", " ", "]"))


class Slot(NamedTuple):
    """A placeholder in a wording."""

    name: str
    entry: int | None
    form: str | None  # "list" or "fraction"
    second: str | None
    in_mathematics: bool


class Leaf(NamedTuple):
    """The place of one number."""

    name: str
    in_mathematics: bool
    as_fraction: bool = False


Wording = tuple[str | Slot, ...]


def read(text: str, names: Collection[str]) -> Wording:
    """Split a wording into its text and its placeholders for the quantities in `names`."""
    spans = [match.span() for match in MATHEMATICS.finditer(text)]
    parts: list[str | Slot] = []
    position = 0
    for match in PLACEHOLDER.finditer(text):
        inside = any(start < match.start() < end for start, end in spans)
        if not {match["name"], match["second"] or match["name"]} <= {*names}:
            # Braces that stand alone in prose can only be a misspelt placeholder; in x^{n} they are LaTeX.
            if not inside and match["name"].isidentifier() and not re.search(r"[\w^}]$", text[: match.start()]):
                raise InputError(f"{match[0]} names no quantity. The quantities are {', '.join(names)}")
            continue
        if match["form"] not in (None, "list", "fraction"):
            raise InputError(f"{match[0]} has an unknown form. The forms are 'list' and 'fraction'")
        index = int(match["index"]) if match["index"] else None
        parts += [
            text[position : match.start()],
            Slot(match["name"], index, match["form"], match["second"], inside),
        ]
        position = match.end()
    return (*parts, text[position:])


def _listed(items: Sequence[Sequence[str | Leaf]], comma: str, last: str) -> Iterator[str | Leaf]:
    for index, item in enumerate(items):
        yield "" if index == 0 else last if index == len(items) - 1 else comma
        yield from item


def _spell(slot: Slot, lengths: Mapping[str, int | None], brackets: tuple[str, str, str]) -> Iterator[str | Leaf]:
    length = lengths[slot.name]
    if length is None:
        if slot.entry is not None or slot.form == "list" or slot.second:
            raise InputError(f"'{slot.name}' is one number, and its placeholder is written as a vector's")
        yield Leaf(slot.name, slot.in_mathematics, slot.form == "fraction")
        return
    first, second = (
        [Leaf(entry(name, index + 1), slot.in_mathematics, slot.form == "fraction") for index in range(length)]
        for name in (slot.name, slot.second or slot.name)
    )
    conjunction = ", " if slot.in_mathematics else " and "
    if slot.entry is not None:
        if not 1 <= slot.entry <= length:
            raise InputError(f"'{slot.name}' has the entries 1 to {length} here, and no entry {slot.entry}")
        yield first[slot.entry - 1]
    elif slot.second:
        if lengths[slot.second] != length:
            raise InputError(f"'{slot.name}' and '{slot.second}' must be vectors of one length to make points")
        yield from _listed([("(", x, ", ", y, ")") for x, y in zip(first, second, strict=True)], ", ", conjunction)
    elif slot.form == "list":
        yield from _listed([[leaf] for leaf in first], ", ", conjunction)
    else:
        comma = ", " if slot.in_mathematics else brackets[1]  # LaTeX ignores spaces, and would join the entries
        yield from (brackets[0], *_listed([[leaf] for leaf in first], comma, comma), brackets[2])


@lru_cache(maxsize=4096)
def _pieces(
    wording: Wording, lengths: tuple[tuple[str, int | None], ...], vector: tuple[str, str, str]
) -> list[str | Leaf]:
    spelt = ([part] if isinstance(part, str) else _spell(part, dict(lengths), vector) for part in wording)
    return [piece for pieces in spelt for piece in pieces]


def fill(
    wording: Wording,
    values: Mapping[str, Fraction],
    lengths: tuple[tuple[str, int | None], ...],
    rng: random.Random | None,
) -> tuple[str, list[tuple[str, int]]]:
    """The text, and for each number in it the name and the position at which it ends. With no `rng`, in book style."""
    minus, vector = (rng.choice(MINUS_SIGNS), rng.choice(VECTORS)) if rng else ("−", VECTORS[0])
    text, ends = "", []
    for piece in _pieces(wording, lengths, vector):
        if isinstance(piece, str):
            text += piece
        else:
            # "negative" needs a space or a bracket before it to be read as a word.
            plain = piece.in_mathematics or (minus == "negative " and text[-1:] not in ("", " ", "(", "["))
            number = str(values[piece.name]) if piece.as_fraction else format_number(values[piece.name])
            number = number.replace("-", "-" if plain else minus)
            # Without its braces, LaTeX would take only the first character as the exponent or the argument.
            braced = piece.in_mathematics and bool(ARGUMENT.search(text) or (number[1:] and text[-1] in "^_"))
            opening, closing = ("{", "}") if braced else ("", "")
            text += opening + number
            ends.append((piece.name, len(text)))
            text += closing
    return text, ends
