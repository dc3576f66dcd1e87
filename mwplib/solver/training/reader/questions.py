"""The reader's training questions, each labelled with its formula, its switches and the role of each number.

They come from the families' own wordings and from data/solver-training/formulas, which docs/model-card.md describes.
"""

import copy
import math
import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cache, cached_property
from itertools import combinations, islice

from pydantic import BaseModel, ConfigDict

from mwplib.errors import InputError
from mwplib.evaluation.metrics import is_right
from mwplib.expression import ExpressionError
from mwplib.generators.families import Family, catalogue, formulas, wordings
from mwplib.generators.families.family import ValueSet
from mwplib.problem import Problem
from mwplib.solver.network import Size
from mwplib.solver.reader.network import UNKNOWN, Form, Settings
from mwplib.solver.reader.numbers import with_slot_numbers, words_of
from mwplib.solver.reader.search import is_share
from mwplib.solver.reader.slots import IDLE, NEGATED, SETTING, Unfilled, fill
from mwplib.solver.training.mixture import model_written
from mwplib.solver.training.mixture.sampling import part
from mwplib.text.normalise import normalise
from mwplib.text.ordinals import ORDINAL
from mwplib.validation import explained, read_toml

IN_PERCENT = [
    *("Give it as a percentage.", "Answer in percent.", "Express the result as a percent.", "(in %)", "In percent?"),
    *("Report it in %.", "as a percentage please", "State the answer as a percentage, from 0 to 100."),
]
AS_A_SHARE = [
    "Give it as a decimal.",
    "Answer as a fraction.",
    "Give a decimal, not a percentage.",
    "(between 0 and 1)",
]
SAYS_SHARE = re.compile(r"(?i)decimal|fraction|between 0 and 1|0 to 1|percent|\[0, ?1\]")


@dataclass(frozen=True)
class Labelled:
    """A question with its slot numbers, and what the reader should say about it. Its answer is NaN if it has none."""

    problem: Problem
    kind: str
    roles: Sequence[str] = ()
    options: Mapping[str, str | None] = field(default_factory=dict)
    percent: bool = False

    @property
    def is_answerable(self) -> bool:
        """Whether it has an answer."""
        return not math.isnan(self.problem.answer)


class TrainingFile(BaseModel):
    """What data/solver-training/formulas holds for one family."""

    model_config = ConfigDict(extra="forbid")

    names: list[str] = []  # by which its wordings call the formula
    lookalikes: list[str] = []  # names of formulas that the catalogue lacks
    settings: list[str] = []  # sentences with a {number} that the formula has no slot for
    wordings: list[str] = []
    lacking: list[str] = []  # wordings without a quantity that the formula needs
    unknown: list[str] = []  # wordings that ask for what no family gives


def as_read(text: str, group: str = "") -> Problem:
    """As the reader will get it."""
    return replace(with_slot_numbers(Problem.unsolved(normalise(text))), group=group)


