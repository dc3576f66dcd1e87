"""One number, as a student types it or a spreadsheet saves it."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from mwplib.text.quantities import find_quantities

YES_OR_NO = {"yes": "1", "true": "1", "no": "0", "false": "0"}
_DECIMAL = r"(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[-+]?\d\d?)?"
_FORMS = re.compile(rf"(?:(?P<whole>\d{{1,30}}) (?=\d+/))?(?P<top>{_DECIMAL})(?: ?/ ?(?P<bottom>-?{_DECIMAL}))?")
_UNIT = r"[%$€£₹¥¢]|°[cf]?|\(?[^\W\d][^\d]*(?:(?<=[mtn]\^)[23])?"
_PARTS = re.compile(rf"(?:\w+ ?= ?)?([-+]?) ?[$€£₹¥]? ?([-+]?)([\d.,][\d.,'/ e+-]*?) ?({_UNIT})?")
_GROUPED = r"[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?:{1}\d*)?"


class Reading(NamedTuple):
    """One value that a written number may have."""

    value: Fraction
    precision: Fraction  # the place of its last digit, or 0 for a fraction


def readings(text: str, yes_or_no: bool = False) -> list[Reading]:
    """What `text` may mean: nothing if it is no number, and two things for `1,250` or `15%`. A unit may follow."""
    if re.fullmatch(r"-?[0-9]{1,30}", text):  # most are, and a large file has many
        return [Reading(Fraction(int(text)), Fraction(1))]
    text = " ".join(text.lower().replace("−", "-").replace("–", "-").replace("’", "'").split())
    text = _without_latex(text) if "\\" in text else re.sub(r"^(-?)\((\d+/\d+)\)$", r"\1\2", text)
    text = YES_OR_NO.get(text, text) if yes_or_no else text
    if len(text) > 100:
        return []
    found = find_quantities(text) if re.search(r"[a-z¼-¾⅐-⅞]", text) else ()
    if len(found) == 1 and found[0].start == 0 and not re.fullmatch(r"[-$\d.,/ e+]+", found[0].text):
        return [Reading(found[0].value, Fraction(0))]  # "seven", "1½" or "2 million"
    if not (match := _PARTS.fullmatch(text)):
        return []
    sign, body = -1 if "-" in match[1] + match[2] else 1, match[3].strip()
    spellings = [body.replace(",", ".")]
    if re.fullmatch(_GROUPED.format("[, ']", r"\."), body):
        spellings.insert(0, re.sub("[, ']", "", body))
    elif re.fullmatch(_GROUPED.format("[. ']", ","), body) and not re.fullmatch(_DECIMAL, body):
        spellings = [re.sub("[. ']", "", body).replace(",", ".")]
    scales = [Fraction(sign), Fraction(sign, 100)] if match[4] == "%" else [Fraction(sign)]
    read = filter(None, map(_read, spellings))
    return [Reading(value * scale, precision * abs(scale)) for value, precision in read for scale in scales]


def _without_latex(text: str) -> str:
    text = re.sub(r"\\(?:boxed|text|mathrm)\{((?:[^{}]|\{[^{}]*\})*)\}", r"\1", text)
    text = re.sub(r"\\[dt]?frac\{?(-?\d+)\}?\{?(-?\d+)\}?", r" \1/\2", text)
    text = re.sub(r"\\[()\[\]]|(?<!\\)\$", "", text).replace("\\", "").replace("{,}", ",")
    return " ".join(text.split())


def _read(text: str) -> Reading | None:
    if match := _FORMS.fullmatch(text):
        with suppress(ZeroDivisionError):
            value = int(match["whole"] or 0) + Fraction(match["top"]) / Fraction(match["bottom"] or 1)
            digits, _, power = match["top"].partition("e")
            place = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
            return Reading(value, Fraction(0) if match["bottom"] else place)
    return None
