"""Seeded splits into a training and a test part."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mwplib.corpora.duplicates import with_groups
from mwplib.problem import Problem

HELD_OUT = 0.05  # as in the first paper
HELD_OUT_IN_GROUPS = 0.10  # whole groups vary more than rows do, so more of them are tested


@dataclass(frozen=True)
class Split:
    """A training part and a test part."""

    train: Sequence[Problem]
    test: Sequence[Problem]


def seeded_rank(seed: int, key: str) -> bytes:
    """A place in a seeded order. It rests on the key alone, not on its neighbours or on a library's generator."""
    return hashlib.sha256(f"{seed}:{key}".encode()).digest()


def at_random(problems: Sequence[Problem], share: float, seed: int) -> Split:
    """Hold out `share` of each corpus, row by row, as both papers do."""
    return _hold_out(problems, share, seed, unit=lambda problem: problem.id, stratum=lambda problem: problem.corpus)


def by_group(
    problems: Sequence[Problem], share: float, seed: int, stratum: Callable[[Problem], str] = lambda p: p.corpus
) -> Split:
    """Hold out whole groups, until each stratum has given `share` of its problems."""
    return _hold_out(problems, share, seed, unit=lambda problem: problem.group, stratum=stratum)


def draw(problems: Sequence[Problem], seed: int, grouped: bool) -> Split:
    """The first paper's split or, if `grouped`, one that keeps near-duplicates on one side."""
    if grouped:
        return by_group(with_groups(problems), HELD_OUT_IN_GROUPS, seed)
    return at_random(with_groups(problems), HELD_OUT, seed)


def validation(split: Split, seed: int, grouped: bool = False) -> Split:
    """The split to tune on: 5% of the training part in the test part's place. The test part is dropped."""
    return (by_group if grouped else at_random)(split.train, 0.05, seed + 1000)


def _hold_out(
    problems: Sequence[Problem],
    share: float,
    seed: int,
    unit: Callable[[Problem], str],
    stratum: Callable[[Problem], str],
) -> Split:
    wanted = {name: round(share * size) for name, size in Counter(map(stratum, problems)).items()}
    units: dict[str, Counter[str]] = defaultdict(Counter)
    for problem in problems:
        units[unit(problem)][stratum(problem)] += 1
    held: set[str] = set()
    taken: Counter[str] = Counter()
    order = sorted(units, key=lambda key: seeded_rank(seed, key))
    # A group may span corpora. Fill the smallest first, or its groups would be crowded out by the others' quotas.
    for name in sorted(wanted, key=lambda name: (wanted[name], name)):
        for key in order:
            if taken[name] < wanted[name] and units[key][name] and key not in held:
                held.add(key)
                taken.update(units[key])
    return Split([p for p in problems if unit(p) not in held], [p for p in problems if unit(p) in held])
