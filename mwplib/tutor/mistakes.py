"""Wrong answers that a student could reach, each with the mistake that leads to it."""

import math
import random
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, SupportsFloat

from mwplib.expression import OPERATORS, Expression
from mwplib.generators.families.schema import Answer
from mwplib.tutor.marking import decimal, tolerance
from mwplib.tutor.typeset import pretty
from mwplib.tutor.working import Worked, two_answers

# From the most telling to the least: a family's own, one wrong operation, a slip, and a mistake with a slip.
NAMED, OPERATION, SLIP, DOUBLE = range(4)
DENOMINATORS = range(1, 61)  # of a fraction that a pupil would meet
MOST = 16  # wrong values carried up from any one part of a formula

# For each operator: the wrong result, and feedback in which {0} and {1} are its operands.
WRONG: dict[str, list[tuple[Callable[..., float], str]]] = {
    "+": [
        (lambda a, b: a - b, "This subtracts {1}, which should be added."),
        (lambda a, b: a, "This forgets to add {1}."),
        (lambda a, b: b, "This leaves out {0}."),
    ],
    "-": [
        (lambda a, b: a + b, "This adds {1}, which should be subtracted."),
        (lambda a, b: b - a, "This subtracts the wrong way round: it takes {0} from {1}."),
        (lambda a, b: a, "This forgets to subtract {1}."),
    ],
    "*": [
        (lambda a, b: b, "This forgets to multiply by {0}."),
        (lambda a, b: a, "This forgets to multiply by {1}."),
    ],
    "/": [
        (lambda a, b: a * b, "This multiplies by {1}, where it should divide."),
        (lambda a, b: b / a, "This has the fraction upside down: it divides {1} by {0}."),
        (lambda a, b: a, "This forgets to divide by {1}."),
    ],
    "^": [
        (lambda a, b: a, "This forgets to raise {0} to the power {1}."),
        (lambda a, b: a * b, "This multiplies {0} by {1}, where it should raise it to that power."),
    ],
    "neg": [(lambda a: a, "This drops the minus sign before {0}.")],
    "max": [(min, "This takes the smaller of {0} and {1}, where it should take the larger.")],
    "min": [(max, "This takes the larger of {0} and {1}, where it should take the smaller.")],
    "sqrt": [(lambda a: a, "This forgets a square root."), (lambda a: a / 2, "This halves in place of a square root.")],
    "exp": [(lambda a: a, "This forgets to take the exponential of {0}.")],
    "log": [(math.log10, "This takes a logarithm to base 10, where it should take the natural one.")],
    "log2": [(math.log, "This takes a natural logarithm, where it should take one to base 2.")],
    "abs": [(lambda a: a, "This forgets to take the absolute value of {0}.")],
    "floor": [(math.ceil, "This rounds up, where it should round down."), (lambda a: a, "This forgets to round down.")],
    "ceil": [(math.floor, "This rounds down, where it should round up."), (lambda a: a, "This forgets to round up.")],
    "sign": [(lambda a: a, "This is the value itself, and the question asks for its sign.")],
}
IN_STORIES: dict[str, list[tuple[Callable[..., float], str]]] = {
    "+": [(lambda a, b: a * b, "This multiplies {0} by {1}, where it should add them.")],
    "-": [(lambda a, b: a / b, "This divides by {1}, where it should subtract.")],
    "*": [
        (lambda a, b: a + b, "This adds {0} and {1}, which should be multiplied."),
        (lambda a, b: a / b, "This divides by {1}, where it should multiply."),
        (lambda a, b: a - b, "This subtracts {1} in place of multiplying."),
    ],
    "/": [
        (lambda a, b: a - b, "This subtracts {1}, where it should divide."),
        (lambda a, b: a + b, "This adds {1}, where it should divide."),
    ],
}


