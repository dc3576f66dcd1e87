"""The hints that a student gets, one press at a time: the idea, the formula, the named steps, and a worked example."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from mwplib.expression import Expression, Value, format_number
from mwplib.expression.steps import is_short, rounded, shown
from mwplib.expression.syntax import read_infix
from mwplib.generators.families import formulas, steps
from mwplib.generators.families.steps import NamedStep
from mwplib.problem import Problem
from mwplib.tutor import naming
from mwplib.tutor.typeset import SUBSCRIPTS, pretty, pretty_formula
from mwplib.validation import explained

STEP_PRESSES = 5  # with the idea, the formula and the example, that makes 8
LONGEST = 110  # characters of a formula with its values put in. A longer one would not be read


class Rung(NamedTuple):
    """What one press shows."""

    title: str
    lines: tuple[str, ...]


class Explanation(NamedTuple):
    """A solution in words. The last line of the last step states the answer."""

    idea: str
    formula: list[str]
    given: str  # the values that the formula takes from the question
    steps: list[list[str]]
    last_hint: list[str]  # the last step, stopping short of the answer

    def solution(self) -> list[str]:
        """What is given, and then every step on a line of its own."""
        return [*filter(None, [self.given]), *(" ".join(step) for step in self.steps)]

    def working(self) -> list[str]:
        """The steps without their words."""
        return [step[-1] for step in self.steps]

    def rungs(self, example: Sequence[str]) -> list[Rung]:
        """At most 8. Steps share a press where there are too many."""
        hints = [*self.steps[:-1], *filter(None, [self.last_hint])]
        size = max(1, math.ceil(len(hints) / STEP_PRESSES))
        presses = [hints[start : start + size] for start in range(0, len(hints), size)]
        found = [
            Rung("Idea", (self.idea,) if self.idea else ()),
            Rung("Formula", tuple(self.formula)),
        ]
        for number, press in enumerate(presses, 1):
            found.append(Rung(f"Step {number}", tuple(line for step in press for line in step)))
        return [rung for rung in [*found, Rung("Example", tuple(example))] if rung.lines]


def _step_label(name: str) -> str:
    """`new_w1` is printed as “new w₁”."""
    indexed = re.sub(r"\b(\w)(\d+)$", lambda m: m[1] + m[2].translate(SUBSCRIPTS), name.replace("_", " "))
    return naming.quoted(indexed)


def _in_cents(value: Fraction) -> str:
    return f"{float(value):.2f}" if value * 100 % 1 == 0 else format_number(value)


class FamilySolution:
    """A problem whose expression is a family's formula, explained in the words of the family's author."""

    def __init__(self, problem: Problem, match: naming.Match, names: Mapping[str, str]) -> None:
        self.problem, self.names = problem, names  # `names` says what to call each tag
        self.family, self.unrolled, self.tags = match

    @cached_property
    def _values(self) -> dict[str, Value]:
        given = self.problem.values
        with explained(str(self.family.path)):
            return steps.work_out(
                self.unrolled.steps, {name: given[tag] for name, tag in self.tags.items()}, self.problem.answer
            )

    @cached_property
    def _style(self) -> Callable[[Fraction], str] | None:
        """How the family writes a positive number that is not whole, if not as the shortest decimal."""
        answer = self.family.file.answer
        if any(":fraction}" in wording for wording in self.family.file.wordings):
            return str
        return _in_cents if answer and answer.unit == "dollars" else None

    def _number(self, value: Value) -> str:
        if self._style and isinstance(value, Fraction) and is_short(value) and value % 1:
            return self._style(value).replace("-", "−")
        return shown(value).replace("-", "−")

    @cached_property
    def _symbols(self) -> dict[str, str]:
        """What to call each quantity and step. The question's own symbols win, unless two things would share one."""
        labels = {name: naming.quoted(each.label or name) for name, each in self.family.file.quantities.items()}
        labels |= {step.name: _step_label(step.name) for step in self.unrolled.steps}
        own = {}
        for name, length in self.unrolled.lengths:
            if length is None and name in self.tags:
                own[name] = self.names[self.tags[name]]
            elif length and all(formulas.entry(name, index + 1) in self.tags for index in range(length)):
                called = [self.names[self.tags[formulas.entry(name, index + 1)]] for index in range(length)]
                stems = {each.removesuffix(str(index).translate(SUBSCRIPTS)) for index, each in enumerate(called, 1)}
                own[name] = stems.pop() if len(stems) == 1 else labels[name]
        shown_names = [*own.values(), *(labels[step.name] for step in self.unrolled.steps)]
        return labels | own if len(set(shown_names)) == len(shown_names) else labels

    def _listed(self, names: Sequence[str], vector: bool) -> str:
        """`= 3`, `≈ 1.41421` or `= [1, 2]`."""
        texts = [self._number(self._values[name]) for name in names]
        if not vector:
            return texts[0] if texts[0].startswith("≈") else f"= {texts[0]}"
        sign = "≈" if any(text.startswith("≈") for text in texts) else "="
        return f"{sign} [{', '.join(text.removeprefix('≈ ').partition(' ≈')[0] for text in texts)}]"

    def _given(self) -> str:
        parts = []
        for name, length in self.unrolled.lengths:
            entries = [formulas.entry(name, index + 1) for index in range(length or 0)] or [name]
            if all(entry in self.tags for entry in entries):
                parts.append(f"{self._symbols[name]} {self._listed(entries, bool(length))}")
            elif length:  # the formula uses only some of a vector's entries
                parts += [
                    f"{self._symbols[name]}{str(index).translate(SUBSCRIPTS)} {self._listed([entry], False)}"
                    for index, entry in enumerate(entries, 1)
                    if entry in self.tags
                ]
        return f"Here {', '.join(parts)}." if parts else ""

    def _filled(self, tree: Expression) -> tuple[str, bool]:
        """A tree with its values put in, and whether they are all exact."""
        values = {name: self._values[name] for name in tree.names()}
        printed = {name: Fraction(value) if is_short(value) else rounded(value) for name, value in values.items()}
        styled = {name: self._number(value) for name, value in values.items() if self._style and value > 0}
        styled = {name: f"({text})" if "/" in text else text for name, text in styled.items() if "≈" not in text}
        numbers = {name: value for name, value in printed.items() if name not in styled}
        return pretty(tree.substitute(numbers), styled), printed == values

    def _equation(self, step: NamedStep) -> str:
        link = ":" if any(tree.is_comparison for tree in step.entries.values()) else " ="
        return f"{self._symbols[step.name]}{link} {pretty_formula(step.syntax, self._symbols)}"

    def _step(self, step: NamedStep) -> tuple[str, str]:
        """The step as far as its values are put in, and its outcome."""
        vector = step.name not in step.entries
        texts, exact = zip(*map(self._filled, step.entries.values()), strict=True)
        filled = f"[{', '.join(texts)}]" if vector else texts[0]
        if not vector and step.entries[step.name].is_comparison:
            return f"{self._equation(step)}, that is {filled}", "is true" if self._values[step.name] else "is false"
        outcome = self._listed(list(step.entries), vector)
        if len(filled) > LONGEST or outcome[2:] == filled:
            return self._equation(step), outcome
        return f"{self._equation(step)} {'=' if all(exact) else '≈'} {filled}", outcome

    def explanation(self) -> Explanation:
        """Raises `InputError` if the family's steps do not give its answer."""
        file, named = self.family.file, self.unrolled.steps
        syntax = read_infix(file.formula)
        if formulas.names_in(syntax) & file.let.keys():  # one line would have names that it does not define
            formula = [self._equation(step) for step in named]
        else:
            formula = [self._equation(named[-1]._replace(syntax=syntax))]
        worked = [(step.say, *self._step(step)) for step in named]
        lines = [[*filter(None, [say]), f"{start} {outcome}"] for say, start, outcome in worked]
        say, start, _ = worked[-1]
        given = self._given()
        return Explanation(
            file.idea or "", [*formula, *filter(None, [given])], given, lines, [*filter(None, [say]), start]
        )
