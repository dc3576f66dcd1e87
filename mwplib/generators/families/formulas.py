"""From a formula over vectors and matrices to an expression over their entries. Sums and recurrences are unrolled."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from mwplib.expression import Expression, ExpressionError
from mwplib.expression.syntax import MAX_DEPTH, Syntax
from mwplib.generators.families import functions
from mwplib.generators.families.functions import Known, Term, flat, shape_of

Scope = Mapping[str, Term]
Shape = tuple[int, ...]  # nothing for a number

MAX_NODES = 2000
LAST = -1  # the index of the last entry


@lru_cache(maxsize=4096)
def symbol(name: str, shape: Shape) -> Term:
    """A quantity as a leaf, or as a leaf for each entry: `x[1]`, `A[2][1]`."""
    if not shape:
        return Expression(name)
    return tuple(symbol(f"{name}[{index + 1}]", shape[1:]) for index in range(shape[0]))


@lru_cache(maxsize=4096)
def entries(name: str, shape: Shape) -> tuple[str, ...]:
    """The names of a quantity's entries, row by row."""
    return tuple(str(leaf.head) for leaf in flat(symbol(name, shape)))


def bracketed(texts: Sequence[str], shape: Shape) -> str:
    """A number, a vector or a matrix, from the texts of its entries row by row."""
    if not shape:
        return texts[0]
    size = len(texts) // shape[0]
    rows = (bracketed(texts[start : start + size], shape[1:]) for start in range(0, len(texts), size))
    return f"[{', '.join(rows)}]"


def quantity_of(entry: str) -> str:
    """`x` for `x[2]`."""
    return entry.partition("[")[0]


def expand(syntax: Syntax, scope: Scope, known: Known) -> Term:
    """The tree of a formula, or a tree for each entry if it gives a vector or a matrix."""
    head, arguments = syntax.head, syntax.arguments
    if not isinstance(head, str):
        return Expression(head)
    if not arguments:
        if head not in scope:
            raise ExpressionError(f"'{head}' is not a quantity that is known here. Known: {', '.join(scope) or 'none'}")
        return scope[head]
    if head == "recur":
        return _recur(arguments, scope, known)
    if (head, len(arguments)) == ("cases", 3):
        return expand(arguments[1 if known.value(number(arguments[0], scope, known)) else 2], scope, known)
    result = _call(head, [expand(argument, scope, known) for argument in arguments], scope, known)
    for tree in flat(result):
        _check_size(tree)
    return result


def _call(head: str, terms: Sequence[Term], scope: Scope, known: Known) -> Term:
    key = head, len(terms)
    if head == "[]":
        return _index(known, *terms)
    if head == "vector":
        if len(set(map(shape_of, terms))) > 1 or len(shape_of(terms[0])) > 1:
            raise ExpressionError("'vector' takes numbers, or vectors of one length to make a matrix")
        return tuple(terms)
    if key in functions.BY_VALUE:
        return functions.BY_VALUE[key](known, *terms)
    if key in functions.REDUCTIONS or key in functions.STRUCTURAL:
        if not all(isinstance(term, tuple) for term in terms):
            raise ExpressionError(f"'{head}' with {len(terms)} argument(s) needs vectors, and was given a number")
        if key in functions.STRUCTURAL:
            return functions.STRUCTURAL[key](*terms)
        _length(terms)
        return functions.REDUCTIONS[key](*(list(flat(term)) for term in terms))
    if key in functions.ENTRY_BY_ENTRY:
        return _each(functions.ENTRY_BY_ENTRY[key], terms)
    if head in functions.NAMES:
        raise ExpressionError(f"'{head}' does not take {len(terms)} argument(s)")
    listed = f"the functions are {', '.join(sorted(functions.NAMES - {'neg'}))}, and log is natural"
    raise ExpressionError(f"'{head}' is no function; " + ("a product needs '*'" if head in scope else listed))


def _each(function: Callable[..., Expression], terms: Sequence[Term]) -> Term:
    """As in NumPy, a number goes with each entry of a vector, and a vector with each row of a matrix."""
    if not any(isinstance(term, tuple) for term in terms):
        return function(*terms)
    depths = [len(shape_of(term)) for term in terms]
    length = _length([term for term, depth in zip(terms, depths, strict=True) if depth == max(depths)])
    return tuple(
        _each(
            function,
            [_at(term, i) if depth == max(depths) else term for term, depth in zip(terms, depths, strict=True)],
        )
        for i in range(length or 0)
    )


def number(syntax: Syntax, scope: Scope, known: Known) -> Expression:
    """Like `expand`, for a formula that must give one number."""
    if isinstance(term := expand(syntax, scope, known), tuple):
        raise ExpressionError("it gives a vector, where one number is needed. Use sum, norm, dot or an index")
    return term


def _at(term: Term, index: int) -> Term:
    return term[index] if isinstance(term, tuple) else term


def _length(terms: Sequence[Term]) -> int | None:
    lengths = {len(term) for term in terms if isinstance(term, tuple)}
    if len(lengths) > 1:
        raise ExpressionError(f"it combines vectors of lengths {min(lengths)} and {max(lengths)}")
    return lengths.pop() if lengths else None


def _check_size(tree: Expression) -> None:
    """A recurrence that uses its state twice doubles at each step."""
    level, size, depth = [tree], 0, 0
    while level:
        size, depth = size + len(level), depth + 1
        if size > MAX_NODES or depth > MAX_DEPTH:
            raise ExpressionError(f"unrolled, it has more than {MAX_NODES:,} parts or is over {MAX_DEPTH} deep")
        level = [operand for node in level for operand in node.operands]


def _index(known: Known, vector: Term, index: Term) -> Term:
    if not isinstance(vector, tuple):
        raise ExpressionError("only a vector can be indexed")
    if isinstance(index, tuple) or (place := Fraction(known.value(index))) not in (LAST, *range(1, len(vector) + 1)):
        raise ExpressionError(f"an index must be a whole number from 1 to the vector's length, here {len(vector)}")
    return vector[LAST if place == LAST else int(place) - 1]


def names_in(syntax: Syntax) -> set[str]:
    """The names and numbers at a formula's leaves."""
    return set().union(*map(names_in, syntax.arguments)) if syntax.arguments else {str(syntax.head)}


def _recur(arguments: Sequence[Syntax], scope: Scope, known: Known) -> Term:
    if len(arguments) != 3 or arguments[0].arguments or not isinstance(arguments[0].head, str):
        raise ExpressionError(
            "'recur' takes a name for the state, its first value and its step: recur(s, s0, w * s + x)"
        )
    name, state, step = arguments[0].head, number(arguments[1], scope, known), arguments[2]
    inputs = {key: scope[key] for key in names_in(step) & scope.keys() - {name}}
    if (steps := _length(list(inputs.values()))) is None:
        raise ExpressionError("the step of 'recur' holds no vector, so the number of steps is unknown")
    for index in range(steps):
        state = number(step, {**scope, **{key: _at(term, index) for key, term in inputs.items()}, name: state}, known)
    return state
