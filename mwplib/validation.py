"""From a parser's or a validator's exception to a message that names the file, the field and the cause."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from mwplib.errors import InputError
from mwplib.expression import ExpressionError

CAUSES = {"extra_forbidden": "there is no such field; check its spelling", "missing": "this field is required"}


@contextmanager
def explained(place: str) -> Iterator[None]:
    """Turn a fault of input inside the block into an `InputError` that begins with `place`. Blocks nest."""
    try:
        yield
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            field = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
            cause = CAUSES.get(fault["type"], fault["msg"].removeprefix("Value error, "))
            cause += f", not {fault['input']!r}" if fault["type"] == "literal_error" else ""
            faults.append(f"{field.lstrip('.')}: {cause}" if field else cause)
        raise InputError(f"{place}: {'; '.join(faults)}") from None
    except UnicodeDecodeError:
        raise InputError(f"{place}: the file is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise InputError(f"{place}: {error.strerror}.") from None
    except (InputError, ExpressionError, json.JSONDecodeError) as error:
        raise InputError(f"{place}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    """Call it inside `explained`. The character at a fault is named, since it may be invisible or look like another."""
    text = path.read_text(encoding="utf-8-sig")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        advice = ""
        if "\\" in str(error):
            advice = " Put text that holds a backslash between three single quotes."
        elif at := re.search(r"line (\d+), column (\d+)", str(error)):
            line, column = text.split("\n")[int(at[1]) - 1] + "\n", int(at[2]) - 1
            advice = f" The character there is {line[column]!r} ({unicodedata.name(line[column], 'control').lower()})."
            if re.search(r"\w' ?$", line[:column]) and line[column].isalpha():
                advice = " Put text that holds an apostrophe between three single quotes."
        raise InputError(f"not valid TOML: {error}.{advice}") from None
