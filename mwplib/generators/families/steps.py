"""A family's solution as named steps: those that its author lists, and the `let` names that they rest on."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import Expression, Value, format_number
from mwplib.expression.syntax import Syntax, read_infix
from mwplib.generators.families import formulas
from mwplib.generators.families.schema import FamilyFile, Step
from mwplib.validation import explained

LAST = "answer"  # the name of the last step, where the author gives none


class NamedStep(NamedTuple):
    """One step, for one choice of the vectors' lengths."""

    name: str
    say: str
    syntax: Syntax  # as its author wrote it
    entries: dict[str, Expression]  # its own name, or one for each entry of a vector. Earlier steps are leaves


def _in_order(file: FamilyFile) -> list[Step]:
    """Each `let` name that is used becomes a step, just before the first step that needs it."""
    ordered: list[Step] = []
    waiting = dict(file.let)

    def add(step: Step) -> None:
        used = formulas.names_in(read_infix(step.formula))
        for name in file.let:
            if name in used and name in waiting:
                add(Step(name=name, formula=waiting.pop(name)))
        waiting.pop(step.name, None)
        ordered.append(step)

    for step in file.steps or [Step(name=LAST, formula=file.formula)]:
        with explained(f"steps.{step.name}"):
            add(step)
    return ordered


def unroll(file: FamilyFile, lengths: Mapping[str, int | None], needed: Collection[str]) -> tuple[NamedStep, ...]:
    """The steps may use only the `needed` quantities, since a wording need give no others."""
    scope = {name: formulas.symbol(name, length) for name, length in lengths.items()}
    known, found = set(needed), []
    for step in _in_order(file):
        with explained(f"steps.{step.name}"):
            syntax = read_infix(step.formula)
            term = formulas.expand(syntax, scope)
            length = len(term) if isinstance(term, tuple) else None
            if isinstance(term, tuple):
                entries = {formulas.entry(step.name, index): part for index, part in enumerate(term, 1)}
            else:
                entries = {step.name: term}
            if spare := {name for tree in entries.values() for name in tree.names()} - known:
                if not file.steps:  # a `let` vector of which the formula uses a part
                    return ()
                raise InputError(f"it uses '{min(spare)}', which the family's formula does not")
        scope[step.name] = formulas.symbol(step.name, length)
        known |= entries.keys()
        found.append(NamedStep(step.name, step.say, syntax, entries))
    return tuple(found)


def work_out(steps: Sequence[NamedStep], given: Mapping[str, Value], answer: Value) -> dict[str, Value]:
    """The values of the quantities and of every step. Raises `InputError` unless the last step gives `answer`."""
    values = dict(given)
    for step in steps:
        with explained(f"steps.{step.name}"):
            values |= {name: tree.value(values) for name, tree in step.entries.items()}
    for last in steps[-1:]:
        if last.name not in last.entries:
            raise InputError(f"steps.{last.name}: the last step must give the answer, and it gives a vector")
        if not math.isclose(values[last.name], answer, rel_tol=1e-9, abs_tol=1e-12):
            found, wanted = format_number(values[last.name]), format_number(answer)
            raise InputError(f"steps.{last.name}: the last step gives {found}, where the formula gives {wanted}")
    return values
