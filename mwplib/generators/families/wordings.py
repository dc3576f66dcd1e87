"""Filling a wording's placeholders, in one of the ways that people write numbers, vectors and matrices."""

import random
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import format_number
from mwplib.generators.families.formulas import Shape
from mwplib.generators.families.schema import Switch
from mwplib.text.latex import MATHEMATICS
from mwplib.text.ordinals import ORDINALS

PLACEHOLDER = re.compile(
    r"\{(?P<name>\w+)(?:(?P<index>(?:\[\d{1,3}\]){0,2})(?::(?P<form>[\w.,]+))?|, ?(?P<second>\w+)|=(?P<option>\w+))\}"
)
ARGUMENT = re.compile(r"(\\[a-zA-Z]+|[\]}])$")  # what stands before the braces in \sqrt{x} and \frac{1}{n}
FORMS = ("list", "fraction", "percent", "ordinal")
MINUS_SIGNS = ("-", "-", "-", "−", "negative ")
VECTORS = (("[", ", ", "]"), ("[", ", ", "]"), ("(", ", ", ")"), ("[", " ", "]"))


class Slot(NamedTuple):
    """A placeholder for a quantity."""

    name: str
    indices: tuple[int, ...]  # of an entry, or of a matrix's row
    form: str | None
    second: str | None
    in_mathematics: bool


class Choice(NamedTuple):
    """A placeholder for a switch. With an `option` it prints nothing, since the wording's own words say that."""

    name: str
    option: str | None


class Leaf(NamedTuple):
    """The place of one number."""

    name: str
    in_mathematics: bool
    form: str | None


Wording = tuple[str | Slot | Choice, ...]


def read(text: str, names: Collection[str], switches: Mapping[str, Switch] | None = None) -> Wording:
    """Split a wording into its text and its placeholders, for the quantities in `names` and for the `switches`."""
    spans = [match.span() for match in MATHEMATICS.finditer(text)]
    parts: list[str | Slot | Choice] = []
    position = 0
    for match in PLACEHOLDER.finditer(text):
        name, inside = match["name"], any(start < match.start() < end for start, end in spans)
        part: Slot | Choice
        if switches and name in switches:
            if match["option"] not in (None, *switches[name].options):
                raise InputError(f"{match[0]} names no option. The options are {', '.join(switches[name].options)}")
            part = Choice(name, match["option"])
        elif match["option"]:  # as in \sum_{i=1}
            continue
        elif not {name, match["second"] or name} <= {*names}:
            # Braces that stand alone in prose can only be a misspelt placeholder; in x^{n} they are LaTeX.
            if not inside and name.isidentifier() and not re.search(r"[\w^}]$", text[: match.start()]):
                raise InputError(f"{match[0]} names no quantity. The quantities are {', '.join(names)}")
            continue
        elif match["form"] not in (None, *FORMS):
            raise InputError(f"{match[0]} has an unknown form. The forms are {', '.join(FORMS)}")
        else:
            index = tuple(map(int, re.findall(r"\d+", match["index"] or "")))
            part = Slot(name, index, match["form"], match["second"], inside)
        parts += [text[position : match.start()], part]
        position = match.end()
    return (*parts, text[position:])


def quantities_in(wording: Wording) -> set[str]:
    """The quantities that it gives."""
    return {name for part in wording if isinstance(part, Slot) for name in (part.name, part.second) if name}


def switches_in(wording: Wording) -> dict[str, str | None]:
    """The switches that it sets, each with its option. None stands for any."""
    return {part.name: part.option for part in wording if isinstance(part, Choice)}


def _listed(items: Sequence[Sequence[str | Leaf]], comma: str, last: str) -> Iterator[str | Leaf]:
    for index, item in enumerate(items):
        yield "" if index == 0 else last if index == len(items) - 1 else comma
        yield from item


def _spell_matrix(slot: Slot, shape: Shape, brackets: tuple[str, str, str]) -> Iterator[str | Leaf]:
    def rows(opening: str, comma: str, closing: str) -> list[list[str | Leaf]]:
        def row(number: int) -> list[list[Leaf]]:
            return [[Leaf(f"{slot.name}[{number}][{i + 1}]", slot.in_mathematics, slot.form)] for i in range(shape[1])]

        return [[opening, *_listed(row(number + 1), comma, comma), closing] for number in range(shape[0])]

    if slot.form == "list":
        yield from _listed(rows("(", ", ", ")"), ", ", ", " if slot.in_mathematics else " and ")
    elif slot.in_mathematics:
        yield from (r"\begin{bmatrix} ", *_listed(rows("", " & ", ""), r" \\ ", r" \\ "), r" \end{bmatrix}")
    elif brackets[1] == " ":
        yield from ("[", *_listed(rows("", " ", ""), "; ", "; "), "]")
    else:
        yield from ("[", *_listed(rows("[", ", ", "]"), ", ", ", "), "]")


