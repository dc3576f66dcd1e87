"""A test set, by its name or from a file."""

import warnings
from collections.abc import Callable
from pathlib import Path

from mwplib.corpora import duplicates
from mwplib.corpora.registry import TEST_SETS
from mwplib.errors import InputError
from mwplib.problem import Problem
from mwplib.userdata.problems import keyed_problems


def read_test_set(data: str | Path, warn: Callable[[str], None], tagged: bool = True) -> list[Problem]:
    """Like `load_problems`, with each row that is left out reported through `warn`. See `keyed_problems`."""
    if isinstance(data, str) and data.lower() in TEST_SETS:
        return TEST_SETS[data.lower()]()
    if str(data) != "-" and not Path(data).exists():
        raise InputError(f"{data} is neither a file nor a public test set. Those are: {', '.join(TEST_SETS)}.")
    return duplicates.with_groups_at_scale(keyed_problems(Path(data), warn, tagged))


def load_problems(data: str | Path) -> list[Problem]:
    r"""The problems of a test set, each with its id, its answer and its group of near-duplicates.

    Args:
        data: `svamp`, `asdiv`, `asdiv-a`, `mawps`, `gsm8k` or `ml-2800`, which is downloaded if need be; or the path of
            a file of problems. An id is the corpus's own, and otherwise the row's number.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "a.csv").write_text("id,question,answer\nq1,What is 3 more than 4?,7")
    ...     [(problem.id, int(problem.answer)) for problem in load_problems(Path(folder, "a.csv"))]
    [('q1', 7)]
    """
    return read_test_set(data, lambda message: warnings.warn(message, stacklevel=2))
