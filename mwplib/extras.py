"""The optional libraries, and how to get those that are missing."""

import re
import shlex
import sys
from importlib.metadata import requires
from importlib.util import find_spec

from mwplib.errors import InputError


class MissingExtra(InputError, ImportError):
    """A library that an extra installs is missing."""


def require(extra: str, *modules: str) -> None:
    """Raises `MissingExtra` unless each of `modules` can be imported.

    The advice names this Python and the extra's own libraries, so that it works from any folder.
    """
    if missing := [module for module in modules if not find_spec(module)]:
        marked = (re.fullmatch(rf"(.*); extra == .{extra}.", line) for line in requires("mwplib") or [])
        command = shlex.join([sys.executable, "-m", "pip", "install", *(found[1] for found in marked if found)])
        raise MissingExtra(f"This needs {missing[0]}, from the '{extra}' extra. Install the extra with: {command}")
