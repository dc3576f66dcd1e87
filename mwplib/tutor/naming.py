"""What a question calls each of its numbers."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from mwplib.generators.families import Family
from mwplib.generators.families.unrolling import Unrolled
from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.tutor.typeset import SUBSCRIPTS

GREEK = "alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|sigma|tau|phi|omega"
# "θ_0 = " or "w is [", but not the last term of a longer left side.
SYMBOL = re.compile(
    rf"(?:^|(?<=[$(])|(?<=[\w,.:;?] ))(?<!cdot )(?<!times )\\?(?P<letter>{GREEK}|[^\W\d_])"
    rf"(?:_?\{{?(?P<index>\d)\}}?|(?P<low>[₀-₉]))?"
    r"\$? ?(?:=|is) ?\$?(?P<bracket>[\[(]?) ?$"
)
# Before a symbol that ends a longer name: "∂L/∂a = ", "the mean of x is ", "the covariance of x and y is ".
OF_SOMETHING = re.compile(r"(?:partial |\b(?:of|to|on|per) \$?(?:\\?\w+\$? and \$?)?)$")
ALONE = re.compile(r"\s*(?:[,;?$)]|\.(?!\d)|$)|\s[a-z]{2}")  # what follows a number that is no term of a formula
BETWEEN = re.compile(r"\s*[,;]?\s*")
FILLERS = re.compile(
    r"a|an|the|and|or|but|so|if|of|in|on|at|to|for|from|by|with|per|each|is|are|was|were|has|have|had|how|what|then|than"
    r"|as|that|them|these|those|his|her|their|she|he|they|it|away|now|more|fewer|less|left|got|went|came|\w+ed"
)


class Match(NamedTuple):
    """A family whose formula a problem's expression is, and the problem's tag for each of the family's quantities."""

    family: Family
    unrolled: Unrolled
    tags: dict[str, str]
    values: Mapping[str, Fraction]  # of the family's quantities that the question gives

    def labels(self) -> dict[str, str]:
        """The family's label for each tag."""
        found = {}
        for name, tag in self.tags.items():
            base = name.partition("[")[0]
            found[tag] = quoted(self.family.file.quantities[base].label or base) + subscript(name)
        return found


def subscript(entry: str) -> str:
    """`₂₁` for `A[2][1]`."""
    return "".join(re.findall(r"\[(\d+)", entry)).translate(SUBSCRIPTS)


def match_family(family: Family, unrolled: Unrolled, problem: Problem, values: Mapping[str, Fraction]) -> Match | None:
    """None unless the problem's expression is the family's formula in tags."""
    tags: dict[str, str] = {}
    for theirs, ours in zip(unrolled.formula.walk(), problem.gold.walk(), strict=False):
        if isinstance(theirs.head, str) and isinstance(ours.head, str) and not theirs.operands and not ours.operands:
            if tags.setdefault(theirs.head, ours.head) != ours.head:
                return None
        elif theirs.head != ours.head:
            return None
    return Match(family, unrolled, tags, {name: problem.values[tag] for name, tag in tags.items()} | dict(values))


def quoted(label: str) -> str:
    """In quotation marks if it has several words, so that it reads as one name in a formula."""
    return f"“{label}”" if re.search(r"\w[ /]\w", label) else label


def _symbols(problem: Problem) -> dict[str, str]:
    text, found, quantities = problem.text, {}, problem.quantities
    for place, quantity in enumerate(quantities):
        if not (match := SYMBOL.search(text, max(0, quantity.start - 24), quantity.start)):
            continue
        if OF_SOMETHING.search(text, max(0, match.start() - 16), match.start()):
            continue
        letter = match["letter"]
        with suppress(KeyError):
            letter = unicodedata.lookup(f"greek small letter {letter.replace('lambda', 'lamda')}")
        name = letter + (match["index"] or match["low"] or "").translate(SUBSCRIPTS)
        entries = [quantity]
        for other in quantities[place + 1 :] if match["bracket"] else []:
            if BETWEEN.fullmatch(text, entries[-1].end, other.start):
                entries.append(other)
        if not match["bracket"] and ALONE.match(text, quantity.end) and not _opens_list(problem, place):
            found[quantity.name] = name
        elif match["bracket"] and text[entries[-1].end :].lstrip()[:1] in ("]", ")"):
            found |= {each.name: name + str(index).translate(SUBSCRIPTS) for index, each in enumerate(entries, 1)}
    return found


def _opens_list(problem: Problem, place: int) -> bool:
    this, *rest = problem.quantities[place:]
    return bool(rest) and problem.text[this.end : rest[0].start].strip() in ("", ",", "and")


def _noun(text: str, quantity: Quantity) -> str:
    """The words after a number that say what it counts."""
    rest = text[quantity.end : quantity.end + 60]
    match = re.match(r" ((?:more|fewer|less) )?([^\W\d_]{2,})( [^\W\d_]+s\b)?", rest)
    if not match or FILLERS.fullmatch(match[2].lower()):
        return ""
    second = match[3] if match[3] and not match[2].endswith("s") and not FILLERS.fullmatch(match[3].strip()) else ""
    noun = f"{match[1] or ''}{match[2]}{second}"
    rate = re.match(r" per [a-z]+|/[a-z]+| an? (second|minute|hour|day|week|month|year)\b", rest[len(noun) + 1 :])
    return noun + (rate[0] if rate else "")


def _quotation(text: str, quantity: Quantity) -> str:
    """The number with the words beside it: “12 rolls”, “breaks 5”, “$3 on tea”."""
    before = re.search(r"([^\W\d_]+ )?([$€£]?)$", text[max(0, quantity.start - 30) : quantity.start])
    word, currency = before.groups("") if before else ("", "")
    unit = "%" if text.startswith("%", quantity.end) else ""
    noun = _noun(text, quantity)
    written = f"{currency}{quantity.text}{unit}"
    if noun and not currency:
        return f"“{written} {noun}”"
    if purpose := re.match(r"%? (?:on|for|per|an?) (?:an? |the )?(?!the|his|her)[a-z]{3,}", text[quantity.end :]):
        return f"“{currency}{quantity.text}{purpose[0]}”"
    bare = currency or unit or not word or FILLERS.fullmatch(word.strip().lower())
    return f"“{written}”" if bare else f"“{word}{written}”"


def names(problem: Problem, known: Mapping[str, str]) -> dict[str, str]:
    """For each tag in the problem's expression: the question's own symbol, a `known` label, or else its words."""
    tags = set(problem.gold.names())
    used = {quantity.name: quantity for quantity in problem.quantities if quantity.name in tags}
    for found in {**known, **_symbols(problem)}, dict(known), {}:
        if len({found[tag] for tag in used if tag in found}) == len(used.keys() & found.keys()):
            break
    rest = [quantity for tag, quantity in used.items() if tag not in found]
    if not rest:
        return {tag: found[tag] for tag in used}
    nouns = {quantity.name: quoted(_noun(problem.text, quantity)) for quantity in rest}
    everywhere = [quoted(_noun(problem.text, quantity)) for quantity in problem.quantities] + list(found.values())
    if not all(noun and everywhere.count(noun) == 1 for noun in nouns.values()):
        nouns = {quantity.name: _quotation(problem.text, quantity) for quantity in rest}
    return {tag: nouns.get(tag) or found[tag] for tag in used}