def _spell(slot: Slot, shapes: Mapping[str, Shape], brackets: tuple[str, str, str]) -> Iterator[str | Leaf]:
    shape = shapes[slot.name]
    if len(slot.indices) > len(shape) or (len(slot.indices) == len(shape) and (slot.form == "list" or slot.second)):
        raise InputError(f"'{slot.name}' is one number, and its placeholder is written as a vector's")
    for index, length in zip(slot.indices, shape, strict=False):
        if not 1 <= index <= length:
            raise InputError(f"'{slot.name}' has the entries 1 to {length} here, and no entry {index}")
    name, shape = slot.name + "".join(f"[{index}]" for index in slot.indices), shape[len(slot.indices) :]
    if not shape:
        yield Leaf(name, slot.in_mathematics, slot.form)
        return
    if len(shape) == 2 and not slot.second:
        yield from _spell_matrix(slot, shape, brackets)
        return
    first, second = (
        [Leaf(f"{each}[{index + 1}]", slot.in_mathematics, slot.form) for index in range(shape[0])]
        for each in (name, slot.second or name)
    )
    conjunction = ", " if slot.in_mathematics else " and "
    if slot.second:
        if shapes[slot.second] != shape or len(shape) == 2:
            raise InputError(f"'{slot.name}' and '{slot.second}' must be vectors of one length to make points")
        yield from _listed([("(", x, ", ", y, ")") for x, y in zip(first, second, strict=True)], ", ", conjunction)
    elif slot.form in ("list", "percent"):
        yield from _listed([[leaf] for leaf in first], ", ", conjunction)
    else:
        comma = ", " if slot.in_mathematics else brackets[1]  # LaTeX ignores spaces, and would join the entries
        yield from (brackets[0], *_listed([[leaf] for leaf in first], comma, comma), brackets[2])


@lru_cache(maxsize=4096)
def _pieces(
    wording: Wording, shapes: tuple[tuple[str, Shape], ...], vector: tuple[str, str, str]
) -> list[str | Leaf | Choice]:
    spelt = (_spell(part, dict(shapes), vector) if isinstance(part, Slot) else [part] for part in wording)
    return [piece for pieces in spelt for piece in pieces]


def _written(value: Fraction, form: str | None) -> str:
    if form == "ordinal":
        if value not in range(1, len(ORDINALS) + 1):
            raise InputError(f"an ordinal is a whole number from 1 to {len(ORDINALS)}, and one is {value}")
        return ORDINALS[int(value) - 1]
    return str(value) if form == "fraction" else format_number(value * 100 if form == "percent" else value)


def fill(
    wording: Wording,
    values: Mapping[str, Fraction],
    shapes: tuple[tuple[str, Shape], ...],
    rng: random.Random | None,
    phrases: Mapping[str, str] | None = None,
) -> tuple[str, list[tuple[str, int]]]:
    """The text, and for each number in it the name and the position at which it ends. With no `rng`, in book style.

    `phrases` holds the words for each switch.
    """
    minus, vector = (rng.choice(MINUS_SIGNS), rng.choice(VECTORS)) if rng else ("−", VECTORS[0])
    text, ends = "", []
    for piece in _pieces(wording, shapes, vector):
        if isinstance(piece, str):
            text += piece
        elif isinstance(piece, Choice):
            text += "" if piece.option else (phrases or {})[piece.name]
        else:
            # "negative" needs a space or a bracket before it to be read as a word.
            plain = piece.in_mathematics or (minus == "negative " and text[-1:] not in ("", " ", "(", "["))
            number = _written(values[piece.name], piece.form).replace("-", "-" if plain else minus)
            # Without its braces, LaTeX would take only the first character as the exponent or the argument.
            braced = piece.in_mathematics and bool(ARGUMENT.search(text) or (number[1:] and text[-1] in "^_"))
            opening, closing = ("{", "}") if braced else ("", "")
            text += opening + number
            ends.append((piece.name, len(text)))
            text += closing + (r"\%" if piece.in_mathematics else "%") * (piece.form == "percent")
    return text, ends
