"""Seeded splits into a training and a test part."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .problem import Problem

NEAR_DUPLICATE = 0.5  # the share of word pairs that two wordings have in common, of all that either has


@dataclass(frozen=True)
class Split:
    train: Sequence[Problem]
    test: Sequence[Problem]


def lot(seed: int, key: str) -> bytes:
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
    order = sorted(units, key=lambda key: lot(seed, key))
    # A group may span corpora. Fill the smallest first, or its groups would be crowded out by the others' quotas.
    for name in sorted(wanted, key=lambda name: (wanted[name], name)):
        for key in order:
            if taken[name] < wanted[name] and units[key][name] and key not in held:
                held.add(key)
                taken.update(units[key])
    return Split([p for p in problems if unit(p) not in held], [p for p in problems if unit(p) in held])


def near_duplicates(wordings: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The indices i and j of each pair of `wordings` that are near-duplicates, in both orders and with themselves."""
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(binary=True, ngram_range=(2, 2), token_pattern=r"\S+")
    pairs = vectorizer.fit_transform([f"^ {wording} $" for wording in wordings])
    sizes, shared = pairs.getnnz(axis=1), (pairs @ pairs.T).tocoo()
    near = shared.data >= NEAR_DUPLICATE * (sizes[shared.row] + sizes[shared.col] - shared.data)
    return shared.row[near], shared.col[near]


def with_groups(problems: Sequence[Problem]) -> list[Problem]:
    """Set each problem's group to the first id among its near-duplicates, and theirs in turn."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # The group must not depend on whether number words are tagged, or two variants would get different splits.
    pairs = near_duplicates([Problem.unsolved(problem.text).wording for problem in problems])
    _, labels = connected_components(coo_array((np.ones(len(pairs[0])), pairs)), directed=False)
    first: dict[int, str] = {}
    return [replace(p, group=first.setdefault(label, p.id)) for p, label in zip(problems, labels, strict=True)]
