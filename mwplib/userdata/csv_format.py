"""Cells parted by commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from mwplib.corpora.layouts import column_name
from mwplib.userdata.rows import MAX_CELL, Keys, Row
from mwplib.userdata.tables import ABOVE_HEADER, Cells, find_header, known_columns, table_rows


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


def read_csv(lines: list[str], may_be_prose: bool, keys: Keys) -> tuple[Iterator[Row], str] | None:
    """The rows and their separator, or None if no header is found."""
    if lines and re.fullmatch(r'"?sep=."?\s*', lines[0]):  # Excel hides this line
        lines = lines[1:]
    headers = [
        (each, found) for each in ",;\t|" if (found := find_header(islice(_split(lines, each), ABOVE_HEADER), keys))
    ]
    if not headers:
        return None
    separator, header = max(headers, key=lambda each: (known_columns(each[1][1]), len(each[1][1])))
    place, names = header
    prose = may_be_prose and known_columns(names) == 1 and "?" in lines[place]  # "Question, what is 3 + 4?"
    if len(names) > 1 and not prose:
        return table_rows(_split(lines, separator), header, keys), separator
    first = next(line for line in lines if line.strip())
    if may_be_prose and column_name(first) != "question":
        return None
    return table_rows(_split(lines, "\0"), header, keys), ""  # with one column, a comma is part of the question
