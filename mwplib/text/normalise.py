"""From a question as people type or paste it to one line in which the quantities can be found."""

import html
import logging
import re
from contextlib import suppress
from functools import cache
from typing import Any

from mwplib.text.number_forms import with_plain_numbers
from mwplib.text.surroundings import without_surroundings

FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # to ASCII
BRACES = r"\{(?:[^{}]|\{[^{}]*\})*\}"
EXPONENT = rf"\\[dt]?frac(?:{BRACES}|\d){{2}}|(?!\{{-?\w+\}}){BRACES}"  # in LaTeX, of more than one term
# Commands that pylatexenc would leave out.
DROPPED = {name: name for name in ("det", "Pr", "dim", "arg", "argmax", "argmin")} | {"gets": "←", "neg": "not"}
REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"[\u00ad\u200b-\u200f\u2060\ufeff]|\x1b\[[\d;]*m", ""),  # invisible characters, and a terminal's colours
        (r"(?<=ty)-\s*\n\s*(?=(?:one|two|three|four|five|six|seven|eight|nine)\b)", "-"),
        (r"(?<=[a-z]{2})-[ \t]*\r?\n\s*(?=[a-z]{2})", ""),  # a word that a PDF broke
        (r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}\b)", ","),  # 12 000, with a space that is made for it
        (r"[\s\x00-\x1f]+", " "),
        (r"[‘’]", "'"),
        (r"[“”]", '"'),
        (r"[–‐‑‒－]|(?<= )—(?=\d)", "-"),
        (r"(?<=\d )x(?=\d+\b(?! ?(?:=|is\b|[-+])))", "x "),  # 12 x9 is a product, and 3 x1 + 2 x2 is not
        (r"\b(Rs\.?|INR|USD|EUR|GBP)(?=\d)", r"\1 "),
        (r"\$(?=\S)([^$]*[^$\s])\$(?!\d)", r"\1"),  # these mark mathematics, and no price
        (r"\$(?! ?-?\.?\d)(?<!\d\$)", ""),
    ]
]


def _fraction(node: Any, l2tobj: Any) -> str:
    """A bar groups what stands above and below it, and a slash does not. pylatexenc passes `l2tobj` by that name."""
    top, bottom = (l2tobj.nodelist_to_text([part]).strip() for part in node.nodeargd.argnlist)
    top = f"({top})" if re.search(r".[-+−/]", top) else top
    return f"{top}/({bottom})" if re.search(r".[-+−/*×·]|^\d+ ?[^\W\d]", bottom) else f"{top}/{bottom}"


def _root(node: Any, l2tobj: Any) -> str:
    """The library would drop the 3 of a cube root."""
    degree, radicand = (l2tobj.nodelist_to_text([part]).strip("[] ") for part in node.nodeargd.argnlist)
    return f"({radicand})^(1/{degree})" if degree else f"√({radicand})"


@cache
def _latex() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    context = get_default_latex_context_db()
    macros = [MacroTextSpec("frac", _fraction), MacroTextSpec("sqrt", _root)]
    macros += [MacroTextSpec(name, text) for name, text in DROPPED.items()]
    context.add_context_category("grouping", macros=macros, prepend=True)
    return LatexNodes2Text(context)


def normalise(text: str) -> str:
    r"""`$\theta_0 = \frac{1}{2}$` becomes `θ_0 = 1/2`."""
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    if re.search(r"\\[a-zA-Z(\[$%|,]|\d\{,\}\d", text):
        text = re.sub(r"(?<=\d)\\,(?=\d{3}\b)", ",", text)
        text = re.sub(r"(?<=[\d.])\\(?:overline|bar|dot)\{?(\d+)\}?", r"(\1)", text)  # a recurring decimal
        text = re.sub(rf"(?<=[\d)])\^({EXPONENT})", r"^(\1)", text)  # the library drops braces
        text = re.sub(r"(?<!\\)%", r"\\%", text)  # people mean per cent, and not a comment
        text = re.sub(r"\\[dt]frac", r"\\frac", re.sub(r"(?<=\d)(?=\\[dt]?frac)", " ", text))
        text = re.sub(r"(\\[a-zA-Z]+) (?=[\w\\-])", r"\1{} ", text)  # LaTeX would swallow the space after \theta
        with suppress(Exception):  # malformed LaTeX stays as it is; the library has no common class for its errors
            text = _latex().latex_to_text(re.sub(r"\\(?:[lr]?Vert|\|)", "||", re.sub(r"(?<!\\)\$", "", text)))
    text = text.translate(FULL_WIDTH)
    for pattern, replacement in REWRITES:
        text = pattern.sub(replacement, text)
    return with_plain_numbers(without_surroundings(text.strip()))


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(filter(str.isprintable, " ".join(text.split())))
