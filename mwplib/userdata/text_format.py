"""Plain text: a question a line, or questions wrapped over several lines. No part of a question is answered alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from mwplib.errors import InputError
from mwplib.text import find_quantities
from mwplib.text.surroundings import LABEL, without_surroundings
from mwplib.userdata.rows import Row, make_row

MARKUP = re.compile(r"\{\\rtf|\\documentclass|\\begin\{(?:document|enumerate|itemize|questions)\}|</(?:p|li|td|div)>")
DECORATION = re.compile(r"#{1,6} .*|```.*|[-=_*]{3,}")  # a Markdown heading, fence or rule
ASKING = re.compile(
    r"\b(?:how (?:many|much|long|far|old|tall|big)|what'?s?|which|who|why)\b"
    r"|(?:^|[.,:] )(?:find|calculate|compute|evaluate|solve|determine|work out|give|add|subtract|multiply|divide)\b",
    re.IGNORECASE,
)
OPTION = re.compile(r"\(?[A-Ea-e][.)] ?[^?]{1,60}")
REFERS_BACK = re.compile(r"(?:he|she|they|it|his|her|their|then|later|each|the rest|now|if|and|but)\b", re.IGNORECASE)
TITLE = re.compile(
    r"(?i)(?:[\w:-]+ ){0,3}(?:homework|quiz|exercises?|worksheet|problems|questions|test|exam|practice|review)"
    r"(?:\W+\d+)?:?"
    r"|(?:chapter|section|week|unit|part|lesson|grade) [\dA-Z.]+(?: ?[-:] .*)?|(?:name|date):.*"
)
LONGEST_TITLE = 40  # characters


@dataclass
class Passage:
    """Lines that belong together, and the number of the first."""

    number: int
    text: str

    @property
    def is_calculation(self) -> bool:
        """Whether it is numbers and operators, with no word."""
        return not re.search(r"[^\W\d_]{3}", self.text) and bool(re.search(r"[\d)] ?[-+*/x×÷^] ?[\d(]", self.text))

    @property
    def asks(self) -> bool:
        """Whether it holds a question."""
        return "?" in self.text or self.is_calculation or bool(ASKING.search(self.text))

    @property
    def is_title(self) -> bool:
        """Whether it is a heading, such as "Homework 3"."""
        return len(self.text) <= LONGEST_TITLE and bool(TITLE.fullmatch(self.text)) and not self.asks


def _continues(before: Passage, line: Passage) -> bool:
    """Whether `line` plainly goes on with the text before it."""
    if before.asks and (OPTION.fullmatch(line.text) or without_surroundings(f"Why? {line.text}") == "Why?"):
        return "?" in before.text or not line.asks or not OPTION.fullmatch(line.text)
    if re.search(r"[\d)]$", before.text) and re.match(r"[-+*/×÷^=] ?[\d(]", line.text):
        return not LABEL.match(before.text) or before.text[0] != line.text[0]  # unless both are bullets
    if re.search(r"[\d)] ?[+*/×÷^=(]$|\d -$", before.text) and not before.text.endswith("="):
        return True
    if before.is_calculation or not re.search(r"[\w,;$-]$", before.text):
        return False
    if LABEL.match(line.text) and (before.asks or before.is_title):
        return False
    if before.asks:  # people who type a question a line often leave out the question mark
        tail = line.text[0].islower() or re.match(r"(?:\S+ ){0,4}\S+\?", line.text)
        return bool(tail) and not line.is_calculation and not ASKING.search(line.text)
    return not before.is_title


def _may_need(statement: Passage, question: Passage) -> bool:
    """Whether `question` could be the rest of a story that `statement` begins."""
    if statement.asks or not find_quantities(statement.text) or LABEL.match(question.text) or question.is_calculation:
        return False
    ours, theirs = ({*re.findall(r"[a-z]{4,}", each.text.lower())} for each in (statement, question))
    return bool(ours & theirs or REFERS_BACK.match(question.text))


def _paragraph_rows(lines: Sequence[Passage], alone: bool) -> list[Row]:
    """`alone` says that the file has no other paragraph, so that blank lines are not what parts its questions."""
    if sum(line.text.startswith("- ") for line in lines) >= max(2, len(lines) - 1):  # bullets, and no minus signs
        lines = [replace(line, text=re.sub(r"^- ", "• ", line.text)) for line in lines]
    passages: list[Passage] = []
    for line in lines:
        if passages and _continues(passages[-1], line):
            hyphenated = re.search(r"[a-z]-$", passages[-1].text)
            passages[-1].text += ("\n" if hyphenated else " ") + line.text
        else:
            passages.append(line)
    rows = []
    if len(passages) > 1 and passages[0].is_title:
        rows.append(_as_row(passages.pop(0)))
    one_question = sum(each.asks for each in passages) == 1 and (passages[-1].asks or not alone)
    if one_question:
        return [*rows, _as_row(replace(passages[0], text=" ".join(each.text for each in passages)))]
    stories: list[Passage] = []
    for passage in passages:
        if stories and not stories[-1].asks and LABEL.match(stories[-1].text) and not LABEL.match(passage.text):
            stories[-1].text += " " + passage.text  # a numbered question runs up to the next number
        else:
            stories.append(passage)
    for before, passage in zip([None, *stories], stories, strict=False):
        rows.append(_unclear(before, passage) if before and _may_need(before, passage) else _as_row(passage))
    return rows


def _as_row(passage: Passage) -> Row:
    return make_row(passage.number, {"question": passage.text})


def _unclear(before: Passage, passage: Passage) -> Row:
    advice = "Put each question on one line, or a blank line between questions"
    return Row(passage.number, fault=f"it may be the rest of line {before.number}. {advice}")


def read_text(lines: Sequence[str]) -> Iterator[Row]:
    """A row has the number of its first line."""
    if any(map(MARKUP.search, lines)):
        raise InputError("it is RTF, LaTeX or HTML. Save the questions as plain text, with a blank line between them.")
    numbered = [Passage(number, line.strip()) for number, line in enumerate(lines, 1)]
    runs = groupby(numbered, key=lambda line: bool(line.text) and not DECORATION.fullmatch(line.text))
    paragraphs = [list(run) for has_text, run in runs if has_text]
    last = None
    for paragraph in paragraphs:
        rows = _paragraph_rows(paragraph, alone=len(paragraphs) == 1)
        first = Passage(rows[0].number, rows[0].question)
        if last and not last.is_title and _may_need(last, first):  # a story, a blank line, and the rest of it
            rows[0] = _unclear(last, first)
        last = Passage(rows[-1].number, rows[-1].question)
        yield from rows
