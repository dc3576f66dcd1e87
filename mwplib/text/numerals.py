"""One number, as a student types it or a spreadsheet saves it.

The quiz page has a twin of `read` in JavaScript. It takes its patterns from `GRAMMAR`, so they keep to what both
languages understand.
"""

import math
import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from mwplib.text.normalise import normalise
from mwplib.text.quantities import find_quantities

MAX_LENGTH = 100
YES_OR_NO = {"yes": "1", "true": "1", "no": "0", "false": "0"}
SCALE_WORDS = {"dozen": 12, "hundred": 100, "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALE_WORDS["trillion"] = 10**12
_UNIT = r"[%$€£₹¥¢]|°[cf]?|\^[23]|(?![²³])[^\W\d].*"
_SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_DECIMAL = r"(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:e[-+]?[0-9][0-9]?)?"
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_TERM = rf"-?(?:{_DECIMAL})?π?(?:[√㏑]{_DECIMAL})?"
_BODY = r"[0-9.,π√㏑](?:[0-9.,'/ π√㏑]|e[-+]?(?=[0-9])|(?<=/)-)*"
_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

# In this order. What is left has one sign for each function, and no brackets.
REWRITES = [
    ("[−–]", "-"),
    ("’", "'"),
    *((sign, " " + unicodedata.normalize("NFKC", sign).replace("⁄", "/")) for sign in _VULGAR),
    (rf"\\(?:boxed|text|mathrm){_BRACED}", r"\1"),
    (r"^\$+(.*[^\\$])\$+$", r"\1"),
    (r"\\[()\[\]!]|\\left|\\right", ""),
    (r"\\approx", "≈"),
    (r"\\[, ]", " "),
    (r"\{,\}", ","),
    (r" ?(?:\\times|\\cdot|[×·*x]) ?10 ?\^ ?[({]?(-?[0-9]+)[)}]?", r"e\1"),
    (r"\\?(?<![a-z])pi\b", "π"),
    (r"\\?sqrt", "√"),
    (r"\\?(?<![a-z])ln(?![a-z])", "㏑"),
    (rf"√ ?[({{]({_DECIMAL}) ?/ ?({_DECIMAL})[)}}]", r"√\1/√\2"),
    (rf"([√㏑]) ?[({{]({_DECIMAL})[)}}]", r"\1\2"),
    (r"([0-9π]) ?(?:\\times|\\cdot|[×·*])? ?([π√㏑])", r"\1\2"),
    (r"\\[dt]?frac(?:([0-9])|\{([^{}]*)\})(?:([0-9])|\{([^{}]*)\})", r" \1\2/\3\4"),
    (r"\\([%$])", r"\1"),
    (r"^(-?)\(([0-9]+/[0-9]+)\)$", r"\1\2"),
    (r"^(?:[^=≈]{0,20}[=≈]|~|about|approx(?:imately|\.)?) ?", ""),
    (r" ?per ?cent\b", "%"),
    *((rf"^{word}\b", str(value)) for value, word in enumerate(_SMALL)),
]
GRAMMAR = {
    "rewrites": REWRITES,
    "scales": SCALE_WORDS,
    # A sign, a currency, a sign, the number, and the words after it.
    "parts": rf"([-+]?) ?([$€£₹¥]?) ?([-+]?)({_BODY})([^0-9]*|[^0-9]*[a-z]\^[23])",
    "commas": r"[1-9][0-9]{0,2}(?:[, '][0-9]{3})+(?:\.[0-9]*)?",  # between thousands
    "points": r"[1-9][0-9]{0,2}(?:[. '][0-9]{3})+(?:,[0-9]*)?",
    "decimal": _DECIMAL,
    "fraction": rf"(?:([0-9]{{1,30}}) (?=[0-9]+/))?({_TERM})(?: ?/ ?({_TERM}))?",
    "term": rf"(-?)({_DECIMAL})?(π?)(?:([√㏑])({_DECIMAL}))?",
    "words": r"\^[23]|[^\s().,/-]+",
    "yes_or_no": YES_OR_NO,
}
_REWRITES = [(re.compile(pattern), replacement) for pattern, replacement in REWRITES]
_PATTERNS = {name: re.compile(pattern) for name, pattern in GRAMMAR.items() if isinstance(pattern, str)}


class Reading(NamedTuple):
    """One value that a written number may have."""

    value: Fraction
    precision: Fraction  # the place of its last digit, or 0 for a fraction or a root


class Numeral(NamedTuple):
    """A written number: what it may mean, and the currency signs and words beside it, such as `$`, `%` or `apples`."""

    readings: list[Reading]
    words: list[str]


def _term(text: str) -> Fraction:
    """The value of `4`, `4π` or `2√3`."""
    match = _PATTERNS["term"].fullmatch(text)
    if not match or not any(match.groups()[1:]):
        raise ValueError(text)
    sign, factor, pi, function, argument = match.groups()
    value = Fraction(sign + (factor or "1")) * Fraction(math.pi if pi else 1)
    return value * Fraction({"√": math.sqrt, "㏑": math.log}[function](float(argument))) if function else value


def _reading(text: str, scale: int) -> Reading | None:
    if match := _PATTERNS["fraction"].fullmatch(text):
        whole, top, bottom = match.groups()
        with suppress(ValueError, ZeroDivisionError):
            value = int(whole or 0) + _term(top) / _term("1" if bottom is None else bottom)
            if not _PATTERNS["decimal"].fullmatch(text):
                return Reading(value * scale, Fraction(0))
            digits, _, power = text.partition("e")
            place = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
            return Reading(value * scale, place * abs(scale))
    return None


def read(text: str, yes_or_no: bool = False) -> Numeral:
    """A number has no reading if `text` is none, and two for `1,250`. A scale such as `million` is multiplied in."""
    text = " ".join(text.lower().split()) if len(text) <= MAX_LENGTH else ""
    text = YES_OR_NO.get(text, text) if yes_or_no else text
    if not _PATTERNS["decimal"].fullmatch(text):
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    if not (match := _PATTERNS["parts"].fullmatch(" ".join(text.split()))):
        return Numeral([], [])
    sign, currency, second_sign, body, rest = match.groups()
    scale, words = -1 if "-" in sign + second_sign else 1, _PATTERNS["words"].findall(rest)
    while words and words[0] in SCALE_WORDS:
        scale *= SCALE_WORDS[words.pop(0)]
    body = body.strip()
    spellings = [body.replace(",", ".")]
    if _PATTERNS["commas"].fullmatch(body):
        spellings.insert(0, re.sub("[, ']", "", body))
    elif _PATTERNS["points"].fullmatch(body) and not _PATTERNS["decimal"].fullmatch(body):
        spellings = [re.sub("[. ']", "", body).replace(",", ".")]
    found = [_reading(spelling, scale) for spelling in spellings]
    return Numeral([each for each in found if each], [*currency, *words])


def readings(text: str, yes_or_no: bool = False, percent: bool = True) -> list[Reading]:
    """What a key or a prediction may mean, whatever its unit. `15%` is 0.15 and, if `percent`, also 15."""
    if re.fullmatch(r"-?[0-9]{1,30}", text):  # most are, and a large file has many
        return [Reading(Fraction(int(text)), Fraction(1))]
    if re.match(r"[a-zA-Z]", text := text.strip()) and len(text) <= MAX_LENGTH:
        found = find_quantities(f"{normalise(text)} of")  # or three quarters would be coins
        if len(found) == 1 and found[0].start == 0 and not re.search("%|per ?cent", text):
            return [Reading(found[0].value, Fraction(0))]  # "twenty-seven" or "three quarters"
    numeral = read(text, yes_or_no)
    if not all(re.fullmatch(_UNIT, word) for word in numeral.words[:2]) or re.search(r"[0-9][abnxyz]\b", text):
        return []  # "3 + x", "5²" or "2x"
    if "%" not in numeral.words:
        return numeral.readings
    scales = [Fraction(1)] * percent + [Fraction(1, 100)]
    return [Reading(value * scale, place * scale) for value, place in numeral.readings for scale in scales]
