"""JSON Lines, a JSON array, or an object that holds one array."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from mwplib.corpora.layouts import cells_of
from mwplib.errors import InputError
from mwplib.userdata.rows import PREDICTION, Keys, Row, make_row


def read_json(text: str, keys: Keys) -> Iterator[Row]:
    """Lines are numbered as lines, and the entries of an array from 1."""
    lines = io.StringIO(text, newline=None).readlines()
    entries: Iterable[tuple[int, Any]]
    if text.lstrip().startswith("["):
        if isinstance(whole := _loads(text), Exception):
            raise InputError(f"it is not valid JSON: {whole}")
        entries = enumerate(whole, 1)
    elif isinstance(whole := _loads(text), dict):
        lists = [value for value in whole.values() if isinstance(value, list)]  # {"problems": [...]}
        asks = any(not isinstance(cells_of(whole).get(key, []), list) for key in keys)
        line = next(number for number, line in enumerate(lines, 1) if line.strip())
        entries = enumerate(lists[0], 1) if len(lists) == 1 and not asks else [(line, whole)]
        if keys == PREDICTION and not asks and not lists and "answer" not in cells_of(whole):  # {"chal-1": 51, ...}
            entries = enumerate(({"id": id, "answer": answer} for id, answer in whole.items()), 1)
    else:
        entries = ((number, _loads(line)) for number, line in enumerate(lines, 1) if line.strip())
    for number, entry in entries:
        if isinstance(entry, Exception):
            yield Row(number, fault=f"it is not valid JSON: {_cause(entry)}")
        else:
            fields = entry if isinstance(entry, dict) else {"question": entry if isinstance(entry, str) else None}
            yield make_row(number, fields, keys)


def _cause(error: Exception) -> str:
    """Without the line's number, which counts from the line itself."""
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return str(error)


def _loads(text: str) -> Any:
    """The value, with its numbers as they were written, or else the error."""
    try:
        return json.loads(text, parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
    except RecursionError:
        return ValueError("it is nested too deep")
    except ValueError as error:
        return error
