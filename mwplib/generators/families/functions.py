"""The functions of a family's formula. Each builds the tree of its result from the trees of its arguments."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from typing import Any

from mwplib.expression import OPERATORS, Expression, ExpressionError, Value, parse

Term = Expression | tuple[Any, ...]  # a number, a vector of them, or a matrix as a vector of rows
Vector = Sequence[Expression]
MAX_FACTORS = 60


class Known:
    """The values of the quantities, for the functions whose tree depends on them. It notes each one that is asked."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.values, self.asked = dict(values), dict[str, None]()

    def value(self, tree: Expression) -> Value:
        """The value of a tree."""
        self.asked |= dict.fromkeys(tree.names())
        return tree.value(self.values)

    def whole(self, tree: Term, lowest: int, highest: int, what: str) -> int:
        """The value of a tree, which must be a whole number in a range."""
        if isinstance(tree, tuple) or (value := self.value(tree)) % 1 or not lowest <= value <= highest:
            raise ExpressionError(f"{what} must be a whole number from {lowest} to {highest}")
        return int(value)


def flat(term: Term) -> Iterator[Expression]:
    """Every entry, row by row."""
    if isinstance(term, tuple):
        for part in term:
            yield from flat(part)
    else:
        yield term


def shape_of(term: Term) -> tuple[int, ...]:
    """Nothing for a number, its length for a vector, and its rows and columns for a matrix."""
    return (len(term), *shape_of(term[0])) if isinstance(term, tuple) else ()


def _constant(number: int) -> Expression:
    return Expression(Fraction(number))


def _apply(symbol: str) -> Callable[..., Expression]:
    return lambda *operands: Expression(symbol, operands)


def _of_z(formula: str) -> Callable[[Expression], Expression]:
    tree = parse(formula)
    return lambda z: tree.substitute({"z": z})


_times, _over, _squared = _apply("*"), _apply("/"), _of_z("z ^ 2")


def _sum(entries: Vector) -> Expression:
    return reduce(_apply("+"), entries)


def _mean(entries: Vector) -> Expression:
    return _over(_sum(entries), _constant(len(entries)))


def _dot(u: Vector, v: Vector) -> Expression:
    if len(u) != len(v):
        raise ExpressionError(f"it combines vectors of lengths {min(len(u), len(v))} and {max(len(u), len(v))}")
    return _sum(list(map(_times, u, v)))


def _softmax(z: Vector) -> Term:
    weights = list(map(_apply("exp"), z))
    return tuple(_over(weight, _sum(weights)) for weight in weights)


def _rows(matrix: Term, square: bool = False) -> Sequence[Vector]:
    shape = shape_of(matrix)
    if not isinstance(matrix, tuple) or len(shape) != 2 or (square and shape[0] != shape[1]):
        raise ExpressionError(f"a {'square ' * square}matrix is needed")
    return matrix


def _transpose(matrix: Term) -> Term:
    return tuple(zip(*_rows(matrix), strict=True))


def _matmul(left: Any, right: Any) -> Term:
    if len(shape_of(left)) == 2:
        return tuple(_matmul(row, right) for row in left)
    if len(shape_of(right)) == 2:
        return tuple(_dot(left, column) for column in zip(*right, strict=True))
    return _dot(left, right)


def _determinant(matrix: Term) -> Expression:
    """By expansion along the first row."""
    first, *rest = _rows(matrix, square=True)
    if len(first) > 4:
        raise ExpressionError("a determinant may have 4 rows at most")
    if not rest:
        return first[0]
    minors = (tuple((*row[:column], *row[column + 1 :]) for row in rest) for column in range(len(first)))
    total, *terms = map(_times, first, map(_determinant, minors))
    for place, term in enumerate(terms):
        total = Expression("+" if place % 2 else "-", (total, term))
    return total


def _median(known: Known, entries: Term) -> Expression:
    ordered = sorted(flat(entries), key=known.value)
    middle = len(ordered) // 2
    return ordered[middle] if len(ordered) % 2 else _mean(ordered[middle - 1 : middle + 1])


