"""A user's file of problems as numbered rows of text: CSV, Excel, JSON, JSON Lines, or a question a line."""

import csv
import io
import json
import re
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from ..errors import InputError
from ..validation import explained

MAX_BYTES = 500_000_000  # of a file, and of what a workbook unpacks to
MAX_CELL = 10_000
ABOVE_HEADER = 50  # rows of title that are looked past
COLUMNS = (
    "question",
    "equation",
    "answer",
    "topic",
    "id",
    "body",
)  # a body is the story before the question, as in SVAMP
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


Cells = Sequence[Any] | str  # a row's cells, or why they cannot be read


def read(path: Path, plain: bool = False) -> list[Row]:
    """`plain` allows a file that is just a question a line. The path `-` is standard input."""
    with explained(str(path)):
        rows = list(_rows(path, plain))
        if not rows:
            raise InputError("it holds no problems.")
        if all(row.fault for row in rows):
            raise InputError(f"no row can be read. Row {rows[0].number}: {rows[0].fault}.")
    return rows


def _rows(path: Path, plain: bool) -> Iterator[Row]:
    too_large = InputError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB. Split it.")
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise too_large
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large
    suffix = path.suffix.lower()
    if data.startswith(b"PK\3\4"):
        return _workbook(data)
    text = str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best() or "")
    if data and (not text or "\0" in text or suffix in (".xls", ".pdf")):
        raise InputError("it is neither text nor an .xlsx workbook. Save it as CSV, in UTF-8.")
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*\[?\s*\{\s*"', text):
        return _json(text)
    return _delimited(io.StringIO(text, newline=None).readlines(), plain and suffix not in (".csv", ".tsv"))


def _name(cell: object) -> str:
    """`Questions `, `QUESTION` and `"Question"` are one name."""
    return re.sub(r"\W", "", str(cell)).lower().removesuffix("s")


def _row(number: int, fields: Iterable[tuple[str, Any]]) -> Row:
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


def _blank(cells: Cells) -> bool:
    return not any(str(cell).strip() for cell in cells if cell is not None)


def _known(names: Iterable[str]) -> int:
    return len({*names} & {*COLUMNS})


def _header(rows: Iterable[Cells]) -> tuple[int, list[str]] | None:
    """The row near the top that names a question column, and the most others. A title may also say `Questions`."""
    named = [(index, [_name(cell or "") for cell in cells]) for index, cells in enumerate(rows)]
    found = [(index, names) for index, names in named if "question" in names]
    return max(found, key=lambda each: _known(each[1]), default=None)


def _table(rows: Iterable[Cells], header: tuple[int, list[str]]) -> Iterator[Row]:
    place, names = header
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise InputError(f"row {place + 1} names two columns '{twice[0]}'. Rename one.")
    for number, cells in islice(enumerate(rows, 1), place + 1, None):
        if isinstance(cells, str):
            yield Row(number, fault=cells)
        elif not _blank(cells[len(names) :]):
            yield Row(number, fault=f"it has more cells than the header. {UNQUOTED}")
        elif not _blank(cells) and not _repeats(cells, names):
            yield _row(number, zip(names, cells, strict=False))


def _repeats(cells: Sequence[Any], names: list[str]) -> bool:
    """Whether it is the header again, as in two files that were joined."""
    return all(len(str(cell)) < 40 and _name(cell or "") == name for cell, name in zip(cells, names, strict=False))


def _no_header(first: object) -> InputError:
    return InputError(f"no column is named 'question'. Add a header row. The file begins: {str(first)[:80]!r}")


def _split(lines: Sequence[str], separator: str) -> Iterator[Cells]:
    """After a quote that is never closed, reading goes on at the next line, so that one row spoils no other."""
    start = 0
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader, done = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True), 0
        try:
            for cells in reader:
                done = reader.line_num
                yield cells
            return
        except csv.Error:
            line, start = lines[start + done], start + done + 1
            if len(line) > csv.field_size_limit():
                yield f"it is longer than the limit of {MAX_CELL:,} characters a cell"
            elif line.count('"') % 2:
                yield "a quote in it is never closed"
            else:
                yield next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _either_reading(row: Row) -> Row:
    """Semicolons suggest a country where 1.245 is over a thousand. Written 1,245 it is read both ways."""
    return row._replace(answer=re.sub(r"^(-?[1-9]\d{0,2})\.(?=\d{3}$)", r"\1,", row.answer))


def _delimited(lines: list[str], plain: bool) -> Iterator[Row]:
    if lines and re.fullmatch(r'"?sep=."?\s*', lines[0]):  # Excel hides this line
        lines = lines[1:]
    headers = [(each, found) for each in ",;\t|" if (found := _header(islice(_split(lines, each), ABOVE_HEADER)))]
    first = next((line.strip() for line in lines if line.strip()), "")
    if headers:
        separator, header = max(headers, key=lambda each: (_known(each[1][1]), len(each[1][1])))
        prose = plain and _known(header[1]) == 1 and "?" in lines[header[0]]  # "Question, what is 3 + 4?"
        if len(header[1]) > 1 and not prose:
            rows = _table(_split(lines, separator), header)
            return map(_either_reading, rows) if separator == ";" else rows
        if not plain or _name(first) == "question":
            return _table(_split(lines, "\0"), header)  # with one column, a comma is part of the question
    if plain or not first:
        return (_row(number, [("question", line)]) for number, line in enumerate(lines, 1) if line.strip())
    raise _no_header(first)


def _json(text: str) -> Iterator[Row]:
    """Lines are numbered as lines, and the entries of an array from 1."""
    lines = io.StringIO(text, newline=None).readlines()
    entries: Iterable[tuple[int, Any]]
    if text.lstrip().startswith("["):
        if isinstance(whole := _loads(text), Exception):
            raise InputError(f"it is not valid JSON: {whole}")
        entries = enumerate(whole, 1)
    elif isinstance(whole := _loads(text), dict):
        lists = [value for value in whole.values() if isinstance(value, list)]  # {"problems": [...]}
        asks = any(_name(key) == "question" and not isinstance(value, list) for key, value in whole.items())
        line = next(number for number, line in enumerate(lines, 1) if line.strip())
        entries = enumerate(lists[0], 1) if len(lists) == 1 and not asks else [(line, whole)]
    else:
        entries = ((number, _loads(line)) for number, line in enumerate(lines, 1) if line.strip())
    for number, entry in entries:
        if isinstance(entry, Exception):
            yield Row(number, fault=f"it is not valid JSON: {getattr(entry, 'msg', entry)}")
        else:
            fields = entry if isinstance(entry, dict) else {"question": entry if isinstance(entry, str) else None}
            yield _row(number, ((_name(key), value) for key, value in fields.items()))


def _loads(text: str) -> Any:
    """The value, with its numbers as they were written, or else the error."""
    try:
        return json.loads(text, parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
    except RecursionError:
        return ValueError("it is nested too deep")
    except ValueError as error:
        return error


def _workbook(data: bytes) -> Iterator[Row]:
    """The sheet that has a question column, and the most others. A cover sheet may also say `Questions`."""
    from openpyxl import load_workbook

    def sheets(values: bool) -> list[Any]:
        found = load_workbook(io.BytesIO(data), read_only=True, data_only=values).worksheets
        for sheet in found:
            sheet.reset_dimensions()  # some programs write wrong ones
        return found

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_BYTES // 10**6} MB. Split it.")
        with warnings.catch_warnings(action="ignore"):
            found = sheets(values=False)
            headers = [
                (i, top) for i, sheet in enumerate(found) if (top := _header(islice(sheet.values, ABOVE_HEADER)))
            ]
            if not headers:
                raise _no_header(next((row for row in found[0].values if not _blank(row)), ""))
            index, header = max(headers, key=lambda each: _known(each[1][1]))
            rows = list(found[index].values)
            if any(str(cell).startswith("=") for cell in chain.from_iterable(rows)):
                pairs = zip(rows, sheets(values=True)[index].values, strict=True)
                rows = [_calculated(header[1], *pair) for pair in pairs]
            return _table((row[: len(header[1])] for row in rows), header)
    except InputError:
        raise
    except Exception:  # openpyxl has no common class for its errors
        raise InputError("it is damaged, or is no .xlsx workbook. Save it again as .xlsx or CSV.") from None


def _calculated(names: Sequence[str], typed: Sequence[Any], shown: Sequence[Any]) -> list[Any]:
    """What the cells show, except that an equation typed as `=5+3` is wanted as it was typed."""
    return [
        formula if value is None or (name == "equation" and not re.search("[A-Z]", str(formula))) else value
        for name, formula, value in zip(names, typed, shown, strict=False)
    ]
