"""What the benchmarks share."""

import json
import resource
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import TypeVar

T = TypeVar("T")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def each(work: Callable[[T], object], items: Sequence[T], warm_up: int = 2) -> float:
    """The median seconds an item. The first few are not counted, since they compile or fill caches."""
    return median([seconds(lambda: work(item)) for item in items][warm_up:])  # noqa: B023


def hand_in(**figures: float) -> None:
    """The last line of a benchmark's process, with its peak memory."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps(figures | {"gigabytes": peak / 1e9}))
