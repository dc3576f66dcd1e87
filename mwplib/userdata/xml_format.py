"""XML in which each problem is an element, and its columns are the elements inside it, as in ASDiv's file."""

from collections.abc import Iterator
from xml.etree import ElementTree

from mwplib.corpora.layouts import xml_records
from mwplib.errors import InputError
from mwplib.userdata.rows import Row, make_row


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
    for number, record in enumerate(xml_records(root), 1):
        yield make_row(number, record)
    if not number:
        raise InputError(f"it is markup, and no element in it holds one <Question> of plain text. {unreadable}")