class Mistake(NamedTuple):
    """A wrong value, and the feedback on it."""

    value: float
    grade: int
    words: str
    parts: tuple[Expression, ...] = ()  # fill the braces in `words`
    operator: str = ""  # whose operands the parts are

    def feedback(self, worked: Worked) -> str:
        """In the question's numbers, since a student who took no hint may not know our names for them."""
        if not self.parts:
            return self.words
        values, gold = worked.problem.values, worked.problem.gold
        parts = tuple(part.substitute(values) for part in self.parts)
        words = self.words.format(*(pretty(part, {}) for part in parts))
        leaves = [values.get(str(node.head), node.head) for node in gold.walk() if not node.operands]
        quoted = [part.head for place, part in enumerate(parts) if f"{{{place}}}" in self.words]
        if self.operator and self.parts != gold.operands and all(leaves.count(head) > 1 for head in quoted):
            return f"In {pretty(Expression(self.operator, parts), {})}, t{words[1:]}"  # or it could mean another place
        return words


def _apply(function: Callable[..., SupportsFloat], operands: Sequence[float]) -> float:
    """NaN where there is no value. Floats are quick, and the rounding keeps floor(0.1 * 30) at 3."""
    try:
        value = math.nan if math.isnan(sum(operands)) else float(function(*operands))
        return value if value.is_integer() else float(f"{value:.13g}")
    except (ArithmeticError, ValueError):
        return math.nan


def _grade(words: str, parts: tuple[Expression, ...]) -> int:
    """Feedback that quotes half of a long formula teaches little."""
    quoted = (part for place, part in enumerate(parts) if f"{{{place}}}" in words)
    return DOUBLE if any(next(islice(part.walk(), 7, None), None) for part in quoted) else OPERATION


def _changed(worked: Worked, story: bool, rng: random.Random) -> list[Mistake]:
    """The answers that come of one change to the formula, made wherever the changed part occurs."""
    values = {name: float(value) for name, value in worked.problem.values.items()}
    spare = [
        quantity
        for quantity in worked.problem.quantities
        if story and list(values.values()).count(float(quantity.value)) == 1 and quantity.name not in worked.names
    ]

    changes: dict[tuple[str, tuple[Expression, ...], str], int] = {}  # numbered, since trees are slow to hash

    def change(words: str, *parts: Expression, operator: str = "") -> int:
        """Words that quote no part tell of a habit, which strikes at every such operator."""
        return changes.setdefault((words, parts if "{" in words else (), operator), len(changes))

    def visit(node: Expression) -> tuple[float, dict[int, float]]:
        """Its value, and its value under each change."""
        if not isinstance(node.head, str):
            return float(node.head), {}
        if not node.operands:
            value = values[node.head]
            wrong = {change("This loses the minus sign of {0}.", node): -value} if value < 0 else {}
            for other in spare:
                words = f"This uses the {other.text}, which plays no part, in place of {{0}}."
                wrong[change(words, node)] = values[other.name]
            return value, wrong
        rights, wrongs = zip(*map(visit, node.operands), strict=True)
        function, keys = OPERATORS[node.head].function, list(dict.fromkeys(key for each in wrongs for key in each))

        def operands(key: int) -> list[float]:
            return [each.get(key, right) for right, each in zip(rights, wrongs, strict=True)]

        wrong = {key: _apply(function, operands(key)) for key in (rng.sample(keys, MOST) if len(keys) > MOST else keys)}
        for instead, words in WRONG.get(node.head, []) + (IN_STORIES.get(node.head, []) if story else []):
            key = change(words, *node.operands, operator=node.head)
            wrong[key] = _apply(instead, operands(key))
        return _apply(function, rights), wrong

    answer, wrong = visit(worked.problem.gold)
    found = [Mistake(wrong[number], _grade(*key[:2]), *key) for key, number in changes.items() if number in wrong]
    for other in spare:
        for sign, verb in (1, "adds"), (-1, "subtracts"):
            words = f"This also {verb} the {other.text}, which plays no part."
            found.append(Mistake(answer + sign * values[other.name], OPERATION, words))
    return found