class Writer:
    """Writes the questions of one family."""

    def __init__(self, family: Family) -> None:
        path = model_written.FOLDER / "formulas" / f"{family.name}.toml"
        self.family = copy.copy(family)
        with explained(str(path)):
            self.file = TrainingFile.model_validate(read_toml(path) if path.exists() else {})
            texts = {"wordings": self.file.wordings, "lacking": self.file.lacking, "unknown": self.file.unknown}
            read = [
                (
                    sort,
                    wordings.read(text, family.file.quantities, family.file.switches),
                    f"formulas/{family.name}/{sort}/{i}",
                )
                for sort in texts
                for i, text in enumerate(texts[sort])
            ]
        for source in "wordings", "rewordings":  # the tree decoder's, with the groups that it holds out
            theirs = {each.name: each for each in model_written.families(source)}.get(family.name)
            listed = theirs.wordings if theirs else family.wordings * (source == "wordings")
            read += [
                ("wordings", each, model_written.wording_group(source, family, i)) for i, each in enumerate(listed)
            ]
        self.sorts, self.family.wordings, self.groups = (list(column) for column in zip(*read, strict=True))

    def numbers_of(self, sort: str, wanted: str) -> list[int]:
        """The wordings of one sort that are for `train` or for `validation`."""
        return [i for i, group in enumerate(self.groups) if self.sorts[i] == sort and part(group) == wanted]

    @cached_property
    def _sample(self) -> list[ValueSet]:
        found: list[ValueSet] = []
        with suppress(InputError):
            found.extend(islice(catalogue()[self.family.name].value_sets(random.Random(0)), 30))
        return found

    @cached_property
    def form(self) -> Form:
        """Its slots and its switches."""
        depths = {name: len(shape) for drawn in self._sample for name, shape in drawn.unrolled.case.shapes}
        sources = self.family.file.quantities
        return Form(
            depths={name: depths.get(name, bool(each.length) + bool(each.rows)) for name, each in sources.items()},
            switches={name: list(switch.options) for name, switch in self.family.file.switches.items()},
        )

    @cached_property
    def _interchangeable(self) -> list[tuple[str, str]]:
        """Pairs of slots, such as a dot product's vectors, that no wording could tell apart by the answer."""

        def swaps(drawn: ValueSet, one: str, other: str) -> bool:
            shapes, values = dict(drawn.unrolled.case.shapes), drawn.values
            if drawn.unrolled.by_value or shapes.get(one, 0) != shapes.get(other, 1):
                return False
            first, second = formulas.entries(one, shapes[one]), formulas.entries(other, shapes[other])
            swapped = values | {new: values[old] for new, old in zip(first + second, second + first, strict=True)}
            with suppress(ExpressionError):
                return abs(float(drawn.unrolled.formula.value(swapped) - drawn.answer)) < 1e-9
            return False

        needed = {formulas.quantity_of(name) for drawn in self._sample for name in drawn.unrolled.needed}
        pairs = combinations([name for name in self.form.depths if name in needed], 2)
        return [pair for pair in pairs if all(swaps(drawn, *pair) for drawn in self._sample)]

    def _roles(self, raw: Problem, ends: Sequence[tuple[str, int]], problem: Problem) -> list[str]:
        """Tidying may add or remove a number, so the numbers before and after it are matched by their values."""
        first = {end: name for name, end in dict(reversed(ends)).items()}  # a list counts where it is first given
        named = {end: formulas.quantity_of(name) for name, end in ends if end in first or "[" not in name}
        before, after = ([each.value for each in text.quantities] for text in (raw, problem))
        roles = [IDLE] * len(after)
        for a, b, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
            roles[b : b + size] = [named.get(each.end, IDLE) for each in raw.quantities[a : a + size]]
        for _ in range(2):  # of two interchangeable slots, the first goes to what the text gives first
            for one, other in self._interchangeable:
                if one in roles and other in roles and roles.index(one) > roles.index(other):
                    roles = [{one: other, other: one}.get(role, role) for role in roles]
        return roles

    def _renamed(self, text: str, names: Sequence[str], rng: random.Random) -> str | None:
        own = "|".join(map(re.escape, sorted(self.file.names, key=len, reverse=True)))
        new = rng.choice(names or [""])
        renamed, count = re.subn(rf"(?i)(?<![.\w])(?:{own})\b", lambda _: new, text)
        return renamed if own and names and count else None

    def _written(self, wording: int, rng: random.Random) -> tuple[Labelled, ValueSet]:
        # Each `balance` comparison alternates along the stream, so its first value sets serve in turn.
        stream = self.family.value_sets(rng, self.family.lengths_for(wording), wording)
        *_, drawn = islice(stream, rng.randint(1, 2 ** len(self.family.file.balance)))
        text, ends = self.family.write(wording, drawn, rng)
        problem = as_read(text, self.groups[wording])
        said = wordings.switches_in(self.family.wordings[wording])
        options = {name: option if name in said else None for name, option in drawn.unrolled.case.options}
        roles = self._roles(with_slot_numbers(Problem.unsolved(text)), ends, problem)
        return Labelled(problem, self.family.name, roles, options), drawn

    def _gives(self, question: Labelled, drawn: ValueSet) -> bool:
        with suppress(Unfilled):
            filled = fill(self.family, self.form.depths, question.problem, question.roles, question.options)
            return is_right(filled.problem.answer, replace(question.problem, answer=drawn.answer))
        return False

    def _retold(self, question: Labelled, text: str | None, more_roles: Sequence[str] = ()) -> Labelled:
        """With another text, if that has the same numbers and then one for each of `more_roles`."""
        problem = replace(with_slot_numbers(Problem.unsolved(text or "")), group=question.problem.group)
        if len(problem.quantities) != len(question.roles) + len(more_roles):
            return question
        return replace(question, problem=problem, roles=[*question.roles, *more_roles])

    def _with_last(self, question: Labelled, drawn: ValueSet, rng: random.Random) -> Labelled:
        """With `last` for an ordinal, where that means the same entry."""
        text = question.problem.text
        for number, role in zip(question.problem.quantities, question.roles, strict=True):
            if role != IDLE and ORDINAL.fullmatch(number.text):
                word = rng.choice(["last", "last", "final"])
                other = self._retold(question, text[: number.start] + word + text[number.end :])
                return other if self._gives(other, drawn) else question
        return question

    def _with_one_sign(self, question: Labelled) -> Labelled:
        """With `3x - 2` for `3x + -2`, as people write it."""
        text, roles = question.problem.text, list(question.roles)
        for place, number in reversed(list(enumerate(question.problem.quantities))):
            before = re.search(r"(?<=[\w)²³])( ?)([-+−]) ?(\(?)$", text[: number.start])
            if (
                before
                and number.value < 0
                and roles[place] != IDLE
                and (not before[3] or text[number.end :][:1] == ")")
            ):
                sign, digits = "-" if before[2] == "+" else "+", re.sub(r"^\D+", "", number.text)
                text = f"{text[: before.start()]} {sign} {digits}{text[number.end + len(before[3]) :]}"
                roles[place] = NEGATED + roles[place]
        return self._retold(replace(question, roles=roles), text) if text != question.problem.text else question

    def answerable(self, wording: int, rng: random.Random) -> Labelled | None:
        """None if its labels would not give its answer, as when a wording lists a vector's entries out of order."""
        question, drawn = self._written(wording, rng)
        if not self._gives(question, drawn):
            return None
        if rng.random() < 0.8 and self._gives(plain := self._with_one_sign(question), drawn):
            question = plain
        if rng.random() < 0.5:  # a split of 80:20 is as often written 80/20
            slashed = self._retold(question, re.sub(r"(?<=\d\d)[:-](?=\d)", "/", question.problem.text))
            question = slashed if self._gives(slashed, drawn) else question
        if rng.random() < 0.6:
            question = self._with_last(question, drawn, rng)
        if rng.random() < 0.3:
            question = self._retold(question, self._renamed(question.problem.text, self.file.names, rng))
        text, answer = question.problem.text, drawn.answer
        if is_share(self.family) and not SAYS_SHARE.search(text) and (style := rng.random()) < 0.2:
            ending = rng.choice(IN_PERCENT if style < 0.13 else AS_A_SHARE)
            longer = self._retold(question, f"{text} {ending}", [IDLE] * len(re.findall(r"\d+", ending)))
            if longer is not question and style < 0.13:
                longer, answer = replace(longer, percent=True), answer * 100
            question = longer
        return replace(question, problem=replace(question.problem, answer=answer))

    def unanswerable(self, how: str, wording: int, rng: random.Random) -> Labelled | None:
        """A question to decline. `how` is `lacking`, `unknown`, `lookalike`, `setting` or `cut`."""
        question, drawn = self._written(wording, rng)
        text, group = question.problem.text, question.problem.group
        if how == "unknown":
            return Labelled(question.problem, UNKNOWN)
        if how == "lookalike":
            names = [name for name in self.file.lookalikes if name.casefold() not in known_names()]
            if rng.random() < 0.3:  # any strange word before the name makes another formula of it
                names = [f"{rng.choice(_strange_words())} {name}" for name in self.file.names]
            renamed = self._renamed(text, names, rng)
            return Labelled(as_read(renamed, group), UNKNOWN) if renamed else None
        if how == "setting" and self.file.settings:
            before, _, after = rng.choice(self.file.settings).partition("{number}")
            number = rng.choice(["2", "3", "5", "10", "0.1", "0.5", "20"])
            roles = [[IDLE] * len(as_read(side).quantities) for side in (before, after)]
            longer = self._retold(question, f"{text} {before}{number}{after}", [*roles[0], SETTING, *roles[1]])
            return None if longer is question else longer
        if how == "cut":
            return self._cut(question, drawn, rng)
        return question if how == "lacking" else None

    def questions(self, how: str, wordings: Iterable[int], rng: random.Random) -> Iterator[Labelled]:
        """One in each of the `wordings` that gives one. `how` is `answerable`, or a way to make one to decline."""
        for wording in wordings:
            with suppress(InputError):  # its lengths may leave no value set
                found = self.answerable(wording, rng) if how == "answerable" else self.unanswerable(how, wording, rng)
                if found:
                    yield found

    def _cut(self, question: Labelled, drawn: ValueSet, rng: random.Random) -> Labelled | None:
        """Without a clause that gives one needed quantity and nothing else."""
        sources, text = self.family.file.quantities, question.problem.text
        needed = {formulas.quantity_of(name) for name in drawn.unrolled.needed}
        clauses = list(
            re.finditer(r"(?:^|(?<=\. )|, (?:and )?| and )(?:[^.,?(\[]|\.\d|[(\[][^)\]]*[)\]])+(?:\. )?", text)
        )
        for clause in rng.sample(clauses, len(clauses)):
            inside = [clause.start() <= each.start < clause.end() for each in question.problem.quantities]
            lost = {role for role, is_inside in zip(question.roles, inside, strict=True) if is_inside}
            kept = [role for role, is_inside in zip(question.roles, inside, strict=True) if not is_inside]
            asks = text[clause.end() :][:1] == "?" or clause.end() >= len(text) - 1 or len(clause[0]) > 50
            if len(lost) == 1 and lost <= needed - {*kept} and sources[min(lost)].default is None and kept and not asks:
                joint = ". " if clause[0].endswith(". ") and clause[0][0] in ", " else ""
                shorter = replace(question, roles=kept)
                cut = self._retold(
                    shorter, re.sub(r"(^|\. ), (and )?", r"\1", text[: clause.start()] + joint + text[clause.end() :])
                )
                return None if cut is shorter else cut
        return None


