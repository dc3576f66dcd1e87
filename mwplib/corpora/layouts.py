"""The layouts in which corpora are distributed: MAWPS, the published folds, SVAMP, ASDiv, GSM8K and MWPToolkit.

The study's readers and the reader of a user's files both come here, so each layout is read in one place.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

from mwplib.expression import Expression, ExpressionError, format_number, parse
from mwplib.text import Quantity

# For each field, the columns that may hold it, as `column_name` spells them. The first that has a value is used.
COLUMNS = {
    "question": ("question", "squestion", "original_text", "segmented_text"),
    "equation": ("equation", "lequation", "formula", "expression"),
    "answer": ("answer", "lsolution", "an"),  # `ans`
    "topic": ("topic", "solutiontype", "type"),
    "id": ("id", "iindex"),
    "body": ("body",),  # the story that stands before the question
    "numbers": ("number",),  # the values of number0, number1, …
}
_LEAST_PREFERRED_FIRST = [(column, field) for field, columns in COLUMNS.items() for column in reversed(columns)]
MASK = re.compile(r"number(\d+)")
MARKED_STEP = re.compile(r"<<([^=<>]+)=([^<>]+)>>")  # in GSM8K's solutions: <<6*7=42>>
FINAL_ANSWER = "####"


class Fields(NamedTuple):
    """A problem as text. Several equations, or several answers, are parted by semicolons."""

    question: str = ""
    equation: str = ""
    answer: str = ""
    topic: str = ""
    id: str = ""
    worked: bool = False  # the equations are those steps of a worked solution that it marks


@lru_cache(maxsize=1000)
def column_name(cell: str) -> str:
    """`Questions `, `QUESTION` and `"Question"` are one name."""
    return re.sub(r"\W", "", cell).lower().removesuffix("s")


def cells_of(record: Mapping[str, Any]) -> dict[str, Any]:
    """The record's cell for each field that it has."""
    named = {column_name(key): cell for key, cell in record.items() if cell is not None and cell != ""}
    return {field: named[column] for column, field in _LEAST_PREFERRED_FIRST if column in named}


def read(record: Mapping[str, Any]) -> Fields:
    """One problem of any of the layouts.

    >>> read({"Question": "Add number0 to number1 .", "Numbers": "3.0 4", "Equation": "+ number0 number1"})[:2]
    ('Add 3 to 4 .', '3 + 4')
    """
    return from_cells(cells_of(record))


def from_cells(cells: Mapping[str, Any]) -> Fields:
    """The same, from what `cells_of` gives."""
    texts = {field: _text(cell) for field, cell in cells.items()}
    numbers = texts.pop("numbers", "")
    if numbers and any(map(MASK.search, texts.values())):
        with suppress(ValueError, ZeroDivisionError, IndexError):  # masks that do not fit stay as they are
            texts = {field: unmask(text, numbers)[0] for field, text in texts.items()}
    body, question = texts.pop("body", ""), texts.get("question", "")
    if body and not question.startswith(body):
        texts["question"] = f"{body} {question}".strip()
    if re.match(r"[-+*/^] ", texts.get("equation", "")):
        with suppress(ExpressionError):
            texts["equation"] = str(parse(texts["equation"], "prefix"))
    solution, mark, final = texts.get("answer", "").rpartition(FINAL_ANSWER)
    if mark:
        steps = "; ".join(map("=".join, MARKED_STEP.findall(solution)))
        texts |= {"answer": final.strip(), "equation": texts.get("equation", steps)}
    return Fields(**texts, worked=bool(mark))


def _text(cell: Any) -> str:
    return "; ".join(map(_text, cell)) if isinstance(cell, list) else str(cell).strip()


def unmask(masked: str, numbers: str) -> tuple[str, tuple[Quantity, ...]]:
    """The text with its `numbers` in place of number0, number1, …, and those numbers as its quantities."""
    values: Sequence[str] = re.findall(r"-?[\d./]{1,40}(?:e[-+]?\d\d?)?", numbers)
    text, quantities = "", []
    for position, piece in enumerate(MASK.split(masked)):
        if position % 2:
            value = Fraction(values[int(piece)])
            name, piece = f"n{int(piece) + 1}", format_number(value)
            quantities.append(Quantity(name, value, piece, len(text), len(text) + len(piece)))
        text += piece
    return text, tuple(quantities)


def masked_expression(equation: str) -> Expression:
    """A fold's equation, which is in prefix, in the names that `unmask` gives."""
    return parse(MASK.sub(lambda mask: f"n{int(mask[1]) + 1}", equation), "prefix")


def xml_records(root: ElementTree.Element) -> Iterator[dict[str, str]]:
    """As in ASDiv, a problem is an element that holds one `Question`. Its attributes and elements are its cells."""
    for element in root.iter():
        children = [(child.tag.rpartition("}")[2], child.text or "") for child in element if not len(child)]
        if [column_name(tag) for tag, _ in children].count("question") == 1:
            yield element.attrib | dict(children)