def _slips(value: float, story: bool) -> Iterator[tuple[float, str]]:
    if not story:
        yield -value, "the sign is flipped"
    if value % 1 == 0:
        for step in (1, 2, 10) if abs(value) > 12 else (1, 2):
            cause = "a carry or a borrow is wrong" if step == 10 else "there is a slip in the arithmetic"
            yield value + step, f"{cause}, which makes it {step} too large"
            yield value - step, f"{cause}, which makes it {step} too small"
    else:
        for digit in (0.1, 0.01) if abs(value) < 1 else (0.1,) if abs(value) < 5 else (1,):
            yield value + digit, f"there is a slip in the arithmetic, which makes it {digit} too large"
            yield value - digit, f"there is a slip in the arithmetic, which makes it {digit} too small"
        yield value * 2, "there is a spare factor of 2"
        yield value / 2, "a factor of 2 is lost"
        yield value * 10, "the decimal point is one place too far right"
        yield value / 10, "the decimal point is one place too far left"


def fits(value: float, like: Answer) -> bool:
    """Whether `value` could be an answer, to a student who has not worked the question out."""
    if (like.min is not None and value < float(like.min)) or (like.max is not None and value > float(like.max)):
        return False
    parts = [1] if like.whole else [100] if like.unit == "dollars" else DENOMINATORS if like.fraction else []
    return not parts or any(math.isclose(value * part, round(value * part), rel_tol=1e-9) for part in parts)


def possible(
    worked: Worked, named: Sequence[Mistake], story: bool, rng: random.Random, like: Answer, slips: bool = True
) -> dict[str, Mistake]:
    """Wrong answers that are `like` an answer, by the value as it is printed. A `story` has mistakes of its own."""
    answer = float(worked.problem.answer)
    if answer in (labels := two_answers(worked.problem.gold)):
        other = sum(labels) - answer
        words = next((each.words for each in named if each.value == other), f"Look again: {worked.working[-1].text}.")
        return {decimal(other): Mistake(other, NAMED, words)}
    reach = (12 if story else 200) * max(
        abs(answer), *(abs(float(value)) for value in worked.problem.values.values()), 1
    )
    reach = 5 if 0 < answer < 1 and not story else reach  # it may be a probability, and nobody picks 30 for that
    near, found = (
        max(3 * tolerance(answer), abs(answer) * 1e-9),
        {decimal(worked.problem.answer): Mistake(answer, NAMED, "")},
    )

    taken = [-math.inf, answer, math.inf]  # the values of `found`, in order
    signed = min(answer, *map(float, worked.problem.values.values()), *(each.value for each in named)) < 0

    def offer(mistake: Mistake) -> None:
        value = mistake.value
        sensible = not story or (value != 0 and (value % 1 == 0 or answer % 1 != 0))
        sensible = mistake.grade == NAMED or (sensible and (value >= 0 or signed) and fits(value, like))
        sized = abs(value) < reach and (value == 0 or abs(value) > 1e-4 * min(abs(answer) or 1, 1))
        sized = sized or (mistake.grade == NAMED and abs(value) < 1e15)
        if sensible and sized:
            gap = max(near, 3 * tolerance(value))  # a typed answer must not be near two of them
            place = bisect(taken, value)
            if value - taken[place - 1] > gap and taken[place] - value > gap and (text := decimal(value)) not in found:
                found[text] = mistake
                taken.insert(place, value)

    for mistake in [*named, *_changed(worked, story, rng)]:
        offer(mistake)
    if not slips:
        return dict(list(found.items())[1:])
    single = list(found.values())[1:4]
    for value, slip in _slips(answer, story):
        offer(Mistake(value, SLIP, f"The method may be right, but {slip}."))
    for mistake in single:  # without these, the right answer would be the one that has a neighbour
        for value, slip in _slips(mistake.value, story):
            offer(Mistake(value, DOUBLE, f"{mistake.words} Also, {slip}.", mistake.parts, mistake.operator))
    for factor in range(2, 6):
        if len(found) < 4:
            offer(Mistake(answer * factor, DOUBLE, f"This is {factor} times too large."))
            offer(Mistake(answer / factor, DOUBLE, f"This is {factor} times too small."))
            offer(Mistake(answer + factor + 1, DOUBLE, f"This is {factor + 1} too large."))
    return dict(list(found.items())[1:])
