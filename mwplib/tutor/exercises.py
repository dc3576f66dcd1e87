"""An exercise is a question with its key, hints and wrong answers. A quiz is a seeded list of them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice
from pathlib import Path

from mwplib.errors import InputError
from mwplib.expression import Expression, Value
from mwplib.generators.families.schema import Answer
from mwplib.problem import ARITHMETIC
from mwplib.tutor import marking, mistakes, selection, sources
from mwplib.tutor.choices import Chooser
from mwplib.tutor.examples import as_printed
from mwplib.tutor.hints import Hints
from mwplib.tutor.marking import ROUNDING, Option, Wording, decimal, tolerance
from mwplib.tutor.selection import Paths
from mwplib.tutor.sources import Draft
from mwplib.tutor.working import two_answers

MAX_COUNT = 10_000
KINDS = ("numeric", "choice")
YES_OR_NO = "Answer 1 for yes and 0 for no."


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
        like: What its family declares about the answer, such as its unit.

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
    like: Answer | None = field(default=None, repr=False)

    @property
    def tolerance(self) -> float:
        """How far from the answer a right one may lie."""
        return tolerance(self.answer)

    @property
    def instruction(self) -> str:
        """What to tell a student about the form of the answer."""
        if self.expression.is_comparison:
            return "" if "1 for yes" in self.text else YES_OR_NO
        if self.kind == "choice" or two_answers(self.expression) or (self.like and self.like.whole):
            return ""
        if self.like and self.like.fraction:
            return "Give a fraction, or a decimal with three significant digits."
        in_hundredths = self.topic == "Arithmetic" and self.answer * 100 % 1 == 0
        return "" if in_hundredths else ROUNDING

    @cached_property
    def wording(self) -> Wording:
        """What may stand beside the number in an answer."""
        declared = self.like and (self.like.unit or self.like.whole)
        return Wording.of(self.text, self.like.unit if self.like and declared else None)

    def label(self, option: Option) -> str:
        """An option as a page prints it: `−3`, `$8.40` or `7/12`."""
        text = option.text
        if self.like and self.like.unit == "dollars":
            text = f"${float(text):,.2f}".replace("$-", "-$")
        elif self.like and self.like.fraction:
            near = (Fraction(round(float(text) * part), part) for part in mistakes.DENOMINATORS)
            exact = self.answer if option.right else next((each for each in near if decimal(each) == text), text)
            text = str(exact) if isinstance(exact, Fraction) else text
        return text.replace("-", "−")

    def mark(self, typed: str | float) -> Option:
        """Raises `InputError` for text that is no number. `0.5`, `1/2`, `½` and `0,5` are one answer."""
        if self.kind == "choice" and (chosen := [option for option in self.options if option.text == typed]):
            return chosen[0]
        return marking.mark(str(typed), self.answer, self.options, self.wording, self.expression.is_comparison)


def finish(draft: Draft, kind: str, chooser: Chooser, rng: random.Random) -> Exercise:
    """Give a question its wrong answers and its hints."""
    worked, problem, source = draft.worked, draft.worked.problem, draft.source
    declared = source.family.file.answer if source else None
    story = draft.kind == ARITHMETIC or bool(source and source.family.file.grade)
    key = decimal(problem.answer, 0 if kind == "choice" else 6)
    if kind == "choice" and source:
        named = [each for each in draft.named if not declared or mistakes.fits(each.value, declared)]
        wrong = mistakes.possible(worked, named, story, rng, source.answer)
        given = [float(quantity.value) for quantity in problem.quantities]
        kinds = source.family.name, source.family.topic
        texts = chooser.choose(key, wrong, given, kinds, named_first=not source.family.is_bundled)
    else:
        wrong = mistakes.possible(worked, draft.named, story, rng, Answer(), slips=False)
        texts = [key, *[text for text, mistake in wrong.items() if mistake.grade <= mistakes.OPERATION][:5]]
    options = tuple(Option(text, text == key, "" if text == key else wrong[text].feedback(worked)) for text in texts)
    tree, hints = problem.gold.substitute(problem.values), Hints.of(worked, draft.examples())
    return Exercise(as_printed(problem), problem.topic, kind, problem.answer, tree, options, hints, declared)


def _new(drafts: Iterable[Draft], asked: set[str]) -> Iterator[Draft]:
    for draft in drafts:
        if draft.worked.problem.text not in asked:
            asked.add(draft.worked.problem.text)
            yield draft


def _in_turn(streams: list[Iterator[Draft]], rng: random.Random) -> Iterator[Draft]:
    while streams:
        for stream in rng.sample(streams, len(streams)):
            if draft := next(stream, None):
                yield draft
            else:
                streams.remove(stream)


def quiz(
    topic: str | Sequence[str] = (),
    count: int = 10,
    seed: int = 0,
    kind: str = "numeric",
    families: Paths = (),
    grade: int | None = None,
) -> list[Exercise]:
    """Distinct exercises, spread evenly over the topics. The key comes from the formula, and no model is loaded.

    Args:
        topic: One or more topics or families. All of them, if it is left out.
        count: The number of questions.
        seed: The same seed gives the same quiz.
        kind: `numeric` or `choice`.
        families: Files or folders of one's own, which take the place of the built-in questions.
        grade: Only the skills of this school grade. The built-in ones have grades 1 to 7.

    >>> [exercise.topic for exercise in quiz("Perceptrons", count=2)]
    ['Perceptrons', 'Perceptrons']
    """
    if kind not in KINDS:
        raise InputError(f"The kind is '{kind}', and must be numeric or choice.")
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"The count is {count}, and must be from 1 to {MAX_COUNT:,}.")
    rng = random.Random(str(seed))
    groups = selection.select(selection.topics(families), [topic] if isinstance(topic, str) else topic or (), grade)
    asked: set[str] = set()  # two families may word a question alike
    streams = [_in_turn([_new(sources.FromFamily(family, rng), asked) for family in group], rng) for group in groups]
    drafts = list(islice(_in_turn(streams, rng), count))
    if len(drafts) < count:
        raise InputError(
            f"Only {len(drafts):,} distinct questions can be made, and {count:,} were asked for. "
            "Ask for fewer, add a topic, or widen the family's ranges."
        )
    chooser = Chooser(rng)
    return [finish(draft, kind, chooser, rng) for draft in drafts]


def from_question(
    question: str, min_confidence: float | None = None, model: str | Path | None = None
) -> Exercise | str:
    """With the solver's answer as its key. Where the solver declines, its reason."""
    from mwplib.solver.api import solve

    solution = solve(question, min_confidence, model)
    if solution.problem is None:
        return str(solution.reason)
    rng = random.Random(0)
    return finish(
        sources.typed(solution.problem, solution.family or ARITHMETIC, solution.filled), "numeric", Chooser(rng), rng
    )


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
