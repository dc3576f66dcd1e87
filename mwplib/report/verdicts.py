"""When our runs may judge a published claim, and what they then say. docs/study.md gives the rules in prose."""

from collections.abc import Mapping, Sequence

from mwplib.evaluation.intervals import Estimate

NOT_RUN = "not run"
MAX_LOSS = 0.1  # in the last epoch. Runs that have learnt their training part end below 0.05
FEWEST_EXPRESSIONS = 0.5  # distinct ones predicted, as a share of the distinct gold ones
CEILING = 99.5  # percent. A score that rounds to 100 leaves a test no room
SEEDS = 3  # of a comparison


def misfit(last_loss: float, predicted: int, gold: int) -> str:
    """Why a run cannot decide anything, given its numbers of distinct expressions; or the empty string."""
    if predicted < FEWEST_EXPRESSIONS * gold:
        return f"it writes {predicted} distinct expressions, where the test has {gold}"
    return f"its training loss ends at {last_loss:.2f}" if last_loss > MAX_LOSS else ""


def _objection(ours: Estimate, baselines: Sequence[Estimate | None]) -> str:
    if ours.flagged:
        return "cannot tell: a run did not fit its training data"
    if any(baseline and baseline.mean >= CEILING for baseline in baselines):
        return "cannot tell: the baseline scores 100 too"
    return ""


def on_accuracy(ours: Estimate | None, published: float, lookup: Estimate | None = None) -> str:
    """The verdict on a published accuracy. `lookup` is the nearest-neighbour baseline on the same test."""
    if ours is None:
        return NOT_RUN
    if objection := _objection(ours, [lookup]):
        return objection
    if ours.low >= published:
        return "holds"
    return "does not hold" if ours.high < published else "consistent"


def on_gain(
    ours: Estimate | None,
    published: float,
    baselines: Sequence[Estimate | None] = (),
    controls: Mapping[str, Estimate | None] | None = None,
) -> str:
    """The verdict on a published gain.

    Args:
        ours: Our paired difference.
        published: The paper's, in points.
        baselines: The scores of the system that is said to be worse, and of a lookup.
        controls: The same gain, measured in other ways. It holds only if it shows in each.
    """
    if ours is None:
        return NOT_RUN
    if objection := _objection(ours, baselines):
        return objection
    if ours.seeds < SEEDS:
        return f"cannot tell: {ours.seeds} of {SEEDS} seeds"
    if ours.low <= 0:
        return "does not hold" if ours.high < published / 2 else "cannot tell: the interval is too wide"
    for name, control in (controls or {}).items():
        if control is None or control.flagged:
            return f"cannot tell: it is not measured {name}"
        if control.low <= 0:
            return f"does not hold: it vanishes {name}"
    return "holds" if ours.high >= published / 2 else "holds, but is far smaller"


def compare(difference: Estimate | None, first: str, second: str) -> str:
    """A sentence on `first` minus `second`. A difference counts only if its interval leaves out zero."""
    if difference is None:
        sentence = f"{first} has not been compared with {second}."
    elif difference.flagged:
        sentence = f"{first} cannot be compared with {second}, since a run did not fit its training data."
    elif not difference.excludes_zero:
        sentence = f"{first} cannot be told apart from {second}."
    else:
        side = "above" if difference.mean > 0 else "below"
        sentence = f"{first} scores {abs(difference.mean):.1f} points {side} {second}."
    return sentence[0].upper() + sentence[1:]
