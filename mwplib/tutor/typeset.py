"""Formulas and questions as a student should see them."""

import html
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise
from xml.etree import ElementTree

from mwplib.expression import Expression, format_number
from mwplib.expression.printing import needs_brackets
from mwplib.text.latex import MATHEMATICS

FORMS = {
    **{"+": "{} + {}", "-": "{} − {}", "*": "{} × {}", "/": "{} ÷ {}", "^": "{}^{}", "neg": "−{}"},
    **{"==": "{} = {}", "!=": "{} ≠ {}", "<=": "{} ≤ {}", ">=": "{} ≥ {}", "<": "{} < {}", ">": "{} > {}"},
    **{"sqrt": "√({})", "abs": "|{}|", "floor": "⌊{}⌋", "ceil": "⌈{}⌉", "log": "ln({})", "log2": "log₂({})"},
    **{"max": "max({}, {})", "min": "min({}, {})", "exp": "exp({})", "sign": "sign({})"},
    **{"gcd": "gcd({}, {})", "lcm": "lcm({}, {})"},
}
SUPERSCRIPTS, SUBSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # XML cannot hold these
LAYOUT = re.compile(r"display|mathvariant|stretchy|fence|form|accent|width|linethickness|column\w+|row\w+|[lr]space")


def pretty(tree: Expression, names: Mapping[str, str]) -> str:
    """`θ₁ × x₁ + b²`. It is plain text, so it reads the same in a terminal, a page and a course's platform."""
    if isinstance(tree.head, str) and not tree.operands:
        return names[tree.head]
    if not isinstance(tree.head, str):
        text = format_number(tree.head).replace("-", "−")
        return f"({text})" if "/" in text else text
    parts = [pretty(operand, names) for operand in tree.operands]
    parts = [f"({part})" if needs_brackets(tree, place) else part for place, part in enumerate(parts)]
    if tree.head in ("max", "min") and tree.operands[0].head == tree.head:
        return f"{parts[0][:-1]}, {parts[1]})"
    if tree.head == "^" and parts[1].isascii() and parts[1].isdecimal():
        return parts[0] + parts[1].translate(SUPERSCRIPTS)
    return FORMS[tree.head].format(*parts)


def escaped(text: str) -> str:
    """Plain text as HTML."""
    return html.escape(CONTROL.sub("", text), quote=False).replace("\n", "<br>")


def for_mathjax(latex: str) -> str:
    """LaTeX as Moodle and Canvas take it."""
    return rf"\({escaped(' '.join(latex.split()))}\)"


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str:
    """Browsers draw it with no script and no font to fetch. LaTeX that cannot be read is shown as it is."""
    from latex2mathml.converter import convert_to_element

    try:
        root = convert_to_element(CONTROL.sub("", latex))
    except Exception:  # the library has no common class for its errors
        return f"<code>{escaped(latex)}</code>"
    for element in root.iter():  # the library's own serialiser would let \text{<script>} and \href through
        element.text = element.text and html.unescape(element.text)
        element.attrib = {name: value for name, value in element.attrib.items() if LAYOUT.fullmatch(name)}
        for before, sign in pairwise(
            [ElementTree.Element("mo"), *element]
        ):  # it also spaces the sign of [-3, -1] as a subtraction
            opens = before.tag == "mo" and html.unescape(before.text or "(") not in ")]|‖}"
            if opens and sign.tag == "mo" and sign.text in ("&#x02212;", "&#x0002B;"):
                sign.set("form", "prefix")
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)


def as_html(text: str, draw: Callable[[str], str] = mathml) -> str:
    """Text stays text, and what stands between dollar signs goes to `draw`."""
    if "$" not in text and "\\" not in text:
        return escaped(text)
    pieces, position = [], 0
    for match in MATHEMATICS.finditer(text):
        pieces += [escaped(text[position : match.start()].replace(r"\$", "$")), draw(match[match.lastindex or 0])]
        position = match.end()
    return "".join(pieces) + escaped(text[position:].replace(r"\$", "$"))
