"""From a user's file of problems to numbered rows of text. Its content tells its format."""

import io
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bs4.dammit import UnicodeDammit

from mwplib.errors import InputError
from mwplib.userdata.csv_format import read_csv
from mwplib.userdata.excel_format import read_workbook
from mwplib.userdata.json_format import read_json
from mwplib.userdata.rows import PROBLEM, Keys, Row
from mwplib.userdata.tables import no_header
from mwplib.userdata.text_format import read_text
from mwplib.userdata.xml_format import read_xml
from mwplib.validation import explained

# An audit of two such files stays within 4 GB of memory.
MAX_BYTES = 50_000_000
MAX_ROWS = 200_000

DECIMAL_COMMA = re.compile(r"\d,(?:\d\d?|\d{4,})(?![\d,])")
THOUSANDS_POINT = re.compile(r"^(\D{0,2}[1-9]\d{0,2})\.(?=\d{3}(?![\d.,]))")


def read_rows(path: Path, plain: bool = False, keys: Keys = PROBLEM) -> list[Row]:
    """The rows of a CSV, Excel, JSON or XML file. `plain` allows plain text too. The path `-` is standard input."""
    with explained(str(path)):
        found, semicolons = _rows(_content(path), path.suffix.lower(), plain, keys)
        rows = list(islice(found, MAX_ROWS + 1))
        if len(rows) > MAX_ROWS:
            raise InputError(f"it has more than the limit of {MAX_ROWS:,} problems. Split it.")
        if not rows:
            raise InputError("it holds no problems.")
        if all(row.fault for row in rows):
            raise InputError(f"no row can be read. Row {rows[0].number}: {rows[0].fault}.")
    if semicolons or any(DECIMAL_COMMA.search(row.answer) for row in rows):
        # Where a comma marks decimals, 1.245 may be over a thousand. Written 1,245 it is read both ways.
        return [row._replace(answer=THOUSANDS_POINT.sub(r"\1,", row.answer)) for row in rows]
    return rows


def _content(path: Path) -> bytes:
    too_large = InputError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB. Split it.")
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise too_large
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large
    return data


def _rows(data: bytes, suffix: str, plain: bool, keys: Keys) -> tuple[Iterator[Row], bool]:
    """The rows, and whether semicolons part their cells."""
    if data.startswith(b"PK\3\4"):
        return read_workbook(data, keys), False
    if not data:
        raise InputError("it holds no problems.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if not text or "\0" in text or suffix in (".xls", ".pdf") or text.startswith("%PDF"):
        raise InputError("it is neither text nor an .xlsx workbook. Save it as CSV, in UTF-8.")
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*\[?\s*\{\s*"', text):
        return read_json(text, keys), False
    if suffix in (".xml", ".html", ".htm") or re.match(r"\s*<[?!A-Za-z]", text):
        return read_xml(text), False
    if suffix in (".yaml", ".yml", ".toml", ".tex", ".gift"):
        raise InputError(f"{suffix} files are not read. Save the questions as CSV, JSON or plain text.")
    lines = io.StringIO(text, newline=None).readlines()
    may_be_prose = plain and suffix not in (".csv", ".tsv")
    if table := read_csv(lines, may_be_prose, keys):
        rows, separator = table
        return rows, separator == ";"
    if may_be_prose or not text.strip():
        return read_text(lines), False
    raise no_header(text.strip().splitlines()[0], keys)
