"""A row of a user's file, whatever the file's format, and the limits on it."""

import re
from collections.abc import Iterable
from datetime import date, time, timedelta
from typing import Any, NamedTuple

MAX_CELL = 10_000  # characters
COLUMNS = ("question", "equation", "answer", "topic", "id", "body")  # a body is the story before the question
UNQUOTED = "Put text that holds the separator in quotes"


class Row(NamedTuple):
    """`number` is the one that a spreadsheet or an editor shows. With a `fault`, the row could not be read."""

    number: int
    question: str = ""
    equation: str = ""
    answer: str = ""
    topic: str = ""
    id: str = ""
    fault: str = ""


def column_name(cell: object) -> str:
    """`Questions `, `QUESTION` and `"Question"` are one name."""
    return re.sub(r"\W", "", str(cell)).lower().removesuffix("s")


def make_row(number: int, fields: Iterable[tuple[str, Any]]) -> Row:
    """From pairs of a column's name and its cell. Columns that are not among `COLUMNS` are passed over."""
    texts, fault = {}, ""
    for name, given in fields:
        cell = given[0] if isinstance(given, list) and len(given) == 1 else given
        if name not in COLUMNS or cell is None:
            continue
        if isinstance(cell, date | time | timedelta) and name in ("equation", "answer"):
            fault = f"the spreadsheet has turned its {name} into a date. Format that column as text"
        elif isinstance(cell, list | dict) and name in ("question", "body"):
            fault = f"its {name} is a list or an object, and must be text"
        elif len(text := str(cell)) > MAX_CELL:
            fault = f"its {name} is longer than the limit of {MAX_CELL:,} characters"
        else:
            texts[name] = re.sub(r"^'(?=['=+\-@])", "", text.encode(errors="replace").decode().strip())
    if body := texts.pop("body", ""):
        texts["question"] = f"{body} {texts.get('question', '')}".strip()
    if not texts.get("question"):
        fault = fault or "it has no question"
    elif "?" not in texts["question"] and any(re.search(r"\w [a-z]+\?$", texts.get(key, "")) for key in COLUMNS[1:3]):
        fault = f"its question runs on into the next column. {UNQUOTED}"
    return Row(number, id=texts.get("id", ""), fault=fault) if fault else Row(number, **texts)
