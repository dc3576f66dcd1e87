"""XML in which each problem is an element, and its columns are the elements inside it, as in ASDiv's file."""

from collections.abc import Iterator
from xml.etree import ElementTree

from mwplib.errors import InputError
from mwplib.userdata.rows import Row, column_name, make_row


def read_xml(text: str) -> Iterator[Row]:
    """Problems are numbered from 1."""
    unreadable = "Save the questions as CSV, or as plain text with a blank line between them."
    if "<!DOCTYPE" in text.upper():  # a web page, or XML whose entities could expand without limit
        raise InputError(f"it is HTML, or XML with a DOCTYPE. {unreadable}")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"it is markup, but no valid XML ({error}). {unreadable}") from None
    number = 0
    for element in root.iter():
        cells = {column_name(child.tag.rpartition("}")[2]): child.text or "" for child in element if not len(child)}
        repeated = len(element.findall("{*}question")) > 1 or len(element.findall("{*}Question")) > 1
        if "question" in cells and not repeated:
            attributes = {column_name(name): value for name, value in element.attrib.items()}
            number += 1
            yield make_row(number, (attributes | cells).items())
    if not number:
        raise InputError(f"it is markup, and no element in it holds one <Question> of plain text. {unreadable}")
