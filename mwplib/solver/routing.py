"""Which of the two models answers a question: the formula reader, or the tree decoder."""

from collections.abc import Callable

from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.attempt import Attempt
from mwplib.solver.ranking import Candidate, value_key
from mwplib.solver.reader import search
from mwplib.solver.reader.network import NO_NUMBER, STORY, UNKNOWN, Logits, Settings

WORTH_DECODING = 0.05  # the chance of a story at which the tree decoder is asked too


def attempt(settings: Settings, problem: Problem, logits: Logits, decode: Callable[[], Attempt]) -> Attempt:
    """The reader's `logits` decide. `decode` runs the tree decoder, which is slower."""
    kinds = dict(zip(settings.kinds, search.softmax(logits.kinds).tolist(), strict=True))
    decoded = decode() if kinds[STORY] > WORTH_DECODING else None
    is_story = decoded is not None and decoded.kind in (ARITHMETIC, "")
    if decoded and is_story and kinds[STORY] > 0.5:
        return decoded

    readings = search.readings(settings, problem, logits)
    trees = decoded.ranked if decoded and is_story else []
    best = search.best_filled(readings, {value_key(tree.value): kinds[STORY] * tree.probability for tree in trees})
    doubts = {
        ("unsure", ""): best[1] if best else 0.0,
        ("unknown", ""): kinds[UNKNOWN],
        ("no-number", ""): kinds[NO_NUMBER],
    }
    for reading in (each for each in readings if each.fault):
        fault = "unfilled", f"the {reading.family.title}, but {reading.fault}"
        doubts[fault] = doubts.get(fault, 0) + reading.probability
    doubt, detail = max(doubts, key=doubts.__getitem__)
    if not best:  # the tree decoder's guess serves only where an answer is forced
        return (decoded or decode())._replace(evidence=None, doubt=doubt, detail=detail, reader=settings)
    filled, probability = best
    solved = filled.problem
    agrees = bool(trees) and value_key(trees[0].value) == value_key(solved.answer)
    return Attempt(
        solved,
        filled.family.name,
        [Candidate(solved.gold, solved.answer, probability)],
        search.evidence(filled, probability, logits, agrees),
        doubt,
        detail,
        filled=filled,
        reader=settings,
    )
