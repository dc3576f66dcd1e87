"""A question put to the records, with its answer, its table and its figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from matplotlib.figure import Figure

from mwplib.evaluation.intervals import Estimate
from mwplib.report import style
from mwplib.report.evidence import with_n
from mwplib.report.tables import INTERVALS, Table

Figures = dict[str, Estimate | None]


class Claim(NamedTuple):
    """Something that one of the papers claims, and our verdict on it."""

    statement: str
    published: str
    ours: Estimate | None
    verdict: str


@dataclass(frozen=True, repr=False)
class Finding:
    """Rows keep the order in which they are given, which is that of the comparison."""

    question: str
    answer: Sequence[str]  # in sentences. The first is the figure's title
    measure: str
    levels: Mapping[str, Estimate | None]
    differences: Mapping[str, Estimate | None] = field(default_factory=dict)  # paired, in points
    published: Mapping[str, float] = field(default_factory=dict)  # beside the level of the same name
    note: str = ""  # such as whose the published figures are
    claims: Sequence[Claim] = ()  # its rows in the table of the papers' claims
    headlines: Mapping[str, Estimate | None] = field(default_factory=dict)  # its rows in the table of our own findings

    def table(self, *notes: str) -> Table:
        """The levels and then the differences, under the question and its answer."""
        rows = []
        for name, result in {**self.levels, **self.differences}.items():
            row: dict[str, object] = {self.measure: name, "Ours": with_n(result)}
            if self.published:
                row["Published"] = self.published.get(name, "")
            rows.append(row)
        first_note = f"{INTERVALS} Differences are paired. {self.note}".strip()
        return Table(" ".join([self.question, *self.answer]), rows, [first_note, *notes])

    def figure(self) -> Figure:
        """The levels, with their intervals."""
        series: dict[str, Sequence[Estimate | float | None]] = {"ours": list(self.levels.values())}
        if self.published:
            series["published"] = [self.published.get(name) for name in self.levels]
        return style.dots(self.answer[0], f"{self.measure}, % (95% interval)", list(self.levels), series)

    def __repr__(self) -> str:
        return " ".join(self.answer)

    def _repr_markdown_(self) -> str:
        return self.table().markdown()
