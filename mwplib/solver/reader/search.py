"""From the reader's logits to the likeliest readings of a question, and the evidence that the best is right."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeVar

import numpy as np

from mwplib.expression import Expression
from mwplib.generators.families import Family, course_family, unrolling
from mwplib.problem import Problem
from mwplib.solver.ranking import logit, sigmoid, value_key
from mwplib.solver.reader.network import UNSAID, Logits, Settings
from mwplib.solver.reader.numbers import follows_a_sign, words_of
from mwplib.solver.reader.slots import IDLE, NEGATED, SETTING, Filled, Unfilled, fill

FORMULAS = 4  # so many of the likeliest are tried
NEGLIGIBLE = 0.01  # of the best reading's probability: a formula with less is not tried
Item = TypeVar("Item")


class Beam(NamedTuple):
    """How widely to search among the readings of one formula."""

    settings: int  # of its switches
    fillings: int  # roles for its numbers, under each setting
    least: float  # a choice is tried only if it has this share of the likeliest one's probability


NARROW = Beam(settings=3, fillings=8, least=1e-3)


class Reading(NamedTuple):
    """One way to read a question. It has either a filled formula or a fault."""

    probability: float
    family: Family
    roles: Sequence[str]
    options: Mapping[str, str | None]
    filled: Filled | None
    fault: str = ""
    percent: bool = False


def softmax(logits: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def _likeliest(
    choices: Sequence[Mapping[Item, float]], width: int, least: float
) -> list[tuple[float, tuple[Item, ...]]]:
    """The likeliest ways to take one item from each of the independent `choices`."""
    beam: list[tuple[float, tuple[Item, ...]]] = [(1.0, ())]
    for choice in choices:
        longer = [(so_far * chance, (*taken, item)) for so_far, taken in beam for item, chance in choice.items()]
        longer.sort(key=lambda pair: -pair[0])
        beam = [pair for pair in longer[:width] if pair[0] >= least * longer[0][0]]
    return beam


def options_of(settings: Settings, family: Family, switch: str, logits: Logits) -> dict[str | None, float]:
    """The default, said or unsaid, is one choice. None stands for it where it is more likely unsaid."""
    names = [UNSAID, *settings.forms[family.name].switches[switch]]
    chances = softmax(logits.options[[settings.options[family.name, switch, name] for name in names]])
    found: dict[str | None, float] = dict(zip([None, *names[1:]], chances.tolist(), strict=True))
    if default := family.file.switches[switch].default:
        likelier = None if found[None] > found[default] else default
        found[likelier] = found.pop(None) + found.pop(default)
    return found


def _roles(
    settings: Settings, family: Family, options: Mapping[str, str | None], problem: Problem, logits: Logits
) -> list[dict[str, float]]:
    """For each number. A slot that the formula does not use under these options counts as idle."""
    file, roles = family.file, settings.forms[family.name].roles
    chosen = {name: option or file.switches[name].default or "" for name, option in options.items()}
    used = unrolling.used_by(file, {name: option for name, option in chosen.items() if option})
    kept = {
        SETTING,
        *used,
        *(size for name in used for size in (file.quantities[name].length, file.quantities[name].rows)),
    }
    found = []
    rows = softmax(logits.roles[:, [settings.roles[family.name, role] for role in roles]]).tolist()
    for number, row, negated in zip(problem.quantities, rows, map(sigmoid, logits.negated[:, 0]), strict=True):
        chances = {role: chance for role, chance in zip(roles, row, strict=True) if role in kept}
        idle = max(0.0, 1 - sum(chances.values()))
        for role in sorted(chances.keys() - {SETTING}) if follows_a_sign(number, problem.text) else ():
            chances[role], chances[NEGATED + role] = chances[role] * (1 - negated), chances[role] * negated
        found.append(chances | {IDLE: idle})
    return found


def is_share(family: Family) -> bool:
    """Whether its answer lies from 0 to 1, so that a question may want it in percent."""
    return bool(family.file.answer and (family.file.answer.min, family.file.answer.max) == (0, 1))


def _in_percent(filled: Filled) -> Filled:
    tree = Expression("*", (filled.problem.gold, Expression(Fraction(100))))
    return filled._replace(problem=replace(filled.problem, expression=tree, answer=filled.problem.answer * 100))


def readings_as(
    settings: Settings, family: Family, problem: Problem, logits: Logits, prior: float, beam: Beam = NARROW
) -> Iterator[Reading]:
    """The readings of `problem` as a question of `family`, whose own probability is `prior`."""
    form = settings.forms[family.name]
    percent = sigmoid(logits.percent[0])
    switches = [options_of(settings, family, switch, logits) for switch in form.switches]
    for chance, taken in _likeliest(switches, beam.settings, beam.least):
        options = dict(zip(form.switches, taken, strict=True))
        numbers = _roles(settings, family, options, problem, logits)
        for likelihood, roles in _likeliest(numbers, beam.fillings, beam.least):
            probability = prior * chance * likelihood
            try:
                filled = fill(family, form.depths, problem, roles, options)
            except Unfilled as error:
                yield Reading(probability, family, roles, options, None, str(error))
                continue
            yield Reading(probability * (1 - percent), family, roles, options, filled)
            if is_share(family):
                yield Reading(probability * percent, family, roles, options, _in_percent(filled), percent=True)


def readings(settings: Settings, problem: Problem, logits: Logits) -> list[Reading]:
    """The likeliest first."""
    chances = softmax(logits.kinds)[: len(settings.forms)]
    found: list[Reading] = []
    for place in np.argsort(-chances)[:FORMULAS]:
        best = max((each.probability for each in found if each.filled), default=0)
        if chances[place] >= NEGLIGIBLE * best and (family := course_family(settings.kinds[place])):
            found += readings_as(settings, family, problem, logits, float(chances[place]))
    return sorted(found, key=lambda reading: -reading.probability)


def best_filled(found: Sequence[Reading], other: Mapping[str, float]) -> tuple[Filled, float] | None:
    """The likeliest reading of the likeliest answer, with that answer's probability.

    Several formulas may give one answer. `other` holds the tree decoder's share of each, by `value_key`.
    """
    totals, first = dict(other), dict[str, Filled]()
    for reading in found:
        if reading.filled:
            first.setdefault(key := value_key(reading.filled.problem.answer), reading.filled)
            totals[key] = totals.get(key, 0) + reading.probability
    return next(((first[key], totals[key]) for key in sorted(first, key=lambda key: -totals[key])), None)


def evidence(settings: Settings, filled: Filled, probability: float, logits: Logits, agrees: bool) -> dict[str, float]:
    """`agrees` says whether the tree decoder gives the same answer."""
    used = len(set(filled.problem.gold.names()))
    for switch in sorted(filled.family.file.switches.keys() - filled.assumed):
        probability *= 1 - settings.error_rates.get(f"{filled.family.name}/{switch}", 0)
    return {
        "constant": 1.0,
        "probability": logit(probability),
        "familiarity": float(logits.kinds.max()) / 10,  # a question that is like none in training has low logits
        "unused": math.log1p(len(filled.problem.quantities) - used),
        "new words": math.log1p(len(words_of(filled.problem.text) - settings.familiar_words)),
        "defaults": float(len(filled.defaults()) > 0),
        "agreement": float(agrees),
    }
