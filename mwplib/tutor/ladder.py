"""The hints that a student gets, one press at a time: the idea, the formula, the named steps, and a worked example."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from mwplib.expression import Expression, Value, format_number
from mwplib.expression.steps import is_short, rounded, shown
from mwplib.generators.families import formulas, steps, unrolling
from mwplib.generators.families.formulas import Shape, bracketed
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
        self.family, self.unrolled, self.tags, self.given = match
        with explained(str(self.family.path)):
            self.steps, self._values = steps.work_out(self.unrolled, self.given, problem.answer)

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
        labels |= {step.name: _step_label(step.name) for step in self.steps}
        own = {}
        for name, shape in self.unrolled.case.shapes:
            entries = formulas.entries(name, shape)
            if all(entry in self.tags for entry in entries):
                stems = {self.names[self.tags[entry]].removesuffix(naming.subscript(entry)) for entry in entries}
                own[name] = stems.pop() if len(stems) == 1 else labels[name]
        printed = [*own.values(), *(labels[step.name] for step in self.steps)]
        return labels | own if len(set(printed)) == len(printed) else labels

    def _listed(self, name: str, shape: Shape) -> str:
        """`= 3`, `≈ 1.41421` or `= [1, 2]`."""
        texts = [self._number(self._values[entry]) for entry in formulas.entries(name, shape)]
        if not shape:
            return texts[0] if texts[0].startswith("≈") else f"= {texts[0]}"
        sign = "≈" if any(text.startswith("≈") for text in texts) else "="
        return f"{sign} {bracketed([text.removeprefix('≈ ').partition(' ≈')[0] for text in texts], shape)}"

    def _given(self) -> str:
        needed, parts = {formulas.quantity_of(name) for name in self.unrolled.needed}, []
        for name, shape in self.unrolled.case.shapes:
            entries = formulas.entries(name, shape)
            if name in needed and all(entry in self.given for entry in entries):
                parts.append(f"{self._symbols[name]} {self._listed(name, shape)}")
            elif name in needed:
                known = [entry for entry in entries if entry in self.given]
                parts += [f"{self._symbols[name]}{naming.subscript(each)} {self._listed(each, ())}" for each in known]
        used = unrolling.used_by(self.family.file, dict(self.unrolled.case.options))
        for name in self.unrolled.case.defaulted:
            if name in used:
                parts.append(f"{self._symbols[name]} = {self._number(self.family.file.quantities[name].default or 0)}")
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
        link = ":" if step.syntax.head in ("==", "!=", "<", "<=", ">", ">=") else " ="
        return f"{self._symbols[step.name]}{link} {pretty_formula(step.syntax, self._symbols)}"

    def _step(self, step: NamedStep) -> tuple[str, str]:
        """The step as far as its values are put in, and its outcome."""
        texts, exact = zip(*map(self._filled, step.entries.values()), strict=True)
        filled = bracketed(texts, step.shape)
        if not step.shape and step.entries[step.name].is_comparison:
            return f"{self._equation(step)}, that is {filled}", "is true" if self._values[step.name] else "is false"
        outcome = self._listed(step.name, step.shape)
        if len(filled) > LONGEST or outcome[2:] == filled:
            is_a_number = isinstance(step.syntax.head, Fraction)
            return self._symbols[step.name] if is_a_number else self._equation(step), outcome
        return f"{self._equation(step)} {'=' if all(exact) else '≈'} {filled}", outcome

    def explanation(self) -> Explanation:
        """The idea, the formula and the steps."""
        file, named = self.family.file, self.steps
        syntax = self.unrolled.syntax(file.formula)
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
