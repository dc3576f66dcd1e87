"""Faults and leakage in a corpus, in time that grows in proportion to its size."""

from collections.abc import Sequence
from dataclasses import dataclass

from mwplib.corpora.duplicates import near_matches
from mwplib.problem import Problem
from mwplib.userdata.problems import Entry

SHOWN = 20  # findings of each kind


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
    leaked: list[tuple[int, int]] | None  # a row, and its copy or near-duplicate in the other file, if there is one
    with_equation: int  # problems whose equation can be used
    checked: int  # those of them that have an answer to set against it

    @classmethod
    def of(cls, entries: Sequence[Entry], against: Sequence[Entry] | None = None) -> "Audit":
        """Audit the rows of one file, and their leakage into those of another."""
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
            leaked if against else None,
            sum(bool(each.problem and each.problem.expression) for each in entries),
            sum(each.checked for each in entries),
        )

    def to_dict(self) -> dict[str, object]:
        """What `mwp audit --json` prints."""
        return {
            "problems": self.problems,
            "checked": self.checked,
            "wrong_answer": list(self.wrong_answer),
            "missing_number": list(self.missing_number),
            "duplicates": self.duplicates,
            "near_duplicates": self.near_duplicates,
            "leaked": self.leaked or [],
        }

    def __str__(self) -> str:
        wrong = [f"row {row}: {why}" for row, why in self.wrong_answer.items()]
        missing = [f"row {row}: {why}" for row, why in self.missing_number.items()]
        copies = [f"row {row} repeats row {first}" for first, row in self.duplicates]
        near = [f"row {row} is like row {first}" for first, row in self.near_duplicates]
        leaked = [f"row {row} is, or is like, row {other} of the other file" for row, other in self.leaked or []]
        sections = [
            f"Problems: {self.problems:,}",
            self._section("Wrong answers", wrong, self.checked),
            self._section("Numbers missing from the text", missing, self.with_equation),
            self._section("Duplicates", copies, self.problems),
            self._section("Near-duplicates", near, self.problems),
            self._section("Leaked", leaked, 0 if self.leaked is None else self.problems),
        ]
        return "\n".join(sections)

    def _section(self, title: str, found: list[str], checked: int) -> str:
        if not checked:
            return f"{title}: not checked"
        scope = f" of the {checked:,} that could be checked" if checked < self.problems else ""
        lines = [f"{title}: {len(found):,}{scope}", *found[:SHOWN]]
        if len(found) > SHOWN:
            lines.append(f"and {len(found) - SHOWN:,} more, which --json lists")
        return "\n  ".join(lines)
