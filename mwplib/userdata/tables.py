"""What CSV files and workbooks share: a header somewhere near the top, and rows of cells below it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from mwplib.corpora.layouts import COLUMNS, column_name
from mwplib.errors import InputError
from mwplib.userdata.rows import UNQUOTED, Keys, Row, make_row

ABOVE_HEADER = 50  # rows of title that are looked past

Cells = Sequence[Any] | str  # a row's cells, or why they cannot be read


def is_blank(cells: Cells) -> bool:
    """Whether no cell has any text."""
    return not any(str(cell).strip() for cell in cells if cell is not None)


def known_columns(names: Sequence[str]) -> int:
    """How many of a header's names are columns that we read."""
    return sum(any(name in columns for name in names) for columns in COLUMNS.values())


def find_header(rows: Iterable[Cells], keys: Keys) -> tuple[int, list[str]] | None:
    """The row near the top that names one of the `keys`, and the most others. A title may also say `Questions`."""
    named = [(index, [column_name(str(cell or "")) for cell in cells]) for index, cells in enumerate(rows)]
    wanted = {column for key in keys for column in COLUMNS[key]}
    found = [(index, names) for index, names in named if wanted.intersection(names)]
    return max(found, key=lambda each: known_columns(each[1]), default=None)


def table_rows(rows: Iterable[Cells], header: tuple[int, list[str]], keys: Keys) -> Iterator[Row]:
    """The rows below the header, which is its place and its names."""
    place, names = header
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise InputError(f"row {place + 1} names two columns '{twice[0]}'. Rename one.")
    for number, cells in islice(enumerate(rows, 1), place + 1, None):
        if isinstance(cells, str):
            yield Row(number, fault=cells)
        elif not is_blank(cells[len(names) :]):
            yield Row(number, fault=f"it has more cells than the header. {UNQUOTED}")
        elif not is_blank(cells) and not _repeats(cells, names):
            yield make_row(number, dict(zip(names, cells, strict=False)), keys)


def _repeats(cells: Sequence[Any], names: list[str]) -> bool:
    """Whether it is the header again, as in two files that were joined."""
    return all(
        len(str(cell)) < 40 and column_name(str(cell or "")) == name for cell, name in zip(cells, names, strict=False)
    )


def no_header(first: object, keys: Keys) -> InputError:
    """The error for a table that begins with `first`, and has none of the `keys`."""
    return InputError(
        f"no column is named {' or '.join(map(repr, keys))}. Add a header row. The file begins: {str(first)[:80]!r}"
    )
