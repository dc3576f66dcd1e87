"""Faults and leakage in a corpus, in time that grows in proportion to its size."""

from collections.abc import Sequence
from dataclasses import dataclass

from .minhash import near_matches
from .own import Entry
from .problem import Problem


def _firsts(entries: Sequence[Entry]) -> tuple[list[tuple[int, Problem]], dict[object, int], dict[str, int]]:
    """The readable rows, and the first row with each fingerprint and with each wording."""
    rows = [(each.row, each.problem) for each in entries if each.problem]
    return rows, {p.fingerprint: row for row, p in rows[::-1]}, {p.wording: row for row, p in rows[::-1]}


@dataclass(frozen=True)
class Audit:
    """A copy is paired with one earlier row, so that a thousand copies make a thousand pairs and not half a million."""

    problems: int
    wrong_answer: dict[int, str]
    missing_number: dict[int, str]
    duplicates: list[tuple[int, int]]
    near_duplicates: list[tuple[int, int]]
    leaked: list[tuple[int, int]]  # a row, and its copy or near-duplicate in the other file
    unchecked: int  # problems with no usable equation, or with no answer to set against it

    @classmethod
    def of(cls, entries: Sequence[Entry], against: Sequence[Entry] = ()) -> "Audit":
        rows, same, worded = _firsts(entries)
        ours = sorted(worded, key=worded.__getitem__)
        near = {ours[index]: worded[ours[other]] for index, other in near_matches(ours).items()}
        duplicates, near_duplicates, leaked = [], [], []
        for row, problem in rows:
            if same[problem.fingerprint] < row:
                duplicates.append((same[problem.fingerprint], row))
            elif worded[problem.wording] < row or problem.wording in near:
                first = worded[problem.wording]
                near_duplicates.append((first if first < row else near[problem.wording], row))
        if against:
            _, same, worded = _firsts(against)
            both = [*worded, *ours]
            near = {both[index]: worded[both[other]] for index, other in near_matches(both, len(worded)).items()}
            for row, problem in rows:
                if other := same.get(problem.fingerprint) or worded.get(problem.wording) or near.get(problem.wording):
                    leaked.append((row, other))
        return cls(
            len(rows),
            {each.row: each.wrong_answer for each in entries if each.wrong_answer},
            {each.row: each.missing_number for each in entries if each.missing_number},
            sorted(duplicates),
            sorted(near_duplicates),
            leaked,
            sum(not each.checked for each in entries if each.problem),
        )

    def to_dict(self) -> dict[str, object]:
        findings = {name: list(value) for name, value in vars(self).items() if not isinstance(value, int)}
        return {"problems": self.problems, **findings}

    def __str__(self) -> str:
        sections = {
            "Wrong answers": [f"row {row}: {why}" for row, why in self.wrong_answer.items()],
            "Numbers missing from the text": [f"row {row}: {why}" for row, why in self.missing_number.items()],
            "Duplicates": [f"row {row} repeats row {first}" for first, row in self.duplicates],
            "Near-duplicates": [f"row {row} is like row {first}" for first, row in self.near_duplicates],
            "Leaked": [f"row {row} is, or is like, row {other} of the other file" for row, other in self.leaked],
        }
        lines = [f"Problems: {self.problems:,}"]
        for title, found in sections.items():
            lines += [f"{title}: {len(found):,}", *(f"  {line}" for line in found[:20])]
            lines += [f"  and {len(found) - 20:,} more, which --json lists"] * (len(found) > 20)
        return "\n".join(lines)
