"""Amounts, the relations between them, and what follows from knowing some."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mwplib.expression import Expression


@dataclass(eq=False)
class Amount:
    """In a wording, `#` stands for the number, and `(a|b)` for either."""

    value: int
    label: str
    tell: str  # empty if it is never stated
    ask: str  # empty if it is never asked for
    hint: str = ""  # says that it happened, without the number
    basic: bool = True  # stated more often than one that sums up or compares
    supposes: "Amount | None" = None  # the amount whose number stands in `ask`


class Relation(NamedTuple):
    """`result` is the sum or the product of `parts`, less the sum of `less`."""

    symbol: str
    result: Amount
    parts: tuple[Amount, ...]
    less: tuple[Amount, ...] = ()

    def solved(self, known: Mapping[Amount, Expression]) -> Iterator[tuple[Amount, Expression]]:
        """The one member that is not known, if there is just one."""
        unknown = [each for each in (self.result, *self.parts, *self.less) if each not in known]
        if len(unknown) == 1:
            own, other = (self.result, *self.less), self.parts
            own, other = (other, own) if unknown[0] in other else (own, other)
            tree = known[other[0]]
            for each in other[1:]:
                tree = Expression(self.symbol, (tree, known[each]))
            for each in own:
                if each in known:
                    tree = Expression({"+": "-", "*": "/"}[self.symbol], (tree, known[each]))
            yield unknown[0], tree


@dataclass
class World:
    """The amounts of one story, and the relations between them."""

    amounts: list[Amount] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    opening: str = ""
    ordered: bool = False  # its events must be told in order

    def add(self, amount: Amount) -> Amount:
        """Add `amount`, and return it."""
        self.amounts.append(amount)
        return amount

    def name(self, amount: Amount) -> str:
        """The leaf that stands for `amount` in an expression."""
        return f"a{self.amounts.index(amount)}"

    def derive(self, given: Iterable[Amount]) -> dict[Amount, Expression]:
        """Each amount that follows from those `given`, with its shortest expression in their names."""
        known = {amount: Expression(self.name(amount)) for amount in given}
        while found := [pair for relation in self.relations for pair in relation.solved(known)]:
            amount, tree = min(found, key=lambda pair: len(pair[1].names()))
            known[amount] = tree
        return known
