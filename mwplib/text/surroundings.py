"""What surrounds a question on a worksheet: its number, its marks, its options, and how to round the answer."""

import re

_NUMBERING = r"\d{1,3}(?:\.\d{1,2})* ?(?:[a-z]\b|\([a-z]\))?"  # 3, 3b, 3(b) or 2.4
_LABELS = [
    rf"(?i:q|qn|question|problem|exercise|example|ex|task|no)\.? ?#? ?{_NUMBERING}(?: of \d+)?"
    r"(?: ?[.:)](?!\d)| -(?= )|(?= [A-Z\d(\[]))",
    r"#\d{1,3}[.:)]?(?= )",
    r"(?:\d{1,3}[a-z]?[.)]|\(\d{1,3}\)|\[\d{1,3}\])(?:(?= (?![-+*/×÷^=x] |\([-\d]))|(?=[A-Z][a-z]))",  # but not (3) + 4
    r"\d{1,3}(?:\.\d{1,2})+[.)](?= )",  # 2.4)
    r"\d{1,3}(?::| -)(?= [A-Z][a-z])",
    r"\d{0,3} ?\(?[a-h]\)(?= )",  # 3(b)
    r"[•*](?= )|-(?= [A-Z])",  # a bullet
]
LABEL = re.compile(rf"(?:{'|'.join(_LABELS)}) ?")

_COUNTED_MARKS = (
    r"(?:total:? )?(?:(?:\d{1,2}(?:\.5)?|½) ?(?P<unit>marks?|pts?|points?)\.?|(?:marks?|points?|total):? \d{1,2})"
)
_MARKS_IN_BRACKETS = rf"[(\[]{_COUNTED_MARKS}[)\]]"
MARKS_FIRST = re.compile(rf"{_MARKS_IN_BRACKETS}:? ", re.IGNORECASE)

OPTION_LABELS = {"ABCDE": r"(?:[)\]] ?|[.:] )", "abcde": r"(?:\) ?|\. )", "12345": r"\) "}  # and what closes each
MAX_OPTION = 60  # characters. Anything longer is a further part of the question

_ANSWER = r"(?:(?:your|the) (?:final )?(?:answers?|results?)|it|answers?)"
_DIGITS = r"decimal(?: places?| points?)?s?|places?|d\.?p\b\.?|s\.?f\b\.?|sig[a-z. ]{0,18}"
_PLACES = rf"(?:\d|one|two|three|four|five|six) ?(?:{_DIGITS})"
_NEAREST = r"the nearest (?:tenth|hundredth|thousandth|cent|penny|whole(?: number)?|integer|0\.0*1)"
_ROUNDING = (
    rf"(?:(?:please )?(?:round(?:ed|ing)?(?: off)?|give|giving|write|express|state) )?(?:{_ANSWER} )?(?:off )?"
    rf"(?:rounded |correct |accurate )?(?:to|with) (?:{_PLACES}|{_NEAREST})"
    r"(?:,? (?:if|where|when) (?:necessary|needed))?"
)
_ADVICE = (
    r"show (?:all )?(?:of )?your work(?:ing)?s?|explain your (?:answer|reasoning)|(?:answer|ans) ?[:=][ _.]*"
    r"|(?:show|explain|solve)(?: it)?(?: in| using)? (?:\d|two|three) (?:different )?(?:ways|methods|steps|sentences)"
)

# Each of these is removed where it ends the text.
ENDINGS = [
    re.compile(rf"(?:{pattern})$", re.IGNORECASE)
    for pattern in [
        rf"(?<=[?.=_)]) ?{_MARKS_IN_BRACKETS}\.?",
        rf"(?<=\?) {_COUNTED_MARKS}",
        r"(?<=[?._]) ?(?:\[\d{1,2}\]|\(\d{1,2}\)|/\d{1,2})",
        rf"(?:(?<=[?.!:]) | ?[(\[])(?:{_ROUNDING}|{_ADVICE})\.?[)\]]?\.?",
        rf",? (?:and )?{_ROUNDING}(?=[?.]?$)(?P<stop>[?.]?)",
    ]
]
ROUNDING_FIRST = re.compile(rf"(?:^|(?<=[.?] )){_ROUNDING}[.,:] (?=\S)", re.IGNORECASE)
MARKS_LAST = re.compile(rf" {_MARKS_IN_BRACKETS}$", re.IGNORECASE)


def _without_options(text: str) -> str:
    """Options follow the end of the question. They are labelled in order, are short, and ask nothing themselves."""
    for labels, closing in OPTION_LABELS.items():
        opening = rf"(?<=[?.:=_\])]) (?:(?i:options|choices|choose one|select one):? )?[(\[]?{labels[0]}{closing}"
        for start in re.finditer(opening, text):
            question, rest = text[: start.start()], text[start.end() :]
            pieces = re.split(rf"[,;]? [(\[]?([{labels[1:]}]){closing}", rest)
            options, later_labels = pieces[::2], "".join(pieces[1::2])
            in_order = later_labels and labels[1:].startswith(later_labels)
            asks = re.search(r"(?i)\?|\b(?:how|what|find|calculate|compute|work out)\b", rest)
            if in_order and max(map(len, options)) <= MAX_OPTION and not asks:
                return question
    return text


def _without_last_marks(text: str) -> str:
    """With no full stop before them, `(5 points)` belong to a story that speaks of points."""
    found = MARKS_LAST.search(text)
    if found and (found["unit"] or "marks").lower().removesuffix("s") not in text[: found.start()].lower():
        return text[: found.start()]
    return text


def without_surroundings(text: str) -> str:
    """The question alone. `text` is one line, with single spaces.

    >>> without_surroundings("3. What is 12 / 5? Round to 1 decimal place. A) 2.4 B) 7 [2 marks]")
    'What is 12 / 5?'
    """
    for pattern in MARKS_FIRST, LABEL, LABEL, MARKS_FIRST:  # a label may have two parts: Question 3. (b)
        if found := pattern.match(text):
            text = text[found.end() :]
    if text.endswith("?") and not re.search(r"place|decimal|nearest|sig|d\.?p|s\.?f", text.lower()):
        return text  # as most do, and a large file has many
    text = ROUNDING_FIRST.sub("", text)
    before = None
    while text != before:  # they come in any order
        before = text
        text = _without_last_marks(_without_options(text))
        for ending in ENDINGS:
            text = ending.sub(lambda found: found.groupdict().get("stop", ""), text).rstrip()
    return text
