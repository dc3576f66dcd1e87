"""Seeded splits into a training and a test part."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .problem import Problem

NEAR_DUPLICATE = 0.5  # the share of word pairs that two wordings have in common, of all that either has
COMPARED_AT_ONCE = 10_000_000  # pairs of wordings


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


def _near_pairs(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The indices in `ours` and in `theirs` of each pair of near-duplicates, a few rows at a time to spare memory."""
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(binary=True, ngram_range=(2, 2), token_pattern=r"\S+", dtype=np.int32)
    word_pairs = vectorizer.fit_transform([f"^ {wording} $" for wording in [*ours, *theirs]])
    sizes, others = word_pairs.getnnz(axis=1), word_pairs[len(ours) :].T.tocsr()
    rows = max(1, COMPARED_AT_ONCE // len(theirs))
    for start in range(0, len(ours), rows):
        shared = (word_pairs[start : min(start + rows, len(ours))] @ others).tocoo()
        either = sizes[start + shared.row] + sizes[len(ours) + shared.col] - shared.data
        near = shared.data >= NEAR_DUPLICATE * either
        yield start + shared.row[near], shared.col[near]


def near_duplicates(wordings: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The indices i and j of each pair of `wordings` that are near-duplicates, in both orders and with themselves."""
    firsts, seconds = zip(*_near_pairs(wordings, wordings), strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)


def leaked(test: Sequence[Problem], train: Sequence[Problem]) -> list[Problem]:
    """The problems of `test` that have a copy or a near-duplicate in `train`."""
    known = list({problem.wording for problem in train})
    found = {index for ours, _ in _near_pairs([each.wording for each in test], known) for index in ours.tolist()}
    return [problem for index, problem in enumerate(test) if index in found]


def with_groups(problems: Sequence[Problem]) -> list[Problem]:
    """Set each problem's group to the first id among its near-duplicates, and theirs in turn."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # The group must not depend on whether number words are tagged, or two variants would get different splits.
    wordings = [Problem.unsolved(problem.text).wording for problem in problems]
    distinct = list(dict.fromkeys(wordings))
    labels = np.arange(len(distinct))
    for first, second in _near_pairs(distinct, distinct):
        links = coo_array((np.ones(len(first)), (labels[first], labels[second])), (len(distinct), len(distinct)))
        labels = connected_components(links, directed=False)[1][labels]
    label_of = dict(zip(distinct, labels.tolist(), strict=True))
    first_ids: dict[int, str] = {}
    return [
        replace(problem, group=first_ids.setdefault(label_of[wording], problem.id))
        for problem, wording in zip(problems, wordings, strict=True)
    ]
