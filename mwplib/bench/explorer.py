"""A Jupyter widget for reading a run's predictions, alone or beside another run's."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from mwplib.errors import InputError
from mwplib.evaluation.metrics import value_of
from mwplib.expression import ExpressionError, parse
from mwplib.expression.steps import shown
from mwplib.problem import Problem
from mwplib.study import questions
from mwplib.study.records import KEPT, PREDICTIONS, Results

ALL, WRONG, RIGHT, DIFFER = "all problems", "wrong value", "right value", "where they differ"
NOTHING = "nothing"
MOST_LISTED = 500
LABELS = {"style": {"description_width": "7em"}, "layout": {"width": "27em"}}


def _tree(title: str, text: str, notation: str, problem: Problem | None, grade: str = "") -> str:
    """One expression as a column: in the question's numbers if they are known, and otherwise in tags."""
    body = f"<code>{escape(text or 'none')}</code>"
    with suppress(ExpressionError):
        tree = parse(text, notation.rpartition("-")[2])
        value = value_of(tree, problem) if problem else None
        tree = tree.substitute(problem.values) if problem else tree
        result = "" if value is None else f" → {shown(value)}"
        body = f"<code>{escape(f'{tree}{result}')}</code><div style='overflow-x:auto'>{tree.svg()}</div>"
    colour = "#009E73" if grade == "right" else "#D55E00"
    heading = f"<b>{escape(title)}</b> <span style='color:{colour}'>{escape(grade)}</span>"
    return f"<div style='flex:1;min-width:14em'><div>{heading}</div>{body}</div>"


def _grade(row: Mapping[Any, Any]) -> str:
    if pd.isna(row["value"]):
        return "there is no right value"
    return "right" if row["value"] else row["error"]


