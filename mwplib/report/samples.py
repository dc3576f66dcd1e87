"""Recorded answers beside their questions. A record holds only ids, and our own questions can be made again."""

from typing import NamedTuple

from mwplib.evaluation import metrics, multiple_choice
from mwplib.expression import Expression, Value, format_number, parse
from mwplib.generators import course
from mwplib.problem import Problem
from mwplib.report.evidence import Evidence


class Sample(NamedTuple):
    """One recorded answer, with its question."""

    problem: Problem
    predicted: Expression
    right: bool
    error: str
    seed: int
    credit: float  # at multiple choice, ranked by beam

    @property
    def tree(self) -> Expression:
        """The model's tree, with the question's numbers."""
        return self.predicted.substitute(self.problem.values)

    def open_response(self) -> str:
        lines = [f"[{self.problem.topic}] {self.problem.text}"]
        lines.append(f"  model: {self.tree} = {_rounded(metrics.value_of(self.predicted, self.problem))}")
        if not self.right:
            gold = self.problem.gold.substitute(self.problem.values)
            lines.append(f"  gold:  {gold} = {_rounded(self.problem.answer)}  ({self.error})")
        return "\n".join(lines)

    def multiple_choice(self) -> str:
        offered = multiple_choice.options(self.problem, self.seed)
        attempt = round(len(offered) - self.credit * (len(offered) - 1))
        options, answer = ", ".join(map(_rounded, offered)), _rounded(self.problem.answer)
        return f"{self.problem.text}\n  options: {options}\n  the model picks {answer} at attempt {attempt}"


def _rounded(value: Value | None) -> str:
    return "no value" if value is None else format_number(float(value))


def samples(evidence: Evidence, split: str = "paper") -> list[Sample]:
    """The answers of the first seed of `full`, in a seeded order that pays no heed to whether they are right."""
    rows = evidence.course("full", split)
    if rows.empty:
        return []
    rows = rows[rows.seed == rows.seed.min()].sample(frac=1, random_state=0)
    sets = evidence.record_set.results.read(rows.run.iloc[0]).parameters["value_sets"]
    asked = {p.id: p for p in (course.corpus(sets) if split == "paper" else course.other_wordings(sets))}
    return [
        Sample(asked[r["id"]], parse(r["predicted"], "postfix"), bool(r["value"]), r["error"], r["seed"], r["mcq_beam"])
        for r in rows.to_dict("records")
    ]
