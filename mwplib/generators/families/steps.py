"""A family's solution as named steps: those that its author lists, and the `let` names that they rest on."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import Expression, Value, format_number
from mwplib.expression.syntax import Syntax
from mwplib.generators.families import formulas
from mwplib.generators.families.formulas import Shape
from mwplib.generators.families.functions import Known, flat, shape_of
from mwplib.generators.families.schema import Step
from mwplib.generators.families.unrolling import Unrolled
from mwplib.validation import explained

LAST = "answer"  # the name of the last step, where the author gives none


class NamedStep(NamedTuple):
    """One step of one question."""

    name: str
    say: str
    syntax: Syntax  # as its author wrote it
    shape: Shape
    entries: dict[str, Expression]  # its own name, or one for each entry of a vector. Earlier steps are leaves


def _in_order(unrolled: Unrolled) -> list[Step]:
    """Each `let` name that is used becomes a step, just before the first step that needs it."""
    file, ordered = unrolled.file, list[Step]()
    waiting = dict(file.let)

    def add(step: Step) -> None:
        used = formulas.names_in(unrolled.syntax(step.formula))
        for name in file.let:
            if name in used and name in waiting:
                add(Step(name=name, formula=waiting.pop(name)))
        waiting.pop(step.name, None)
        ordered.append(step)

    for step in file.steps or [Step(name=LAST, formula=file.formula)]:
        with explained(f"steps.{step.name}"):
            add(step)
    return ordered


def work_out(unrolled: Unrolled, given: Mapping[str, Value], answer: Value) -> tuple[list[NamedStep], dict[str, Value]]:
    """The steps, and the values of the quantities and the steps. `InputError` says why they do not give `answer`.

    The steps may use only the quantities that the formula needs, since a wording need give no others.
    """
    known, scope, found = Known(given), unrolled.leaves(), []
    allowed = {formulas.quantity_of(name) for name in unrolled.needed}
    for step in _in_order(unrolled):
        with explained(f"steps.{step.name}"):
            syntax = unrolled.syntax(step.formula)
            term = formulas.expand(syntax, scope, known)
            entries = dict(zip(formulas.entries(step.name, shape_of(term)), flat(term), strict=True))
            if spare := {formulas.quantity_of(name) for tree in entries.values() for name in tree.names()} - allowed:
                raise InputError(f"it uses '{min(spare)}', which the family's formula does not")
            known.values |= {name: tree.value(known.values) for name, tree in entries.items()}
        scope[step.name] = formulas.symbol(step.name, shape_of(term))
        allowed.add(step.name)
        found.append(NamedStep(step.name, step.say, syntax, shape_of(term), entries))
    last = found[-1]
    if last.shape:
        raise InputError(f"steps.{last.name}: the last step must give the answer, and it gives a vector")
    if not math.isclose(known.values[last.name], answer, rel_tol=1e-9, abs_tol=1e-12):
        gives, wanted = format_number(known.values[last.name]), format_number(answer)
        raise InputError(f"steps.{last.name}: the last step gives {gives}, where the formula gives {wanted}")
    return found, known.values