@cache
def writers() -> dict[str, Writer]:
    """One for each family of the catalogue."""
    return {name: Writer(family) for name, family in catalogue().items()}


@cache
def known_names() -> set[str]:
    """Every name of a formula that the catalogue has. None of them is a look-alike."""
    return {name.casefold() for writer in writers().values() for name in (writer.family.title, *writer.file.names)}


@cache
def familiar_words() -> set[str]:
    """The words of the answerable wordings for training, with those of the names and the switches."""
    texts = list(known_names())
    for writer in writers().values():
        switches = writer.family.file.switches.values()
        texts += [words for switch in switches for option in switch.options.values() for words in option.words]
        for number in writer.numbers_of("wordings", "train"):
            texts += [part for part in writer.family.wordings[number] if isinstance(part, str)]
    return words_of(" ".join(texts))


def settings_for(size: Size) -> Settings:
    """Those of a new reader, on an encoder of this size."""
    forms = {name: writer.form for name, writer in writers().items()}
    return Settings(format=1, size=size, forms=forms, familiar=" ".join(sorted(familiar_words())))


def settings_after(settings: Settings, practice: Sequence[Labelled]) -> Settings:
    """For a reader that trains further: the words of `practice` become familiar, and its confidence is unfitted."""
    words = words_of(" ".join(each.problem.text for each in practice if each.is_answerable))
    familiar = " ".join(sorted(words | settings.familiar_words))
    return Settings(format=1, size=settings.size, forms=settings.forms, familiar=familiar)


@cache
def _strange_words() -> list[str]:
    lookalikes = " ".join(name for writer in writers().values() for name in writer.file.lookalikes)
    return sorted(words_of(lookalikes) - familiar_words())


def stream(how: str, wanted: str, rng: random.Random) -> Iterator[Labelled]:
    """One pass over the wordings for `train` or `validation`, in a random order. `how` may also be `answerable`."""
    sort = how if how in ("lacking", "unknown") else "wordings"
    places = [(writer, wording) for writer in writers().values() for wording in writer.numbers_of(sort, wanted)]
    for writer, wording in rng.sample(places, len(places)):
        yield from writer.questions(how, [wording], rng)
