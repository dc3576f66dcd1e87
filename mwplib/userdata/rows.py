"""A row of a user's file, whatever the file's format, and the limits on it."""

import re
from collections.abc import Collection, Mapping
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from mwplib.corpora import layouts

MAX_CELL = 10_000  # characters
UNQUOTED = "Put text that holds the separator in quotes"
Keys = Collection[str]  # the fields of which a row must have one
PROBLEM: Keys = ("question",)
PREDICTION: Keys = ("id", "question")


class Row(NamedTuple):
    """`number` is the one that a spreadsheet or an editor shows. With a `fault`, the row could not be read."""

    number: int
    question: str = ""
    equation: str = ""
    answer: str = ""
    topic: str = ""
    id: str = ""
    worked: bool = False
    fault: str = ""

    @property
    def fields(self) -> layouts.Fields:
        """The row without its number."""
        return layouts.Fields(*self[1:-1])


def _fault(cells: Mapping[str, Any]) -> str:
    for name, cell in cells.items():
        if isinstance(cell, date | time | timedelta) and name in ("equation", "answer"):
            return f"the spreadsheet has turned its {name} into a date. Format that column as text"
        if name in ("question", "body") and (isinstance(cell, dict) or (isinstance(cell, list) and len(cell) != 1)):
            return f"its {name} is a list or an object, and must be text"
        if len(str(cell)) > MAX_CELL:
            return f"its {name} is longer than the limit of {MAX_CELL:,} characters"
    return ""


def _as_typed(cell: Any) -> Any:
    """Without a broken character, or the apostrophe that tells a spreadsheet that a cell is text."""
    if not isinstance(cell, str) or (cell.isascii() and "'" not in cell):
        return cell
    return re.sub(r"^'(?=['=+\-@])", "", cell.encode(errors="replace").decode().strip())


def make_row(number: int, record: Mapping[str, Any], keys: Keys = PROBLEM) -> Row:
    """From the cells of a row, by the names of their columns. Columns that no layout has are passed over."""
    cells = {name: _as_typed(cell) for name, cell in layouts.cells_of(record).items()}
    if fault := _fault(cells):
        return Row(number, id=str(cells.get("id", ""))[:MAX_CELL], fault=fault)
    row = Row(number, *layouts.from_cells(cells))
    if not any(getattr(row, key) for key in keys):
        return Row(number, id=row.id, fault=f"it has no {' or '.join(keys)}")
    spilt = any(re.search(r"\w [a-z]+\?$", cell) for cell in (row.equation, row.answer) if cell.endswith("?"))
    if spilt and row.question and "?" not in row.question:
        return Row(number, id=row.id, fault=f"its question runs on into the next column. {UNQUOTED}")
    return row
