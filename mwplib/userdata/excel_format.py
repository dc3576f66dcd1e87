"""An .xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from mwplib.errors import InputError
from mwplib.userdata.rows import Keys, Row
from mwplib.userdata.tables import ABOVE_HEADER, find_header, is_blank, known_columns, no_header, table_rows

MAX_UNPACKED = 150_000_000  # bytes


def read_workbook(data: bytes, keys: Keys) -> Iterator[Row]:
    """The sheet that has a question column, and the most others. A cover sheet may also say `Questions`."""
    from openpyxl import load_workbook

    def sheets(values: bool) -> list[Any]:
        found = load_workbook(io.BytesIO(data), read_only=True, data_only=values).worksheets
        for sheet in found:
            sheet.reset_dimensions()  # some programs write wrong ones
        return found

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB. Split it.")
        with warnings.catch_warnings(action="ignore"):
            found = sheets(values=False)
            headers = [
                (i, top)
                for i, sheet in enumerate(found)
                if (top := find_header(islice(sheet.values, ABOVE_HEADER), keys))
            ]
            if not headers:
                raise no_header(next((row for row in found[0].values if not is_blank(row)), ""), keys)
            index, header = max(headers, key=lambda each: known_columns(each[1][1]))
            rows = list(found[index].values)
            if any(str(cell).startswith("=") for cell in chain.from_iterable(rows)):
                pairs = zip(rows, sheets(values=True)[index].values, strict=True)
                rows = [_calculated(header[1], *pair) for pair in pairs]
            return table_rows((row[: len(header[1])] for row in rows), header, keys)
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl has no common class for its errors
        raise InputError("it is damaged, or is no .xlsx workbook. Save it again as .xlsx or CSV.") from None


def _calculated(names: Sequence[str], typed: Sequence[Any], shown: Sequence[Any]) -> list[Any]:
    """What the cells show, except that an equation typed as `=5+3` is wanted as it was typed."""
    return [
        formula if value is None or (name == "equation" and not re.search("[A-Z]", str(formula))) else value
        for name, formula, value in zip(names, typed, shown, strict=False)
    ]
