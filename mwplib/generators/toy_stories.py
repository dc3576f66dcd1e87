"""A generator of our own arithmetic problems. The wordings are model-written.

A story is a list of facts and the questions that they answer. A problem takes one of those questions, so a fact that
it does not need becomes a number that plays no part, and no model can do well without reading the question.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from string import Formatter
from typing import NamedTuple

from mwplib.expression import parse
from mwplib.problem import Problem
from mwplib.text import find_quantities

NAMES = "Mia Noor Kofi Ines Ravi Lena Omar Yuki Theo Zara Pablo Wen Amara Felix Hana Idris".split()  # noqa: SIM905
THINGS = "acorns badges beads buttons candles figs kites lanterns magnets pebbles postcards ribbons".split()  # noqa: SIM905
HOLDERS = ["basket", "crate", "jar", "tin", "tray"]


class Story(NamedTuple):
    """In the texts, a to d are numbers, P and Q people, T and U things, and H a holder. `|` parts alternatives."""

    topic: str
    draw: Callable[[int, int, int, int], tuple[int, ...]]  # from four small numbers to a, b, … that fit the story
    facts: tuple[str, ...]
    questions: dict[str, str]  # formula: wordings
    any_order: bool = False


STORIES = [
    Story(
        "Transfers",
        lambda w, x, y, z: (w + x + 3 * y, x, z, y + w),
        (
            "{P} starts the day with {a} {T}.|{P} owns {a} {T}.|In the morning {P} counts {a} {T}.",
            "{Q} has {d} {T}.|{Q} keeps {d} {T} at home.",
            "{P} hands {b} of the {T} to {Q}.|{Q} then receives {b} {T} from {P}.",
            "Later {P} finds {c} more {T}.|After that, {P} wins {c} {T} at a fair.",
        ),
        {
            "a - b + c": "How many {T} does {P} end up with?|What number of {T} has {P} now?",
            "d + b": "How many {T} does {Q} end up with?|What number of {T} has {Q} now?",
            "a + d": "How many {T} did they have between them at first?",
        },
    ),
    Story(
        "Comparisons",
        lambda w, x, y, z: (w + x + y, x, z),
        (
            "{P} has collected {a} {T}.|The collection of {P} holds {a} {T}.",
            "{Q} has {b} fewer {T} than {P}.|{P} has {b} more {T} than {Q}.",
            "{Q} also owns {c} {U}.|There are {c} {U} in the room of {Q}.",
        ),
        {
            "a - b": "How many {T} belong to {Q}?|Count the {T} of {Q}.",
            "a + (a - b)": "How many {T} do they own between them?|Count the {T} of both children.",
            "a - b + c": "How many {T} and {U} belong to {Q}?",
        },
        any_order=True,
    ),
    Story(
        "Groups",
        lambda w, x, y, z: (w, x + y, z, y),
        (
            "{P} fills {a} {H}s with {b} {T} apiece.|{P} has {a} {H}s, and every {H} holds {b} {T}.",
            "Another {c} {T} lie loose on the table.|Beside the {H}s are {c} loose {T}.",
            "{Q} asks for {d} {T} from every {H}.|{Q} would like {d} {T} out of each {H}.",
        ),
        {
            "a * b": "How many {T} are packed?|How many {T} do the {H}s hold?",
            "a * b + c": "How many {T} are there, packed or loose?|Count all the {T}.",
            "a * d": "How many {T} does {Q} want?",
            "a * (b - d)": "How many {T} would stay in the {H}s?",
        },
    ),
    Story(
        "Shares",
        lambda w, x, y, z: (w * (x + y), w * y, w, w * z),
        (
            "{P} brings {a} {T} to the club.|For the club, {P} gathers {a} {T}.",
            "{Q} brings {b} {T}.|{Q} turns up with {b} {T}.",
            "The club has {c} members.|There are {c} members in the club.",
            "A cupboard holds {d} {U}.|The club owns {d} {U}.",
        ),
        {
            "(a + b) / c": "If the members share all the {T} evenly, how many does each get?",
            "d / c": "If the members share the {U} evenly, how many does each get?",
            "a - b": "How many more {T} come from {P} than from {Q}?|By how many {T} does {Q} trail {P}?",
            "a + b": "How many {T} reach the club?|How many {T} do {P} and {Q} bring?",
        },
        any_order=True,
    ),
    Story(
        "Prices",
        lambda w, x, y, z: (w, x, w * (x + z), y),
        (
            "At the market, {T} cost {a} dollars each.|A stall sells {T} for ${a} apiece.",
            "{P} wants {b} {T}.|The list of {P} has {b} {T} on it.",
            "{P} carries {c} dollars.|There is ${c} in the purse of {P}.",
            "The {U} are ${d} each.|For {U} the price is {d} dollars apiece.",
        ),
        {
            "a * b": "What will the {T} cost {P}?|How much must {P} pay for the {T}?",
            "c - a * b": "How much money will {P} keep after buying the {T}?",
            "c / a": "How many {T} could {P} afford at most?",
        },
        any_order=True,
    ),
]


def generate(count: int, seed: int = 0, number_words: bool = True) -> list[Problem]:
    """`count` problems. The same seed gives the same ones, and a smaller count gives the first of them."""
    rng = random.Random(seed)
    return [replace(_tell(rng, number_words), id=f"generated/{index}") for index in range(count)]


def _tell(rng: random.Random, number_words: bool) -> Problem:
    story = rng.choice(STORIES)
    numbers = dict(zip("abcd", story.draw(*(rng.randint(2, 12) for _ in range(4))), strict=False))
    words = dict(zip("PQTUH", [*rng.sample(NAMES, 2), *rng.sample(THINGS, 2), rng.choice(HOLDERS)], strict=True))
    formula, question = rng.choice(list(story.questions.items()))
    expression = parse(formula)

    def letters(template: str) -> list[str]:
        return [field for _, field, _, _ in Formatter().parse(template) if field in numbers]

    facts = [rng.choice(fact.split("|")) for fact in story.facts]
    if story.any_order:  # such facts stand alone, so one that is not needed may also be left out
        facts = [fact for fact in facts if set(letters(fact)) & set(expression.names()) or rng.random() < 0.6]
        rng.shuffle(facts)
    template = " ".join([*facts, rng.choice(question.split("|"))])
    text = template.format(**numbers, **words)
    quantities = find_quantities(text, number_words)
    tags = {letter: quantity.name for letter, quantity in zip(letters(template), quantities, strict=True)}
    answer = expression.value({letter: Fraction(number) for letter, number in numbers.items()})
    return Problem("", text, quantities, expression.substitute(tags), answer, story.topic, corpus="generated")
