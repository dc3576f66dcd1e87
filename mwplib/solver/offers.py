"""Numbers that code works out from a question, and offers to the tree decoder as further leaves.

The decoder sees no values and knows no table of units. So the factor between two units, the minutes between two
times, and a list's median are written after the question, in a few words. It may point at them as at any number.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from mwplib.expression import Expression, format_number
from mwplib.problem import Problem
from mwplib.text import Quantity, clock
from mwplib.text.conversions import conversions, mentioned
from mwplib.text.units import unit_of

SIXTY = Expression(Fraction(60))
MOST_TIMES, MOST_LISTS, LONGEST_LIST = 3, 2, 30
BETWEEN_ENTRIES = re.compile(r"(?i)(?: ?°?[a-z]+\b| ?[%°]){0,5}? ?(?:(?P<last>,? and|,? &)|[,;]) ?[$£€]?| [$£€]?")
ON_A_CLOCK = frozenset(map(Fraction, (12, 24, 60)))


class Offer(NamedTuple):
    """A number with the words around it, and how it is worked out."""

    before: str
    tree: Expression
    after: str
    sources: frozenset[Fraction] = frozenset()  # the numbers of the text that it comes from


def _mean(entries: Sequence[Quantity]) -> Expression:
    total = reduce(lambda left, right: Expression("+", (left, right)), [Expression(each.name) for each in entries])
    return Expression("/", (total, Expression(Fraction(len(entries)))))


def _median(entries: Sequence[Quantity]) -> Expression:
    ordered, middle = sorted(entries, key=lambda each: each.value), len(entries) // 2
    return Expression(ordered[middle].name) if len(entries) % 2 else _mean(ordered[middle - 1 : middle + 1])


def _range(entries: Sequence[Quantity]) -> Expression:
    ordered = sorted(entries, key=lambda each: each.value)
    return Expression("-", (Expression(ordered[-1].name), Expression(ordered[0].name)))


def _mode(entries: Sequence[Quantity]) -> Expression | None:
    (value, count), *others = Counter(each.value for each in entries).most_common(2)
    if others and others[0][1] == count:
        return None
    return Expression(next(each.name for each in entries if each.value == value))


STATISTICS: dict[str, Callable[[Sequence[Quantity]], Expression | None]] = {
    "mean|average": _mean,
    "median": _median,
    "range": _range,
    "mode": _mode,
}


def _runs(problem: Problem) -> Iterator[list[Quantity]]:
    """Quantities that only commas and a few words part. The one after `and` ends a run."""
    run, has_ended = list(problem.quantities[:1]), False
    for before, after in pairwise(problem.quantities):
        between = BETWEEN_ENTRIES.fullmatch(problem.text, before.end, after.start)
        if has_ended or not between:
            yield run
            run = []
        run.append(after)
        has_ended = bool(len(run) > 2 and between and between["last"])
    yield run


def _lists(problem: Problem) -> Iterator[list[Quantity]]:
    """The runs that are plainly lists of three or more, in one unit."""
    text = problem.text
    for run in (run for run in _runs(problem) if 3 <= len(run) <= LONGEST_LIST):
        first, *later = (text[one.end : other.start].strip("$£€") for one, other in pairwise(run))
        if re.search(r"[a-z]", first.replace(" and", "")) and not re.search(
            r"[a-z]", "".join(later).replace(" and", "")
        ):
            if run[0].value != len(run) - 1:  # it is a count in "over 3 days, 12, 15 and 18", and otherwise unclear
                continue
            run = run[1:]
        if len(run) >= 3 and len({unit_of(text, each) for each in run} - {None}) <= 1:
            yield run


def _statistics(problem: Problem) -> Iterator[Offer]:
    for names, statistic in STATISTICS.items():
        if named := re.search(rf"(?i)\b(?:{names})", problem.text):
            for entries in islice(_lists(problem), MOST_LISTS):
                if tree := statistic(entries):
                    sources = frozenset([*(each.value for each in entries), Fraction(len(entries))])
                    yield Offer(f"{named[0]} ", tree, "", sources)


def _durations(problem: Problem) -> Iterator[Offer]:
    """From each time to each later one in the text, and also back where that is the shorter way round the clock."""
    times, values = clock.times(problem.text, problem.quantities)[:MOST_TIMES], problem.values
    for (first, start), (second, end) in combinations(zip("abc", times, strict=False), 2):
        leaves = filter(None, (start.hour, start.minute, end.hour, end.minute))
        sources = ON_A_CLOCK | {values[name] for leaf in leaves for name in leaf.names()}
        forward, back = clock.elapsed(start, end, values), clock.elapsed(end, start, values)
        if not forward.value(values):
            continue
        yield Offer(f"{first} to {second} ", forward, " minutes", sources)
        if back.value(values) < forward.value(values):
            yield Offer(f"{second} to {first} ", back, " minutes", sources)


def offers(problem: Problem) -> list[Offer]:
    """Those that the question's words call for."""
    found = [*_statistics(problem), *_durations(problem)]
    text = problem.text + "".join(offer.after for offer in found)
    written = mentioned(text)
    for factor, smaller, larger in conversions(written):
        found.append(Offer("", Expression(factor), f" {written[smaller]} per {written[larger]}"))
    return found


def _pointing(tree: Expression, offered: Mapping[str, Offer], values: dict[str, Fraction]) -> Expression:
    """With an offer's name in place of each part that works out the same number from the same numbers."""
    numbers, value = {values[name] for name in tree.names()}, tree.value(values)
    for name, offer in offered.items():
        is_alike = bool(numbers) and numbers <= offer.sources if offer.sources else isinstance(tree.head, Fraction)
        if is_alike and (tree.operands or not offer.tree.operands):
            if value == offer.tree.value(values):
                return Expression(name)
            if offer.after == " minutes" and value * 60 == offer.tree.value(values):
                return Expression("/", (Expression(name), _pointing(SIXTY, offered, values)))
    return Expression(tree.head, tuple(_pointing(operand, offered, values) for operand in tree.operands))


def with_offers(problem: Problem) -> tuple[Problem, dict[str, Expression]]:
    """The problem with its offers as further quantities, at which its expression points; and the tree of each.

    >>> shown, trees = with_offers(Problem.unsolved("How many inches are 3 feet?"))
    >>> shown.text, trees
    ('How many inches are 3 feet? 12 inches per feet', {'n2': parse('12')})
    """
    text, quantities, values, offered = problem.text, list(problem.quantities), problem.values, dict[str, Offer]()
    for offer in offers(problem):
        text += (" " if text.endswith((".", "?", "!")) else ". ") + offer.before
        name, value = f"n{len(quantities) + 1}", Fraction(offer.tree.value(values))
        written = format_number(value)
        quantities.append(Quantity(name, value, written, len(text), len(text) + len(written)))
        text, offered[name] = text + written + offer.after, offer
    has_percent = re.search(r"(?i)%|per ?cent", problem.text)  # then a label's 100 may be no factor, and stays
    pointed = {name: offer for name, offer in offered.items() if not (has_percent and offer.tree.head == 100)}
    tree = _pointing(problem.expression, pointed, values) if problem.expression and pointed else problem.expression
    shown = replace(problem, text=text, quantities=tuple(quantities), expression=tree)
    return shown, {name: offer.tree for name, offer in offered.items()}
