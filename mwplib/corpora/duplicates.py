"""Near-duplicates: problems that differ in little but a name or a number.

Two problems are near-duplicates if, with their numbers masked, they share half of their pairs of adjacent words.
Splits compare every pair of problems. The audit, whose files may be far larger, uses MinHash.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from zlib import crc32

import numpy as np

from mwplib.problem import Problem

NEAR_DUPLICATE = 0.5  # the share of word pairs that two wordings have in common, of all that either has
NO_PUNCTUATION = str.maketrans(".,;:?!$%()", " " * 10)
COMPARED_EXACTLY = 10_000  # problems
COMPARED_AT_ONCE = 10_000_000  # pairs of wordings
BANDS, HASHES = 48, 3  # two wordings that share half of their word pairs meet in some band 99.8% of the time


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


def with_groups_at_scale(problems: Sequence[Problem]) -> list[Problem]:
    """Like `with_groups`. Among very many, each problem joins the one near-duplicate that MinHash finds for it."""
    if len(problems) <= COMPARED_EXACTLY:
        return with_groups(problems)
    wordings = [
        " ".join(re.sub(r"\d+", "#", problem.text.lower()).translate(NO_PUNCTUATION).split()) for problem in problems
    ]
    groups: dict[str, str] = {}
    for problem, wording in zip(problems, wordings, strict=True):
        groups.setdefault(wording, problem.id)
    distinct = list(groups)
    for later, earlier in sorted(near_matches(distinct).items()):
        groups[distinct[later]] = groups[distinct[earlier]]
    return [replace(problem, group=groups[wording]) for problem, wording in zip(problems, wordings, strict=True)]


def near_matches(wordings: Sequence[str], before: int | None = None) -> dict[int, int]:
    """For each wording that has one, an earlier near-duplicate; with `before`, one among the first so many.

    Comparing every pair would take quadratic time. MinHash proposes a few candidates, and each is then checked exactly.
    """
    from scipy.sparse import csr_array

    pairs = [{crc32(f"{a} {b}".encode()) for a, b in pairwise(["^", *each.split(), "$"])} for each in wordings]
    sizes = np.array([len(each) for each in pairs])
    hashes, columns = np.unique(np.fromiter((h for each in pairs for h in each), "uint32"), return_inverse=True)
    starts, everyone = np.concatenate([[0], np.cumsum(sizes)]), np.arange(len(wordings))
    matrix = csr_array((np.ones(len(columns), "int16"), columns, starts), (len(wordings), len(hashes)))
    matrix.sort_indices()
    rng, found = np.random.RandomState(0), np.full(len(wordings), -1)
    for _ in range(BANDS):
        key = np.zeros(len(wordings), "uint64")
        for _ in range(HASHES):
            ranks = rng.randint(0, 2**32, len(hashes), "uint32")
            key = key * np.uint64(0x9E3779B97F4A7C15) + np.minimum.reduceat(ranks[columns], starts[:-1])
        order = np.argsort(key, kind="stable")
        opens = np.concatenate([[True], key[order][1:] != key[order][:-1]])
        first = np.maximum.accumulate(everyone * opens)
        last = np.maximum.accumulate(everyone * (opens | (order < (before or len(order)))))
        for partner in order[first], order[np.where(opens, everyone, np.roll(last, 1))]:  # in one bucket
            wanted = (found[order] < 0) & (partner < order)
            if before is not None:
                wanted &= (partner < before) & (order >= before)
            ours, theirs = order[wanted], partner[wanted]
            shared = matrix[ours].multiply(matrix[theirs]).sum(axis=1)
            near = shared >= NEAR_DUPLICATE * (sizes[ours] + sizes[theirs] - shared)
            found[ours[near]] = theirs[near]
    return {int(index): int(found[index]) for index in np.flatnonzero(found >= 0)}
