"""A table with its title and notes, as Markdown, CSV and LaTeX."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from mwplib import files
from mwplib.evaluation.intervals import FLAG
from mwplib.text.normalise import printable

INTERVALS = "Figures are percentages, with 95% intervals in brackets; n counts predictions over all seeds."
FLAGGED = f"{FLAG} From a run that did not fit its training data, and so decides nothing."


def _as_markdown(text: str) -> str:
    """A profile's own words stay words: they open no HTML tag, link or picture, and send a terminal nothing."""
    return re.sub(r"(?<=\])[(:\[]", r"\\\g<0>", printable(text).replace("<", "&lt;"))


@dataclass(frozen=True, repr=False)
class Table:
    """Each row maps the columns' titles to its cells."""

    title: str
    rows: Sequence[Mapping[str, object]]
    notes: Sequence[str] = ()

    @property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, dtype=object).fillna("").astype(str)

    @property
    def all_notes(self) -> list[str]:
        """The notes, and what a flag means if a cell has one."""
        flagged = any(FLAG in str(cell) for row in self.rows for cell in row.values())
        return [*self.notes, FLAGGED] if flagged else list(self.notes)

    def grid(self) -> str:
        """The Markdown table alone."""
        frame = self.frame
        lines = [list(frame.columns), ["---"] * frame.shape[1], *frame.to_numpy().tolist()]
        return "".join(
            "| " + " | ".join(_as_markdown(cell).replace("|", r"\|") for cell in line) + " |\n" for line in lines
        )

    def markdown(self) -> str:
        return "\n".join(
            [f"**{_as_markdown(self.title)}**\n", self.grid(), *(f"{_as_markdown(note)}\n" for note in self.all_notes)]
        )

    def csv(self) -> str:
        return files.to_csv(self.frame)

    def latex(self) -> str:
        """It needs the booktabs package."""

        def escaped(text: str) -> str:
            return unicode_to_latex(printable(text).replace("`", ""), unknown_char_warning=False)

        frame = self.frame.map(escaped).rename(columns=escaped)
        body = frame.style.hide().to_latex(hrules=True)
        notes = "".join(f"\\par\\smallskip {escaped(note)}\n" for note in self.all_notes)
        return f"\\begin{{table*}}\n\\footnotesize\n\\caption{{{escaped(self.title)}}}\n{body}{notes}\\end{{table*}}\n"

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return f"<Table: {self.title}>"
