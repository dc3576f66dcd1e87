"""From a world to problems: which amounts are stated, in what order and words, and which are asked for."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from mwplib.expression import Expression
from mwplib.generators.world import lexicon
from mwplib.generators.world.amounts import Amount, World
from mwplib.generators.world.episodes import build
from mwplib.problem import Problem
from mwplib.text import find_quantities

MAX_STEPS = 3
CHOICE = re.compile(r"\(([^()]*)\)")
PRONOUNS = dict.fromkeys(lexicon.WOMEN, "she") | dict.fromkeys(lexicon.MEN, "he")
PERSON = re.compile(rf"\b({'|'.join(map(re.escape, PRONOUNS))})\b")
SUBJECT = re.compile(rf"(?<!take )(?<!than )(?<!as ){PERSON.pattern}")


def _word(text: str, rng: random.Random) -> str:
    while "(" in text:
        text = CHOICE.sub(lambda match: rng.choice(match[1].split("|")), text)
    return " ".join(text.split())


def _given(world: World, rng: random.Random) -> list[Amount]:
    """Some amounts of which none follows from the others."""
    given: list[Amount] = []
    wanted, lean = rng.choice([2, 3, 3, 3, 4, 4, 5]), rng.choice([0.15, 0.5, 1])
    known: dict[Amount, Expression] = {}
    for amount in sorted(world.amounts, key=lambda amount: rng.random() - lean * amount.basic):
        if len(given) < wanted and amount.tell and amount not in known:
            known = world.derive(given := [*given, amount])
    return given


def _join(clauses: Sequence[str], question: str, rng: random.Random) -> str:
    """Sentences, with a pronoun where a person is the only one named so far."""
    clauses, question = list(clauses), question + "?"
    if len(clauses) > 1 and "<" in clauses[-1] and (style := rng.random()) < 0.3:
        moved = clauses.pop()
        question = f"if {moved}, {question}" if style < 0.22 else f"{question[:-1]} if {moved}?"
    text = ""
    for index, clause in enumerate([*clauses, question]):
        named, last = set(PERSON.findall(text)), text.rsplit(". ", 2)[-2] if text else ""
        if len(named | set(PERSON.findall(clause))) == 1 and named and rng.random() < 0.7:
            clause = SUBJECT.sub(lambda match: PRONOUNS[match[0]], clause)
        plain = not re.search(r" and |, |\bnow\b|\bend\b|after that", last + clause)
        if 0 < index < len(clauses) and plain and rng.random() < 0.3:
            text = f"{text[:-2]}{rng.choice([' and', ', and', ' and'])} {clause}. "
        else:
            ending = ". " if index < len(clauses) else ""
            text += clause[0].upper() + clause[1:] + ending
    return text


def _ask(world: World, given: list[Amount], asked: Amount, tree: Expression, seed: float) -> Problem | None:
    rng = random.Random(seed)  # one seed for a story, so that its questions share their wording
    said = [(amount, _word(amount.tell, rng)) for amount in world.amounts if amount in given]
    if world.ordered:  # what happened is said even where its number is not
        hidden = [each for each in world.amounts if each.basic and each.hint and each not in given]
        said += [(each, _word(each.hint, rng)) for each in hidden if rng.random() < 0.5 or each is asked]
        said.sort(key=lambda pair: world.amounts.index(pair[0]))
    elif rng.random() < 0.6:
        rng.shuffle(said)
    stated = [*given, *filter(None, [asked.supposes])]
    clauses = [clause.replace("#", f"<{world.name(amount)}>") for amount, clause in said]
    question = _word(asked.ask, rng).replace("#", f"<{world.name(stated[-1])}>")
    text = _join(clauses, question, rng)
    order = re.findall(r"<(a\d+)>", text)
    amounts = {world.name(amount): amount for amount in stated}
    text = re.sub(r"<(a\d+)>", lambda match: str(amounts[match[1]].value), text)
    text = re.sub(r"\b2 times as", "twice as", text)
    quantities = find_quantities(text)
    if [quantity.value for quantity in quantities] != [amounts[name].value for name in order]:
        return None  # a word such as "one" was read as a number
    tags = {name: quantity.name for name, quantity in zip(order, quantities, strict=True)}
    expression = tree.substitute(tags)
    answer = expression.value({each.name: each.value for each in quantities})
    return Problem("", text, quantities, expression, answer, "Arithmetic", "world")


def stories(seed: int | str) -> Iterator[list[Problem]]:
    """An endless stream of stories, each as the list of its questions."""
    rng = random.Random(seed)
    while True:
        world = build(rng)
        given, style = _given(world, rng), rng.random()
        if any(amount.value < 2 for amount in given):
            continue
        known = world.derive([*given, *(each.supposes for each in world.amounts if each.supposes)])
        questions = []
        for amount, tree in known.items():
            names = tree.names()
            fits = 1 < len(names) == len(set(names)) <= MAX_STEPS + 1 and amount.value > 0
            if (
                amount.ask
                and fits
                and rng.random() < _share(tree)
                and (told := _ask(world, given, amount, tree, style))
            ):
                questions.append(told)
        yield rng.sample(questions, len(questions))


def _share(tree: Expression) -> float:
    """Most one-step questions are dropped, or they would swamp the rest."""
    symbols = "".join(str(node.head) for node in tree.walk() if node.operands)
    return {"-": 0.25, "+": 0.35, "*": 0.3, "/": 0.7}.get(symbols, 1 if {"*", "/"} & {*symbols} else 0.7)


def generate(count: int, seed: int | str = 0, each: int = 3) -> list[Problem]:
    """So many problems, up to `each` from one story."""
    told = islice(chain.from_iterable(story[:each] for story in stories(seed)), count)
    return [replace(problem, id=f"world/{index}", group=f"world/{index}") for index, problem in enumerate(told)]
