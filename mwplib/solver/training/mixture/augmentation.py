"""A problem told again: with other names and things, with a sentence that plays no part, or typed carelessly."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from mwplib.expression import Expression
from mwplib.generators.world import lexicon
from mwplib.problem import Problem
from mwplib.text import Quantity

CAST = {"Ann|Beth|Cara|Dina": lexicon.WOMEN, "Eli|Finn|Gus|Hugo": lexicon.MEN}  # the written stories' people
THINGS = sorted(
    {thing[:-1] for theme in lexicon.OWNED[:5] for thing in theme.things if re.fullmatch(r"[a-z]+(?<![ioh]e)s", thing)}
)
THING = re.compile(rf"\b({'|'.join(THINGS)})(?=s?\b)")
SENTENCE_END = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Ms)(?<!\.m)[.!] +(?=\S)")
DECISIVE = {"more", "less", "fewer", "than", "each", "not", "left", "times"}  # never lost
OPENINGS = [
    "hi, ",
    "help: ",
    "homework: ",
    "Question: ",
    "Solve this. ",
    "quick question, ",
    "Consider the following. ",
]
CLOSINGS = [" thanks", " Show your work.", " Give a number.", " please help", " Explain your answer.", " Answer:"]


def _parts(problem: Problem) -> list[str | Quantity]:
    parts: list[str | Quantity] = []
    position = 0
    for quantity in problem.quantities:
        parts += [problem.text[position : quantity.start], quantity]
        position = quantity.end
    return [*parts, problem.text[position:]]


def _joined(problem: Problem, parts: Sequence[str | Quantity]) -> Problem:
    """The quantities are numbered afresh, and the expression follows them."""
    text, quantities, names = "", list[Quantity](), {}
    for part in parts:
        if isinstance(part, Quantity):
            names[part.name] = name = f"n{len(quantities) + 1}"
            quantities.append(Quantity(name, part.value, part.text, len(text), len(text) + len(part.text)))
        text += part if isinstance(part, str) else part.text
    expression = problem.expression and problem.expression.substitute(names)
    return replace(problem, text=text, quantities=tuple(quantities), expression=expression)


def _edited(problem: Problem, edit: Callable[[str], str]) -> Problem:
    return _joined(problem, [edit(part) if isinstance(part, str) else part for part in _parts(problem)])


def _between(problem: Problem, start: int, end: int) -> list[str | Quantity]:
    inside = [
        replace(q, start=q.start - start, end=q.end - start) for q in problem.quantities if start <= q.start < end
    ]
    return _parts(replace(problem, text=problem.text[start:end], quantities=tuple(inside)))


def _starts(problem: Problem) -> list[int]:
    return [0, *(match.end() for match in SENTENCE_END.finditer(problem.text))]


def with_other_names(problem: Problem, rng: random.Random) -> Problem:
    """Other people, and often other things, so that no story can be known by its nouns."""
    swaps: dict[str, str] = {}
    for names, others in CAST.items():
        swaps |= dict(zip(names.split("|"), rng.sample(others[:-1], 4), strict=True))
    if rng.random() < 0.5:
        things = dict.fromkeys(THING.findall(problem.text))
        swaps |= dict(zip(things, rng.sample(THINGS, len(things)), strict=True))
    pattern = re.compile(rf"\b({'|'.join(swaps)})(?=s?\b)")
    return _edited(problem, lambda text: pattern.sub(lambda match: swaps[match[0]], text))


def with_distractor(problem: Problem, other: Problem, rng: random.Random) -> Problem:
    """With the opening sentence of `other` among its own, if that names none of the same things."""
    if len(theirs := _starts(other)) < 2:
        return problem
    aside = [replace(p, name=f"x{p.name}") if isinstance(p, Quantity) else p for p in _between(other, 0, theirs[1])]
    words = [{*re.findall(r"[a-z]{4}", text.lower())} for text in (problem.text, other.text[: theirs[1]])]
    if words[0] & words[1] or len(aside) > 5:
        return problem
    at = rng.choice(_starts(problem))
    return _joined(problem, [*_between(problem, 0, at), *aside, *_between(problem, at, len(problem.text))])


def with_typos(problem: Problem, rng: random.Random) -> Problem:
    """Slips of the finger, lost words, and at times no punctuation at all."""
    rate, bare = rng.choice([0.02, 0.05, 0.1]), rng.random() < 0.4

    def slip(match: re.Match[str]) -> str:
        word, at = match[0], rng.randrange(1, len(match[0]) - 1)
        if rng.random() >= rate:
            return word
        lost = word if word in DECISIVE else ""
        letter_lost = word[:at] + word[at + 1 :]
        letters_swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        return rng.choice([lost, letter_lost, letters_swapped])

    def edit(text: str) -> str:
        text = re.sub(r"[A-Za-z]{3,}", slip, text)
        return re.sub(r"[.?!']|(?<=[a-z]),", "", text) if bare else text

    def now_and_then(phrases: list[str]) -> str:
        phrase = rng.choice(phrases)
        return phrase if rng.random() < 0.12 else ""

    opening, closing = now_and_then(OPENINGS), now_and_then(CLOSINGS)
    return _joined(problem, [opening, *_parts(_edited(problem, edit)), closing])


def made_unanswerable(problem: Problem, rng: random.Random) -> Problem | None:
    """A problem to decline: without its question, or with `some` for a number that it needs."""
    unsolved = replace(problem, expression=None, corpus="declines")
    if rng.random() < 0.35:
        if len(starts := _starts(problem)) > 1:
            return replace(_joined(unsolved, _between(problem, 0, starts[-1] - 1)), topic="no-question")
        return None
    lost = rng.choice([q for q in problem.quantities if q.name in problem.gold.names()] or [None])
    if lost and re.search(
        r"[a-z] # (?!(?:times|each|less|per|more|fewer)\b)[a-z]+s\b",
        problem.text[: lost.start][-2:] + "#" + problem.text[lost.end :],
    ):
        parts = [rng.choice(["some", "several", "a few", "many"]) if part == lost else part for part in _parts(problem)]
        return replace(_joined(unsolved, parts), topic="missing-information")
    return None


def canonical(tree: Expression) -> Expression:
    """One tree for all the ways to write a sum or a product: what adds comes first, each in the order of the text."""
    for more, less in ("+", "-"), ("*", "/"):
        if tree.head in (more, less):
            terms = sorted(_terms(tree, more, less, False), key=lambda term: (term[0], _first_place(term[1])))
            tree = terms[0][1]
            for inverted, term in terms[1:]:
                tree = Expression(less if inverted else more, (tree, term))
            return tree
    return Expression(tree.head, tuple(map(canonical, tree.operands)))


def _terms(tree: Expression, more: str, less: str, inverted: bool) -> list[tuple[bool, Expression]]:
    """What is subtracted or divided by stays whole, so that each step still means something."""
    if inverted or tree.head not in (more, less):
        return [(inverted, canonical(tree))]
    left, right = tree.operands
    return _terms(left, more, less, False) + _terms(right, more, less, tree.head == less)


def _first_place(tree: Expression) -> int:
    return min((int(name[1:]) for name in tree.names()), default=1000)
