"""The parts of a question that change the value of a number, and that nothing here understands.

A model sees only the quantities. So it would answer `5‰ of 3:45` as surely as `5 of 3 and 45`, and must not be asked.
What may touch a number is listed here, and anything else is unread.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from mwplib.expression import Expression
from mwplib.text.number_forms import CURRENCY, DECIMAL, PLURAL, SCALES, START, SUPERSCRIPTS, UNIT
from mwplib.text.quantities import NUMBER_WORD, Quantity, find_quantities

MAY_OPEN = "([{<⟨|‖\"'$€£₹¥#@~≈=≠≤≥>+-−*/×÷·⋅^_:;,.?!…—→←\\&¢±"
MAY_CLOSE = ")]}>⟩|‖\"'″′$€£₹¥¢%°=≠≤≥<+-−*/×÷·⋅^_:;,.?!…—→([{\\&∑‖"
SUFFIX = re.compile(
    rf"""(?i:{UNIT}|mph|kph|kmh|mpg|rpm|[kmgt]b|[km]?wh?|k?cal|k?j|[kmg]?hz|px|pts?|pcs?|ea|[ap]m|ms|in|yrs?|yo|mi|gal|qt|kgs|kms|pr)
    | [a-jln-zAC-JNPRV-Z]  # a variable, or a unit such as the p of 50p. k, m, B and T may be scales
    | [α-ορ-ωϕϑϵΣ]\w*   # any Greek variable but π
    | (?i:[a-z]{{4,}}|and|the|for|per|of|to|by|or|is|if)  # a word that lacks its space
    """,
    re.VERBOSE,
)
SCALE_WORD = re.compile(
    rf"(?i:[a-z]*illions?|(?:{'|'.join(SCALES)})s?|hundreds|thousands|myriads?|googols?|grand(?! (?:total|prize|piano))"
    r"|mil|mill|bil|tril+|thou|doz|cr|factorial|pi|per ?mille|ppm"
    r"|basis points?|recurring|repeating|and a bit)\b|[kKMB]\b(?! ?[-=+&])"
)
COUNTING_WORDS = {
    r"gross\b(?! (?:pay|profit|income|salary))": 144,
    r"score(?= of [a-z]| and| years| sheep| men)": 20,
    r"baker'?s dozen": 13,
    r"tens\b": 10,
}

LONG_NUMBER_WORDS = [
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
    *("thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred", "thousand", "million", "billion"),
]
# Words that are spelt much like those: ordinals, plurals, and a few others.
NO_NUMBER = re.compile(
    rf"\w+ths?|(?:{'|'.join(LONG_NUMBER_WORDS)})s?|thirsty|weighty|shifty|frosty|eights?|bullion|[tz]r?illion"
)

# Whole patterns, which hold numbers that would each be read alone.
PATTERNS = [
    re.compile(pattern)
    for pattern in [
        r"\d+(?::\d+)+|\d+ : \d+",  # a clock time or a ratio
        rf"{START}\d+(?:[./-]\d+){{2,}}(?<=\d\d\d\d)|{START}\d{{4}}-\d\d-\d\d",  # a date
        r"\d+(?:\.\d+){2,}",
        rf"{START}(?<![-+*/=(] )\d+-\d+(?= {PLURAL}| ?{UNIT}\b)",  # a range
        rf"{START}(?<!from )(?<![Aa]dd )(?<!dds )(?<!dded )\d+ to \d+(?= {UNIT}\b)",
        r"\d+ \. \d+(?= [a-z]+ [a-z])(?! [a-z]+s\b)|\d+(?: \d+)* 0\d\d\b|\d+</?su[pb]>",
        rf"(?i:\b(?:twen|thir|for|fif|six|seven|eigh|nine)ty \d\b|\b{NUMBER_WORD} over {NUMBER_WORD})",
        rf"(?i:(?<!\ba )(?<!\bone )(?<!\ban ){CURRENCY}{DECIMAL} (?:bill(?= ?[.,])|mm\b))",  # but a $5 bill is one
        r"\d+'\d+\"?|\d+_\d+|\d{31,}|\b0[xb][\dA-F]{2,}",
        r"\d*\.\d*(?:\(\d+\)|\d(?:\.\.\.|…))",  # a recurring decimal
        r"\d+!(?=[!?]| ?[-+*/×÷)]| (?!how|what|now|then|so|and|but|i\b)[a-z])",  # a factorial
        r"(?<=[a-z]{2} )[<>≤≥]\d+|\d+\+(?= [a-z]{2})",  # a bound
        r"(?:[√∛∜∓]|±(?!1\b)) ?\(?\d[\d.]*|(?i:\b(?:square|cube) root of \d+)",
        rf"{DECIMAL} ?[x×*·] ?10 ?[{SUPERSCRIPTS}^]\S*",
        r"(?i:\bround(?:ed)?\b[^.?]{0,30}\bnearest (?:ten|hundred|thousand|million|10+)\b)",
        rf"{START}(?<![(\[])(?<!\d )\d{{1,3}}(?: \d{{3}})+(?= ?{UNIT} {PLURAL})",  # 2 500 ml bottles
    ]
]


def _comma_runs(text: str, quantities: Sequence[Quantity]) -> Iterator[tuple[int, int]]:
    """`3,5` is a decimal or a pair. It is plainly a list only in brackets, or with three short entries or more."""
    spans = {(quantity.start, quantity.end) for quantity in quantities}
    for run in re.finditer(r"[\d.]*\d(?:,\d+(?:\.\d+)?)+", text):
        whole = any(start <= run.start() and run.end() <= end for start, end in spans)
        bracketed = re.search(r"[(\[{<⟨][^)\]}>⟩a-z]*$", text[: run.start()])
        plain_list = run[0].count(",") > 1 and not re.search(r",\d{3}", run[0])
        if not (whole or bracketed or plain_list):
            yield run.span()


def _touching(text: str, quantities: Sequence[Quantity]) -> Iterator[tuple[int, int]]:
    for quantity, following in zip(quantities, [*quantities[1:], None], strict=True):
        before, after = text[: quantity.start], text[quantity.end :]
        if before[-1:].strip() and before[-1] not in MAY_OPEN + ")]}x":
            yield quantity.start - 1, quantity.end
        if scale := SCALE_WORD.match(after, int(after[:1] in " -")):
            yield quantity.start, quantity.end + scale.end()
        elif letters := re.match(r"[^\W\d_¹²³⁰-ₜᵢ-ᵥⱼ]+", after):
            millions = letters[0] == "m" and re.match(rf"m {PLURAL}", after)
            on_money = re.search(f"{CURRENCY}$", before) and letters[0] in ("mm", "MM", "L", "l")
            if millions or on_money or not SUFFIX.fullmatch(letters[0]):
                yield quantity.start, quantity.end + letters.end()
        elif after[:1].strip() and after[0] not in MAY_CLOSE:
            yield quantity.start, quantity.end + 1
        if following and re.fullmatch(r"(?i).*(?:thousand|illion) ", text[quantity.start : following.start]):
            yield quantity.start, following.end  # 1 million 200 thousand


def _other_numerals(text: str, quantities: Sequence[Quantity]) -> Iterator[tuple[int, int]]:
    """Such as ⑤, Ⅻ and 万. A raised or lowered digit on a letter or a bracket is an index or a power."""
    for index, character in enumerate(text):
        foreign = character.isnumeric() and not re.match("[0-9¹²³⁰-₉]", character)
        if foreign and not any(quantity.start <= index < quantity.end for quantity in quantities):
            yield index, index + 1


def _lost_words(text: str, quantities: Sequence[Quantity]) -> Iterator[tuple[int, int]]:
    """A misspelt number, such as `fourty` or `milion`, and the `point` of a decimal that was read without it."""
    for word in re.finditer(rf"(?i)[a-z]{{5,}}(?<!point)|\bpoint(?= {NUMBER_WORD})", text):
        if not any(quantity.start <= word.start() < quantity.end for quantity in quantities):
            is_point = word[0] == "point" and not re.search(
                r"(?i)\b(?:an?|the|that|this|one|some|\d+) $", text[: word.start()]
            )
            if is_point or _is_misspelt_number(word[0].lower()):
                yield word.span()


@lru_cache(maxsize=10_000)
def _is_misspelt_number(word: str) -> bool:
    return not NO_NUMBER.fullmatch(word) and bool(get_close_matches(word, LONG_NUMBER_WORDS, 1, cutoff=0.85))


def unread(text: str, quantities: Sequence[Quantity]) -> str:
    """The first part of `text` that its `quantities` do not account for, or the empty string.

    >>> from mwplib.text import find_quantities
    >>> text = "Mix them 3:5, and add 2 kg."
    >>> unread(text, find_quantities(text))
    '3:5'
    """
    spans = [found.span() for pattern in PATTERNS if (found := pattern.search(text))]
    if quantities:
        spans += [*_comma_runs(text, quantities), *_touching(text, quantities), *_lost_words(text, quantities)]
    spans += _other_numerals(text, quantities)
    start, end = min(spans, key=lambda span: (span[0], -span[1]), default=(0, 0))
    return text[start:end]


def unused_mathematics(text: str, tree: Expression) -> str:
    """In a story, a calculation that a model may regroup, or a word for a number that `tree` lacks; or nothing."""
    number, operator = rf"\(*{DECIMAL}\)*", r" ?[-+*/×÷x] ?"
    for written in re.finditer(rf"{START}{number}(?:(?:{operator}{number}){{2,}}| ?\^ ?\S+)", text):
        if len(find_quantities(written[0])) > 2 or "^" in written[0]:
            return written[0]
    if algebra := re.search(r"(?<![\w.])(?:\d+[xyz]|[xyz] ?[-+] ?\d+)(?: ?[-+] ?\d+)? ?[=<>≠≤≥] ?\S*\d", text):
        return algebra[0]
    if power := re.search(r"(?i)\bsqrt\b|\d+ ?\*\* ?\d+|\bto the power\b|\ball (?:squared|cubed)", text):
        return power[0]
    constants = {node.head for node in tree.walk()}
    for word, value in COUNTING_WORDS.items():
        if (found := re.search(rf"(?i)(?:\d+|\b{NUMBER_WORD}|\ba) {word}", text)) and value not in constants:
            return found[0]
    return ""
