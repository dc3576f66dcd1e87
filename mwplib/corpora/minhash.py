"""Near-duplicates in a corpus of any size."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from .splits import NEAR_DUPLICATE

BANDS, HASHES = 48, 3  # two wordings that share half of their word pairs meet in some band 99.8% of the time


def near_matches(wordings: Sequence[str], before: int | None = None) -> dict[int, int]:
    """For each wording that has one, an earlier near-duplicate; with `before`, one among the first so many.

    Comparing every pair would take quadratic time. MinHash proposes a few candidates, and each is then checked exactly.
    """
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
