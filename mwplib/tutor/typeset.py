"""Formulas and questions as a student should see them."""

import html
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise
from xml.etree import ElementTree

from mwplib.expression import OPERATORS, Expression, format_number
from mwplib.expression.printing import needs_brackets
from mwplib.expression.syntax import Syntax
from mwplib.generators.families.formulas import bracketed
from mwplib.text.latex import MATHEMATICS

FORMS = {
    **{"+": "{} + {}", "-": "{} − {}", "*": "{} × {}", "/": "{} ÷ {}", "^": "{}^{}", "neg": "−{}"},
    **{"==": "{} = {}", "!=": "{} ≠ {}", "<=": "{} ≤ {}", ">=": "{} ≥ {}", "<": "{} < {}", ">": "{} > {}"},
    **{"sqrt": "√({})", "abs": "|{}|", "floor": "⌊{}⌋", "ceil": "⌈{}⌉", "log": "ln({})", "log2": "log₂({})"},
    **{"max": "max({}, {})", "min": "min({}, {})", "exp": "exp({})", "sign": "sign({})"},
    **{"mod": "mod({}, {})", "gcd": "gcd({}, {})", "lcm": "lcm({}, {})"},
}
ROLLED_UP = {
    **{"norm": "‖{}‖", "relu": "ReLU({})", "len": "count({})"},
    **{"matmul": "({} · {})", "transpose": "({})ᵀ", "cases": "({1} if {0}, else {2})", "select": "({} where {})"},
    "recur": "({0} ← {2} for each input, from {0} = {1})",
}
SUPERSCRIPTS, SUBSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
FRACTION = re.compile(r"\(−?\d+/\d+\)")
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
    for place, part in enumerate(parts):
        after_a_sign = place == 1 and tree.head in ("+", "-") and part.startswith("−")
        if FRACTION.fullmatch(part):
            parts[place] = part[1:-1] if FORMS[tree.head].endswith(")") else part  # it has its brackets already
        elif after_a_sign or needs_brackets(tree, place):
            parts[place] = f"({part})"
    if tree.head in ("max", "min") and tree.operands[0].head == tree.head:
        return f"{parts[0][:-1]}, {parts[1]})"
    if tree.head == "^" and parts[1].isascii() and parts[1].isdecimal():
        return parts[0] + parts[1].translate(SUPERSCRIPTS)
    return FORMS[tree.head].format(*parts)


def pretty_formula(syntax: Syntax, names: Mapping[str, str]) -> str:
    """A family's formula with its vectors and sums rolled up: `θ · x + b`, `‖u − v‖`."""
    texts: dict[str, str] = {}  # what an expression cannot hold becomes a leaf with this text

    def as_tree(part: Syntax, tight: bool = False) -> Expression:
        head, arguments = part.head, part.arguments
        if not isinstance(head, str):
            return Expression(head)
        if head in OPERATORS and len(arguments) == OPERATORS[head].arity:
            return Expression(head, tuple(as_tree(each, head in ("*", "/", "^")) for each in arguments))
        inner = [pretty_formula(argument, names) for argument in arguments]
        if not arguments:
            text = names.get(head, head)
        elif head == "[]":
            compound = arguments[0].head in OPERATORS
            index = inner[1].translate(SUBSCRIPTS) if inner[1].isdecimal() else f"[{inner[1].replace('−1', 'last')}]"
            text = (f"({inner[0]})" if compound else inner[0]) + index
        elif head == "vector":
            text = bracketed(inner, (len(inner),))
        elif head == "dot":
            text = " · ".join(
                f"({text})" if each.arguments else text for each, text in zip(arguments, inner, strict=True)
            )
            text = f"({text})" if tight else text
        else:
            text = ROLLED_UP[head].format(*inner) if head in ROLLED_UP else f"{head}({', '.join(inner)})"
        texts[key := f"#{len(texts)}"] = text
        return Expression(key)

    return pretty(as_tree(syntax), texts)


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
