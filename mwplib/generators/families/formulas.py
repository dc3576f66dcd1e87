"""From a formula over vectors to an expression over their entries. Sums and recurrences are unrolled."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from mwplib.expression import OPERATORS, Expression, ExpressionError, parse
from mwplib.expression.syntax import MAX_DEPTH, Syntax

Term = Expression | tuple[Expression, ...]  # a number or a vector
Scope = Mapping[str, Term]

MAX_NODES = 2000


def _apply(symbol: str) -> Callable[..., Expression]:
    return lambda *operands: Expression(symbol, operands)


def _of_z(formula: str) -> Callable[[Expression], Expression]:
    return lambda z: parse(formula).substitute({"z": z})


def _sum(entries: Sequence[Expression]) -> Expression:
    return reduce(_apply("+"), entries)


ENTRY_BY_ENTRY: dict[tuple[str, int], Callable[..., Expression]] = {
    **{(symbol, entry.arity): _apply(symbol) for symbol, entry in OPERATORS.items()},
    ("relu", 1): _of_z("max(0, z)"),
    ("sigmoid", 1): _of_z("1 / (1 + exp(-z))"),
}
REDUCTIONS: dict[tuple[str, int], Callable[..., Expression]] = {
    ("sum", 1): _sum,
    ("len", 1): lambda x: Expression(Fraction(len(x))),
    ("mean", 1): lambda x: _apply("/")(_sum(x), Expression(Fraction(len(x)))),
    ("norm", 1): lambda x: _apply("sqrt")(_sum(list(map(_of_z("z ^ 2"), x)))),
    ("max", 1): lambda x: reduce(_apply("max"), x),
    ("min", 1): lambda x: reduce(_apply("min"), x),
    ("dot", 2): lambda u, v: _sum(list(map(_apply("*"), u, v))),
}
FUNCTIONS = {name for name, _ in (*ENTRY_BY_ENTRY, *REDUCTIONS) if name.isidentifier()} | {"recur"}


def entry(name: str, index: int) -> str:
    """The name of a vector's entry. The first is 1."""
    return f"{name}[{index}]"


def symbol(name: str, length: int | None) -> Term:
    """A quantity as a leaf or, if it has a `length`, as a leaf for each entry."""
    return Expression(name) if length is None else tuple(Expression(entry(name, i + 1)) for i in range(length))


def expand(syntax: Syntax, scope: Scope) -> Term:
    """The tree of a formula, or a tree for each entry if it gives a vector."""
    head, arguments = syntax.head, syntax.arguments
    if not isinstance(head, str):
        return Expression(head)
    if not arguments:
        if head not in scope:
            raise ExpressionError(f"'{head}' is not a quantity that is known here. Known: {', '.join(scope) or 'none'}")
        return scope[head]
    if head == "recur":
        return _recur(arguments, scope)
    terms = [expand(argument, scope) for argument in arguments]
    if head == "[]":
        return _index(*terms)
    length, key = _length(terms), (head, len(terms))
    if key in REDUCTIONS:
        if not all(isinstance(term, tuple) for term in terms):
            raise ExpressionError(f"'{head}' with {len(terms)} argument(s) needs vectors, and was given a number")
        return _bounded(REDUCTIONS[key](*terms))
    if key not in ENTRY_BY_ENTRY:
        if head in FUNCTIONS:
            raise ExpressionError(f"'{head}' does not take {len(terms)} argument(s)")
        known = f"the functions are {', '.join(sorted(FUNCTIONS - {'neg'}))}, and log is natural"
        raise ExpressionError(f"'{head}' is no function; " + ("a product needs '*'" if head in scope else known))
    if length is None:
        return _bounded(ENTRY_BY_ENTRY[key](*terms))
    return tuple(_bounded(ENTRY_BY_ENTRY[key](*(_at(term, i) for term in terms))) for i in range(length))


def number(syntax: Syntax, scope: Scope) -> Expression:
    """Like `expand`, for a formula that must give one number."""
    if isinstance(term := expand(syntax, scope), tuple):
        raise ExpressionError("it gives a vector, where one number is needed. Use sum, norm, dot or an index")
    return term


def _at(term: Term, index: int) -> Expression:
    return term[index] if isinstance(term, tuple) else term


def _length(terms: Sequence[Term]) -> int | None:
    lengths = {len(term) for term in terms if isinstance(term, tuple)}
    if len(lengths) > 1:
        raise ExpressionError(f"it combines vectors of lengths {min(lengths)} and {max(lengths)}")
    return lengths.pop() if lengths else None


def _bounded(tree: Expression) -> Expression:
    """A recurrence that uses its state twice doubles at each step."""
    level, size, depth = [tree], 0, 0
    while level:
        size, depth = size + len(level), depth + 1
        if size > MAX_NODES or depth > MAX_DEPTH:
            raise ExpressionError(f"unrolled, it has more than {MAX_NODES:,} parts or is over {MAX_DEPTH} deep")
        level = [operand for node in level for operand in node.operands]
    return tree


def _index(vector: Term, index: Term) -> Expression:
    if not isinstance(vector, tuple):
        raise ExpressionError("only a vector can be indexed")
    if isinstance(index, tuple) or index.head not in range(1, len(vector) + 1):
        raise ExpressionError(f"an index must be a whole number from 1 to the vector's length, here {len(vector)}")
    return vector[int(index.head) - 1]


def names_in(syntax: Syntax) -> set[str]:
    """The names and numbers at a formula's leaves."""
    return set().union(*map(names_in, syntax.arguments)) if syntax.arguments else {str(syntax.head)}


def _recur(arguments: Sequence[Syntax], scope: Scope) -> Expression:
    if len(arguments) != 3 or arguments[0].arguments or not isinstance(arguments[0].head, str):
        raise ExpressionError(
            "'recur' takes a name for the state, its first value and its step: recur(s, s0, w * s + x)"
        )
    name, state, step = arguments[0].head, number(arguments[1], scope), arguments[2]
    inputs = {key: scope[key] for key in names_in(step) & scope.keys() - {name}}
    if (steps := _length(list(inputs.values()))) is None:
        raise ExpressionError("the step of 'recur' holds no vector, so the number of steps is unknown")
    for index in range(steps):
        state = number(step, {**scope, **{key: _at(term, index) for key, term in inputs.items()}, name: state})
    return state
