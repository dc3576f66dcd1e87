"""An exercise is a question with its key, hints and wrong answers. A quiz is a seeded list of them."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mwplib.errors import InputError
from mwplib.expression import Expression, Value
from mwplib.generators.families import Family, built_in, load_family
from mwplib.problem import ARITHMETIC
from mwplib.text.numerals import readings
from mwplib.tutor import mistakes, sources
from mwplib.tutor.choices import Chooser
from mwplib.tutor.examples import as_printed
from mwplib.tutor.hints import Hints
from mwplib.tutor.marking import ROUNDING, decimal, tolerance
from mwplib.tutor.sources import Draft

MAX_COUNT = 10_000
KINDS = ("numeric", "choice")
YES_OR_NO = "Answer 1 for yes and 0 for no."
Paths = str | Path | Iterable[str | Path]


class Option(NamedTuple):
    """A plain decimal, and what to tell a student who gives it."""

    text: str
    right: bool
    feedback: str


@dataclass(frozen=True)
class Exercise:
    """A question with its key, hints and wrong answers. `quiz` makes them.

    Attributes:
        text: The question, with mathematics between dollar signs.
        topic: `Arithmetic`, or a topic of the course.
        kind: `numeric` or `choice`.
        answer: The key.
        expression: The tree that gives the key, with the question's numbers at its leaves.
        options: The choices or, for a numeric question, the right answer and the wrong ones that have feedback.
        hints: What to tell a student who is stuck.

    >>> [exercise] = quiz("hinge_loss", count=1)
    >>> exercise.mark(float(exercise.answer)).right
    True
    """

    text: str
    topic: str
    kind: str
    answer: Value
    expression: Expression  # with the question's numbers at its leaves
    options: tuple[Option, ...]
    hints: Hints = field(repr=False)

    @property
    def tolerance(self) -> float:
        """How far from the answer a right one may lie."""
        return tolerance(self.answer)

    @property
    def instruction(self) -> str:
        """What to tell a student about the form of the answer."""
        if self.expression.is_comparison:
            return "" if "1 for yes" in self.text else YES_OR_NO
        counts = self.topic == "Arithmetic" and not self.tolerance
        return ROUNDING if self.kind == "numeric" and not counts else ""

    def mark(self, typed: str | float) -> Option:
        """Raises `InputError` for text that is no number. `0.5`, `.5`, `1/2` and `0,5` are one answer."""
        if not (found := readings(str(typed), self.expression.is_comparison)):
            raise InputError("Type a number, such as 12, -0.5 or 3/4.")
        for option in sorted(self.options, key=lambda option: not option.right):
            value = self.answer if option.right else float(option.text)
            if any(math.isclose(each.value, value, rel_tol=1e-12, abs_tol=tolerance(value)) for each in found):
                return option
        return Option(str(typed), False, "")


def _exercise(draft: Draft, kind: str, chooser: Chooser, rng: random.Random) -> Exercise:
    worked, problem = draft.worked, draft.worked.problem
    wrong = mistakes.possible(worked, draft.named, draft.kind == ARITHMETIC, rng)
    key = decimal(problem.answer, 0 if kind == "choice" else 6)
    if kind == "choice":
        texts = chooser.choose(key, wrong, [float(quantity.value) for quantity in problem.quantities], draft.kind)
    else:
        texts = [key, *[text for text, mistake in wrong.items() if mistake.grade <= mistakes.OPERATION][:5]]
    options = tuple(Option(text, text == key, "" if text == key else wrong[text].feedback(worked)) for text in texts)
    tree, hints = problem.gold.substitute(problem.values), Hints.of(worked, draft.examples())
    return Exercise(as_printed(problem), problem.topic, kind, problem.answer, tree, options, hints)


def _families(paths: Paths) -> list[Family]:
    files: list[Path] = []
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        if path.is_dir() and not any(path.glob("*.toml")):
            raise InputError(f"{path} holds no family: no file there ends in .toml.")
        files += sorted(path.glob("*.toml")) if path.is_dir() else [path]
    return [load_family(path) for path in {path.resolve(): path for path in files}.values()]


def topics(families: Paths = ()) -> dict[str, list[Family | None]]:
    """The families of each topic: an instructor's own, or else the built-in ones. None is the arithmetic generator."""
    own = _families(families)
    found: dict[str, list[Family | None]] = {} if own else {"Arithmetic": [None]}
    for family in sorted(own or built_in().values(), key=lambda family: family.topic):
        found.setdefault(family.topic, []).append(family)
    return found