def _place_of(best: Callable[..., Value]) -> Callable[[Known, Term], Expression]:
    def place(known: Known, entries: Term) -> Expression:
        values = list(map(known.value, flat(entries)))
        if values.count(best(values)) > 1:
            raise ExpressionError("two entries are tied")
        return _constant(values.index(best(values)) + 1)

    return place


def _select(known: Known, entries: Term, conditions: Term) -> Term:
    if not isinstance(entries, tuple) or shape_of(conditions) != shape_of(entries)[:1]:
        raise ExpressionError("'select' needs a vector, and a condition for each of its entries")
    if not (kept := tuple(entry for entry, test in zip(entries, flat(conditions), strict=True) if known.value(test))):
        raise ExpressionError("no entry meets the condition")
    return kept


def _slice(known: Known, entries: Term, first: Term, last: Term) -> Term:
    if not isinstance(entries, tuple):
        raise ExpressionError("only a vector can be sliced")
    start = known.whole(first, 1, len(entries), "an index")
    return entries[start - 1 : known.whole(last, start, len(entries), "an index")]


def _choose(known: Known, n: Term, k: Term) -> Expression:
    total = known.whole(n, 0, MAX_FACTORS, "the n of 'comb'")
    return _constant(math.comb(total, known.whole(k, 0, total, "the k of 'comb'")))


# By name and number of arguments. These take numbers, and are applied to each entry of a vector or a matrix.
ENTRY_BY_ENTRY: dict[tuple[str, int], Callable[..., Expression]] = {
    **{(symbol, entry.arity): _apply(symbol) for symbol, entry in OPERATORS.items()},
    ("relu", 1): _of_z("max(0, z)"),
    ("sigmoid", 1): _of_z("1 / (1 + exp(-z))"),
    ("tanh", 1): _of_z("1 - 2 / (exp(2 * z) + 1)"),
    ("softplus", 1): _of_z("log(1 + exp(z))"),
    ("log10", 1): _of_z("log(z) / log(10)"),
}
# These take all the entries of a vector or a matrix.
REDUCTIONS: dict[tuple[str, int], Callable[..., Term]] = {
    ("sum", 1): _sum,
    ("prod", 1): lambda x: reduce(_times, x),
    ("mean", 1): _mean,
    ("norm", 1): lambda x: _apply("sqrt")(_sum(list(map(_squared, x)))),
    ("max", 1): lambda x: reduce(_apply("max"), x),
    ("min", 1): lambda x: reduce(_apply("min"), x),
    ("dot", 2): _dot,
    ("softmax", 1): _softmax,
}
# These take a vector or a matrix as it is.
STRUCTURAL: dict[tuple[str, int], Callable[..., Term]] = {
    ("len", 1): lambda x: _constant(len(x)),
    ("places", 1): lambda x: tuple(_constant(place) for place in range(1, len(x) + 1)),
    ("cumsum", 1): lambda x: tuple(accumulate(flat(x), _apply("+"))),
    ("pairgaps", 2): lambda u, v: tuple(tuple(Expression("-", (a, b)) for b in flat(v)) for a in flat(u)),
    ("rowsums", 1): lambda matrix: tuple(map(_sum, _rows(matrix))),
    ("diag", 1): lambda matrix: tuple(row[place] for place, row in enumerate(_rows(matrix, square=True))),
    ("transpose", 1): _transpose,
    ("matmul", 2): _matmul,
    ("det", 1): _determinant,
}
# These look at values, and give the tree of the case that holds.
BY_VALUE: dict[tuple[str, int], Callable[..., Term]] = {
    ("sort", 1): lambda known, x: tuple(sorted(flat(x), key=known.value)),
    ("median", 1): _median,
    ("argmax", 1): _place_of(max),
    ("argmin", 1): _place_of(min),
    ("select", 2): _select,
    ("slice", 3): _slice,
    ("comb", 2): _choose,
    ("factorial", 1): lambda known, n: _constant(math.factorial(known.whole(n, 0, MAX_FACTORS, "a factorial's n"))),
}
NAMES = {name for name, _ in (*ENTRY_BY_ENTRY, *REDUCTIONS, *STRUCTURAL, *BY_VALUE) if name.isidentifier()}
NAMES |= {"recur", "vector", "cases"}