class Explorer(widgets.VBox):
    """Pick a run and a test set, filter by the kind of error, and read each question with its trees.

    A question's text comes from the local corpora. Without them the trees are shown in tags.

    Args:
        profile: `quick`, `cpu`, `paper`, or the path of a profile file.
        out: A folder that stands in for `results/`.

    >>> explorer = Explorer("cpu")
    >>> explorer.run.value, explorer.other.value = "full-svamp-seed0", "solver-drilled-seed0"
    >>> explorer.show.value, len(explorer.listed) > 100
    ('where they differ', True)
    """

    def __init__(self, profile: str | Path = "cpu", out: str | Path | None = None) -> None:
        self._results = results = Results.for_reading(profile, out)
        names = [
            name for name in results.names() if (results.of(name) / PREDICTIONS).exists() and not KEPT.search(name)
        ]
        if not names:
            raise InputError(f"{results.folder} holds no predictions. Make some with: mwp run --profile {profile}")
        self._rows, self._questions = cache(results.rows), cache(self._questions_of)
        self._busy, self.listed = False, pd.DataFrame()
        first = next((name for name in names if name.startswith("type2-postfix")), names[0])
        self.run = widgets.Dropdown(description="Run", options=names, value=first, **LABELS)
        self.test_set = widgets.Dropdown(description="Test set", **LABELS)
        self.other = widgets.Dropdown(description="Compare with", options=[NOTHING, *names], **LABELS)
        self.show = widgets.Dropdown(description="Show", **LABELS)
        self.problem = widgets.Select(rows=8, layout={"width": "54em", "max_width": "98%"})
        self.summary, self.detail = widgets.HTML(), widgets.HTML()
        for control in self.run, self.test_set, self.other, self.show, self.problem:
            control.observe(self._changed, "value")
        controls = widgets.HBox([self.run, self.test_set, self.other, self.show], layout={"flex_flow": "row wrap"})
        super().__init__([controls, self.summary, self.problem, self.detail], layout={"max_width": "58em"})
        self._changed({"owner": self.run})

    def _questions_of(self, name: str) -> questions.Questions:
        return questions.questions(self._results.run_of(self._results.read(name)), download=False)

    def _changed(self, change: Mapping[str, Any]) -> None:
        """Each control decides the options of those after it."""
        if self._busy:
            return
        self._busy = True
        try:
            control = change["owner"]
            if control is self.run:
                self._offer_test_sets()
            if control in (self.run, self.test_set, self.other):
                self._offer_filters()
            if control is not self.problem:
                self._list()
            self._describe()
        except InputError as error:
            self.detail.value = escape(str(error))
        finally:
            self._busy = False

    def _offer_test_sets(self) -> None:
        rows = self._rows(self.run.value)
        options = {f"{name} ({split})": (split, name) for split, name in zip(rows.split, rows.test_set, strict=True)}
        before, self.test_set.options = self.test_set.value, list(options.items())
        self.test_set.value = before if before in options.values() else next(iter(options.values()))

    def _tested(self) -> pd.DataFrame:
        """The run's rows on the test set. Beside another run, those that both have, with its columns as `other_…`."""
        split, name = self.test_set.value
        rows = self._rows(self.run.value)
        rows = rows[(rows.split == split) & (rows.test_set == name)]
        if self.other.value == NOTHING:
            return rows
        theirs = self._rows(self.other.value)
        theirs = theirs[theirs.test_set == name].drop_duplicates("id").set_index("id")
        return rows.join(theirs[["predicted", "value", "error"]].add_prefix("other_"), on="id", how="inner")

    def _offer_filters(self) -> None:
        kinds = self._tested().error.value_counts().drop(["", WRONG], errors="ignore").index.tolist()
        compared = [] if self.other.value == NOTHING else [DIFFER]
        self.show.options = [*compared, WRONG, *kinds, RIGHT, ALL]
        self.show.index = 0

    def _list(self) -> None:
        rows = self._tested()
        filters = {ALL: rows.id.notna(), WRONG: rows.value == 0, RIGHT: rows.value == 1}
        summary = f"{self.run.value} gets {rows.value.sum():,.0f} of {rows.value.count():,} right."
        if self.other.value != NOTHING:
            filters[DIFFER] = rows.value.fillna(0) != rows.other_value.fillna(0)
            summary = f"Of the {len(rows):,} problems that both were tested on, {summary}"
            summary += f" {self.other.value} gets {rows.other_value.sum():,.0f}."
        self.listed = rows[filters.get(self.show.value, rows.error == self.show.value)]
        first = f", of which the first {MOST_LISTED} are listed" if len(self.listed) > MOST_LISTED else ""
        self.summary.value = escape(f"{summary} The filter leaves {len(self.listed):,}{first}.")
        known = self._questions(self.run.value)
        labels = [
            f"{row['id']}  {getattr(known.get((row['test_set'], row['id'])), 'text', row['predicted'])[:130]}"
            for row in self.listed[:MOST_LISTED].to_dict("records")
        ]
        self.problem.options = [(label, place) for place, label in enumerate(labels)]
        self.problem.index = 0 if labels else None

    def _describe(self) -> None:
        if self.problem.value is None:
            self.detail.value = ""
            return
        row = self.listed.iloc[self.problem.value].to_dict()
        key = row["test_set"], row["id"]
        problem = self._questions(self.run.value).get(key)
        notation = self._notation(self.run.value)
        columns = [
            _tree("Gold", row["gold"], notation, problem),
            _tree(self.run.value, row["predicted"], notation, problem, _grade(row)),
        ]
        if problem and not row["gold"] and not pd.isna(problem.answer):
            columns[0] = f"<div style='flex:1'><b>Key</b><div>{escape(shown(problem.answer))}</div></div>"
        if (other := self.other.value) != NOTHING:
            theirs = {re.sub("^other_", "", name): cell for name, cell in row.items() if name.startswith("other_")}
            as_read = self._questions(other).get(key)
            columns.append(_tree(other, theirs["predicted"], self._notation(other), as_read, _grade(theirs)))
        text = (
            problem.text if problem else f"The corpus is not on this machine, so the text is missing. {questions.FETCH}"
        )
        self.detail.value = (
            "<div class='mathjax_ignore tex2jax_ignore' style='line-height:1.5'>"
            f"<p style='font-size:1.1em'><b>{escape(row['id'])}</b> {escape(text)}</p>"
            f"<div style='display:flex;flex-wrap:wrap;gap:1.5em'>{''.join(columns)}</div></div>"
        )

    def _notation(self, name: str) -> str:
        return str(self._results.read(name).parameters.get("notation", "postfix"))