def _select(known: dict[str, list[Family | None]], wanted: Sequence[str]) -> list[list[Family | None]]:
    def folded(name: str) -> str:
        return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())

    named: dict[str, list[Family | None]] = {}
    for topic, families in known.items():
        named |= {folded(family.name): [family] for family in families if family and folded(family.name) not in named}
        named[folded(topic)] = families
    for name in wanted:
        if folded(name) not in named:
            guess = "".join(f" Did you mean '{each}'?" for each in get_close_matches(folded(name), named, 1))
            raise InputError(f"There is no topic '{name}'.{guess} The topics are: {', '.join(known)}.")
    groups, seen = [], set[Family | None]()
    for group in [named[folded(name)] for name in wanted] or known.values():
        groups.append([family for family in group if family not in seen])
        seen.update(group)
    return groups


def _in_turn(streams: list[Iterator[Draft]], rng: random.Random) -> Iterator[Draft]:
    while streams:
        for stream in rng.sample(streams, len(streams)):
            if draft := next(stream, None):
                yield draft
            else:
                streams.remove(stream)


def quiz(
    topic: str | Sequence[str] = (), count: int = 10, seed: int = 0, kind: str = "numeric", families: Paths = ()
) -> list[Exercise]:
    """Distinct exercises, spread evenly over the topics. The key comes from the formula, and no model is loaded.

    Args:
        topic: One or more topics or families. All of them, if it is left out.
        count: The number of questions.
        seed: The same seed gives the same quiz.
        kind: `numeric` or `choice`.
        families: Files or folders of one's own, which take the place of the built-in questions.

    >>> [exercise.topic for exercise in quiz("Perceptrons", count=2)]
    ['Perceptrons', 'Perceptrons']
    """
    if kind not in KINDS:
        raise InputError(f"The kind is '{kind}', and must be numeric or choice.")
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"The count is {count}, and must be from 1 to {MAX_COUNT:,}.")
    rng = random.Random(str(seed))
    streams = [
        _in_turn([iter(sources.FromFamily(each, rng)) if each else sources.arithmetic(rng) for each in group], rng)
        for group in _select(topics(families), [topic] if isinstance(topic, str) else topic or ())
    ]
    drafts = list(islice(_in_turn(streams, rng), count))
    if len(drafts) < count:
        raise InputError(
            f"Only {len(drafts):,} distinct questions can be made, and {count:,} were asked for. "
            "Ask for fewer, add a topic, or widen the family's ranges."
        )
    chooser = Chooser(rng)
    return [_exercise(draft, kind, chooser, rng) for draft in drafts]


def from_question(
    question: str, min_confidence: float | None = None, model: str | Path | None = None
) -> Exercise | str:
    """With the solver's answer as its key. Where the solver declines, its reason."""
    from mwplib.solver.api import solve

    solution = solve(question, min_confidence, model)
    if solution.problem is None:
        return str(solution.reason)
    rng = random.Random(0)
    return _exercise(sources.typed(solution.problem, solution.family or ARITHMETIC), "numeric", Chooser(rng), rng)


def hints(question: str | Exercise, min_confidence: float | None = None, model: str | Path | None = None) -> Hints:
    """Hints for a typed question, from the solver's expression, or for an exercise of a quiz, from its formula.

    Args:
        question: A text, or an `Exercise`.
        min_confidence: As in `solve`. A question that the solver declines gets no hints.
        model: As in `solve`.

    >>> hints("What is (16 - 7) * 8?").value[0].result
    Fraction(9, 1)
    """
    found = question if isinstance(question, Exercise) else from_question(question, min_confidence, model)
    return Hints(None, reason=found) if isinstance(found, str) else found.hints
