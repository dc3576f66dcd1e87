"""Which of the two models answers a question: the formula reader, or the tree decoder."""

from collections.abc import Callable, Collection

from mwplib.problem import ARITHMETIC, Problem
from mwplib.solver.attempt import Attempt
from mwplib.solver.ranking import Candidate, value_key
from mwplib.solver.reader import search
from mwplib.solver.reader.network import NO_NUMBER, STORY, UNKNOWN, Logits, Settings

WORTH_DECODING = 0.05  # the chance that the tree decoder knows the question, at which it is asked too
GUESS = 0.3  # the tree decoder is sure of a formula whatever its modifiers, so its probability counts for this much


def attempt(
    settings: Settings, problem: Problem, logits: Logits, decode: Callable[[], Attempt], decodable: Collection[str]
) -> Attempt:
    """The reader's `logits` decide. `decode` runs the tree decoder, which knows the `decodable` kinds."""
    kinds = dict(zip(settings.kinds, search.softmax(logits.kinds).tolist(), strict=True))
    decoded = decode() if kinds[STORY] + sum(kinds.get(name, 0) for name in decodable) > WORTH_DECODING else None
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
    if doubt in ("unknown", "no-number"):
        decoded = decoded or decode()
        if decoded.doubt == "other-language":  # the reader has no such kind
            return decoded
    theirs = kinds.get(decoded.kind, 0) * decoded.best.probability if decoded and decoded.best else 0
    if not best or best[1] < GUESS * theirs:  # the tree decoder's tree serves only where an answer is forced
        return (decoded or decode())._replace(evidence=None, doubt=doubt, detail=detail, reader=settings)
    filled, probability = best
    solved = filled.problem
    agrees = bool(decoded and decoded.best and value_key(decoded.best.value) == value_key(solved.answer))
    return Attempt(
        solved,
        filled.family.name,
        [Candidate(solved.gold, solved.answer, probability)],
        search.evidence(settings, filled, probability, logits, agrees),
        doubt,
        detail,
        filled=filled,
        reader=settings,
    )
