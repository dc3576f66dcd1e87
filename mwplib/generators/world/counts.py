"""Counts are the amounts that say who did what to how many things, and when. Any two can be compared or added."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mwplib.generators.world.amounts import Amount, Relation, World

IN_ALL = "(in all|altogether|in total|all together)"


@dataclass(frozen=True)
class Fact:
    """With no `who`, the things are the subject: "5 ducks flew away"."""

    who: str
    base: str
    past: str
    thing: str
    rest: str = ""  # of the verb: "to Omar"
    when: str = ""
    present: bool = False

    def says(self, things: str) -> str:
        """The fact as a statement about `things`."""
        if self.who:
            return f"{self.who} {self.past} {things} {self.rest} {self.when}".replace(
                f"{things} rid of", f"rid of {things}"
            )
        if self.past in ("were", "are"):
            return f"(there {self.past} {things}|{things} {self.past}) {self.rest} {self.when}"
        return f"{things} {self.past} {self.rest} {self.when}"

    def asks(self, more: str = "") -> str:
        """The fact as a question. `more` is a word such as "fewer", for a comparison."""
        opening = f"how much {more} money" if self.thing == "dollars" else f"how many {more} {self.thing}"
        if not self.who:
            return f"{opening} {self.past} {self.rest} {self.when}"
        does = "did" if not self.present else "do" if " and " in self.who else "does"
        return f"{opening} {does} {self.who} {self.base} {self.rest} {self.when}"

    @property
    def phrase(self) -> str:
        """The fact as a noun phrase: "figs Noor picked on Monday"."""
        return f"{self.thing} {self.who or 'that'} {self.past} {self.rest} {self.when}"

    def than(self, other: "Fact") -> str:
        """What follows a comparison with `other`: only what differs, where that is one thing."""
        differs = [key for key in ("who", "thing", "when") if getattr(self, key) != getattr(other, key)]
        if (self.past, self.rest) == (other.past, other.rest) and len(differs) == 1:
            return getattr(other, differs[0])
        if self.thing != other.thing:
            return f"the (number of |){other.phrase}"
        return f"{other.who} {other.past} {other.rest} {other.when}"


@dataclass(eq=False)
class Count(Amount):
    """An amount that a fact describes."""

    fact: Fact = Fact("", "", "", "")


def count(world: World, fact: Fact, value: int, basic: bool = True, tail: str = "", more: str = "") -> Count:
    """Add a count to `world`, and return it. `tail` ends its statement and its question."""
    number = "($#|# dollars)" if fact.thing == "dollars" else f"# {more} {fact.thing}"
    hint = fact.says("some money" if fact.thing == "dollars" else f"(some|some|several) {more} {fact.thing}")
    amount = Count(value, fact.phrase, f"{fact.says(number)} {tail}", f"{fact.asks()} {tail}", hint, basic, fact=fact)
    world.add(amount)
    return amount


def total(world: World, parts: Sequence[Count]) -> Count:
    """`parts` differ in who, in the thing or in the time. Where these are all that there are, none need be named."""
    first = parts[0].fact
    joined = {key: " and ".join(dict.fromkeys(getattr(p.fact, key) for p in parts)) for key in ("who", "thing", "when")}
    fact = replace(first, who=joined["who"], thing=joined["thing"], when=joined["when"])
    if fact.present and " and " in fact.who:
        fact = replace(fact, past="have")
    kin = [each for each in world.amounts if isinstance(each, Count) and each.basic and each.fact.past == first.past]
    if fact.when != first.when and all(
        e in parts for e in kin if (e.fact.who, e.fact.thing) == (first.who, first.thing)
    ):
        fact = replace(fact, when=f"({fact.when}|)")
    amount = count(world, fact, sum(part.value for part in parts), basic=False, tail=IN_ALL)
    amount.hint = ""
    world.relations.append(Relation("+", amount, tuple(parts)))
    return amount


def compare(world: World, first: Count, second: Count, by_ratio: bool = False) -> None:
    """Labelled and asked from either side."""
    if first.value == second.value:
        return
    large, small = (first, second) if first.value > second.value else (second, first)
    above, below = large.fact.than(small.fact), small.fact.than(large.fact)
    thing, other = large.fact.thing, small.fact.thing
    if by_ratio and large.value % small.value == 0:
        many = "much money" if thing == "dollars" else f"many {thing}"
        tell = f"{large.fact.says(f'# times as {many}')} as {above}"
        ask = f"{large.fact.asks('times as many').replace('much times as many', 'many times as much')} as {above}"
        ratio = world.add(Amount(large.value // small.value, "times as many", tell, ask))
        world.relations.append(Relation("*", large, (small, ratio)))
        return
    money = thing == "dollars"
    more, fewer = ("$# more", "$# less") if money else (f"# more {thing}", f"# (fewer|fewer|less) {other}")
    tell = f"({large.fact.says(more)} than {above}|{small.fact.says(fewer)} than {below})"
    asks = [f"{large.fact.asks('more')} than {above}"] * 3
    asks.append(f"{small.fact.asks('less' if money else 'fewer')} than {below}")
    gap = world.add(Amount(large.value - small.value, "the difference", tell, f"({'|'.join(asks)})", basic=False))
    world.relations.append(Relation("+", large, (small, gap)))
