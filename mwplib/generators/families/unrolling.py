"""A family's formulas as expressions, for one case: the shapes of its quantities, its switches and its defaults."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import Expression, ExpressionError, Value, format_number
from mwplib.expression.syntax import Syntax, read_infix
from mwplib.generators.families import formulas
from mwplib.generators.families.formulas import Shape
from mwplib.generators.families.functions import Known, Term, flat, shape_of
from mwplib.generators.families.schema import FamilyFile
from mwplib.validation import explained

_read = lru_cache(maxsize=8192)(read_infix)


class Case(NamedTuple):
    """What decides the form of a family's expression, apart from the values."""

    shapes: tuple[tuple[str, Shape], ...]  # of the quantities that are given
    options: tuple[tuple[str, str], ...] = ()  # each switch's
    defaulted: tuple[str, ...] = ()  # the optional quantities that are not given


@dataclass(frozen=True)
class Unrolled:
    """A family's formulas, for one case."""

    file: FamilyFile = field(repr=False)
    case: Case  # with the shapes of the computed quantities too
    computed: dict[str, Expression]
    formula: Expression
    require: tuple[Expression, ...]
    balance: tuple[Expression, ...]
    needed: tuple[str, ...]  # the names in the formula, and those that decided its form, such as an index
    essential: tuple[str, ...]  # two value sets differ if they differ in one of these
    by_value: bool  # whether other values could give other trees
    _mistakes: list[tuple[Expression, str]] = field(default_factory=list, compare=False, repr=False)  # once expanded
    _syntaxes: dict[str, Syntax] = field(default_factory=dict, compare=False, repr=False)

    def syntax(self, text: str) -> Syntax:
        """One of the file's formulas, with each switch replaced by its option's formula."""
        if text not in self._syntaxes:
            self._syntaxes[text] = _with_options(self.file, self.case, _read(text))
        return self._syntaxes[text]

    def leaves(self) -> dict[str, Term]:
        """The quantities, as leaves."""
        return _leaves(self.file, self.case)

    def check_mistakes(self, values: Mapping[str, Value]) -> None:
        """Raises `InputError` if a mistake's formula is faulty, whatever the values."""
        scope = _with_lets(self.file, self.case, Known(values), lenient=True)
        for number, mistake in enumerate(self.file.mistakes, 1):
            with explained(f"mistakes[{number}].formula"):
                known = Known(values)
                try:
                    formulas.number(self.syntax(mistake.formula), scope, known)
                except ExpressionError:
                    if not known.asked:
                        raise

    def mistakes(self, values: Mapping[str, Value]) -> list[tuple[Value, str]]:
        """The value and the feedback of each mistake that can be made with `values`."""
        trees = self._mistakes or self._expand_mistakes(values)
        found = []
        for tree, feedback in trees:
            with suppress(ExpressionError):
                found.append((tree.value(values), feedback))
        return found

    def _expand_mistakes(self, values: Mapping[str, Value]) -> list[tuple[Expression, str]]:
        known, trees = Known(values), []
        scope = _with_lets(self.file, self.case, known, lenient=True)
        for mistake in self.file.mistakes:
            with suppress(ExpressionError):
                trees.append((formulas.number(self.syntax(mistake.formula), scope, known), mistake.feedback))
        if not known.asked:
            self._mistakes.extend(trees)
        return trees


def _with_options(file: FamilyFile, case: Case, syntax: Syntax) -> Syntax:
    if syntax.arguments and case.options:
        return Syntax(syntax.head, tuple([_with_options(file, case, each) for each in syntax.arguments]), syntax.depth)
    for switch, option in case.options:
        if syntax.head == switch and not syntax.arguments:  # an option may use the switches above its own
            above = case._replace(options=case.options[: case.options.index((switch, option))])
            return _with_options(file, above, _read(file.switches[switch].options[option].formula))
    return syntax


def _leaves(file: FamilyFile, case: Case) -> dict[str, Term]:
    defaults = {name: Expression(file.quantities[name].default or Fraction(0)) for name in case.defaulted}
    return {name: formulas.symbol(name, shape) for name, shape in case.shapes} | defaults


def _with_lets(file: FamilyFile, case: Case, known: Known, lenient: bool) -> dict[str, Term]:
    """If `lenient`, a name that cannot be worked out is left out. It may serve only a mistake or another option."""
    scope = _leaves(file, case)
    for name, text in file.let.items():
        with suppress(*[InputError] * lenient), explained(f"let.{name}"):
            scope[name] = formulas.expand(_with_options(file, case, _read(text)), scope, known)
    return scope


@lru_cache(maxsize=8192)
def _names(text: str) -> frozenset[str]:
    return frozenset(formulas.names_in(_read(text)))


def used_by(file: FamilyFile, options: Mapping[str, str]) -> list[str]:
    """The quantities that the formula uses under these options, directly or through `let` names."""
    names = {*_names(file.formula)}
    chosen = {switch: file.switches[switch].options[option].formula for switch, option in options.items()}
    definitions = {**file.let, **chosen}
    while used := names & definitions.keys():
        names.update(*(_names(definitions.pop(name)) for name in used))
    return [name for name in file.quantities if name in names]


def as_printed(value: Value) -> Fraction:
    """The value that a question gives for a computed quantity."""
    return value if isinstance(value, Fraction) else Fraction(format_number(value))


def unroll(file: FamilyFile, case: Case, known: Known, generating: bool = True) -> Unrolled:
    """Without `generating`, the values come from a typed question: nothing is computed, and no condition applies."""
    computed: dict[str, Expression] = {}
    shapes = dict(case.shapes)
    if generating:
        scope: dict[str, Term] = {}
        defaults = _leaves(file, case._replace(shapes=()))
        for name, source in file.quantities.items():
            if source.formula and name not in case.defaulted:
                with explained(f"quantities.{name}.formula"):
                    term = formulas.expand(_read(source.formula), scope, known)
                shapes[name] = shape_of(term)
                trees = dict(zip(formulas.entries(name, shapes[name]), flat(term), strict=True))
                computed |= trees
                with suppress(ExpressionError):
                    known.values |= {entry: as_printed(tree.value(known.values)) for entry, tree in trees.items()}
            scope[name] = defaults[name] if name in defaults else formulas.symbol(name, shapes[name])
        case = case._replace(shapes=tuple((name, shapes[name]) for name in file.quantities if name in shapes))

    def number(place: str, text: str, scope: dict[str, Term], known: Known, comparison: bool = False) -> Expression:
        with explained(place):
            tree = formulas.number(_with_options(file, case, _read(text)), scope, known)
            if comparison and not tree.is_comparison:
                raise InputError("this must be a comparison, such as 'a > 0'")
            return tree

    scope = _with_lets(file, case, known, lenient=not generating)
    formula = number("formula", file.formula, scope, known)
    used = used_by(file, dict(case.options))
    decisive = [name for name in known.asked if formulas.quantity_of(name) in used]
    needed = tuple(dict.fromkeys([*formula.names(), *decisive]))
    require, balance = (
        tuple(
            number(f"{key}[{i}]", text, scope, known, True) for i, text in enumerate(getattr(file, key) * generating, 1)
        )
        for key in ("require", "balance")
    )
    essential = tuple(dict.fromkeys([*needed, *(name for tree in require for name in tree.names())]))
    return Unrolled(file, case, computed, formula, require, balance, needed, essential, bool(known.asked))
