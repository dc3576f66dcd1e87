"""From a parser's or a validator's exception to a message that names the file, the field and the cause."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from .errors import InputError
from .expression import ExpressionError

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
            faults.append(f"{field.lstrip('.')}: {cause}" if field else cause)
        raise InputError(f"{place}: {'; '.join(faults)}") from None
    except UnicodeDecodeError:
        raise InputError(f"{place}: the file is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = " Put text that holds a backslash in single quotes." if "\\" in str(error) else ""
        raise InputError(f"{place}: not valid TOML: {error}.{advice}") from None
    except OSError as error:
        raise InputError(f"{place}: {error.strerror}.") from None
    except (InputError, ExpressionError, json.JSONDecodeError) as error:
        raise InputError(f"{place}: {error}") from None
