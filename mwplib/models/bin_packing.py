"""Laying texts end to end in rows, so that a batch has almost no padding."""

from collections.abc import Sequence


def first_fit(lengths: Sequence[int], width: int) -> list[list[int]]:
    """The indices in each row. The longest text goes first, and each into the first row that has room."""
    rows: list[list[int]] = []
    free: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        row = next((row for row, room in enumerate(free) if room >= lengths[index]), len(free))
        if row == len(free):
            rows.append([])
            free.append(width)
        rows[row].append(index)
        free[row] -= lengths[index]
    return rows
