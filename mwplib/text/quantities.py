"""Find the numbers in a text, replace them with the tags <n1>, <n2>, …, and put them back."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from text_to_num import text2num


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number in a text. Expressions refer to it by `name`; `text` is how it was written, from `start` to `end`."""

    name: str
    value: Fraction
    text: str
    start: int
    end: int


_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {
    "half": 2,
    "halve": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "seventh": 7,
    "eighth": 8,
    "ninth": 9,
    "tenth": 10,
    "twelfth": 12,
    "hundredth": 100,
}
_MULTIPLES = {"half": Fraction(1, 2), "twice": Fraction(2), "thrice": Fraction(3)}
_SCALE = "|".join(_SCALES)
_PART = "|".join(_PARTS)
_FIGURES = _SMALL.split("|")[:10]
NUMBER_WORD = rf"(?:{_SMALL}|hundred|thousand|million|billion)\b"

# A hyphen is a sign only where nothing stands before it to subtract from: "[1 -2]", but not "5-3" or "t-1".
_SIGN = r"(?P<sign>(?<![\w)\]}%-])[-−](?P<currency>[$€£])?|(?<!true\s)(?<!false\s)\bnegative\s+)?"
_DIGITS = r"""
    (?:(?<![\w.])|(?<=[a-z]{2}\.)(?=\d)|(?<=\dx)|(?<=\d\)x))  # not x1, s_0 or 1.2.3's tail; but "left.5", 5x5, (1+2)x5
    (?: (?:(?P<whole>\d{1,30})\ )?(?P<top>\d{1,30})/(?P<bottom>0*[1-9]\d{0,29})(?![\d/]|\.\d)
      | (?:(?P<units>\d{1,30})\ ?)?(?P<vulgar>[¼-¾⅐-⅞])
      | (?P<decimal>(?:(?:[1-9]\d{0,2}(?:,\d{3}){1,9}(?!\d)|\d{1,30})(?:\.\d{1,30})?|\.\d{1,30})(?:e[-+]?\d\d?)?)
    )(?!\d|(?:st|nd|rd|th)\b)
"""
_WORDS = rf"""
    \b(?: (?P<halves>half\s+(?:a\s+)?)?(?:a\s+)?(?P<bare>{_SCALE})\b(?!\s+(?:and\s+)?{NUMBER_WORD})
        | (?P<words>(?:a\s+(?=hundred|thousand|million))?
                    {NUMBER_WORD}(?:(?:[\s-]|(?<=[dn])\sand\s){NUMBER_WORD}){{0,20}})
          (?: \spoint(?P<places>(?:\s(?:{"|".join(_FIGURES)})\b){{1,9}})
            | (?:-|\s(?!quarters?\b(?!\s+of\b)))  # "three quarters" are usually coins
              (?P<part>{_PART})(?:s\b|\b(?![\s-](?:grade|year|class|floor|place)))  # and not "two fifth graders"
          )?
        | (?:a\s+)?(?P<multiple>{"|".join(_MULTIPLES)})\b
        | a\s+(?P<unit_part>{_PART})(?=\s+of\b)
    )
"""
_TAIL = rf"""
    (?:\s+and\s+(?P<and_top>a|three(?=[\s-]quarters\s+of\b|-quarters))[\s-]+(?P<and_part>half|third|quarter)s?\b)?
    (?P<scales>(?:\s+(?:{_SCALE})\b){{1,2}})?
"""
# An index is no quantity: the numbers in s_{t-1}, x_{10}, h_(t-1) and "twenty-first" are matched, and then passed over.
_INDEX = r"""(?P<index>
    _\{[^{}]{0,20}\}|_\([^()]{0,20}\)|_t[-+−]1\b
    | \b(?:twen|thir|for|fif|six|seven|eigh|nine)ty-(?:first|third|fourth|fifth|sixth|seventh|eighth|ninth)\b
)"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_WITHOUT_WORDS = re.compile(rf"{_INDEX}|{_SIGN}{_DIGITS}", _FLAGS)
_WITH_WORDS = re.compile(
    rf"(?=[-−.\d_¼-¾⅐-⅞]|\b[abefhmnostzd])(?:{_INDEX}|{_SIGN}(?:{_DIGITS}|{_WORDS}){_TAIL})", _FLAGS
)


def find_quantities(text: str, number_words: bool = True) -> tuple[Quantity, ...]:
    """The numbers of `text` in order, named n1, n2, …. Equal numbers are separate quantities.

    Units stay in the text, where a model can read them: `$3.50` is 3.5, and `15%` is 15.
    """
    found = _find(text, _WITH_WORDS if number_words else _WITHOUT_WORDS)
    return tuple(
        Quantity(f"n{i}", value, text[start:end], start, end) for i, (value, start, end) in enumerate(found, 1)
    )


def _find(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[Fraction, int, int]]:
    position = 0
    while match := pattern.search(text, position):
        while match and not match["index"]:
            try:
                yield _value(match.groupdict()), match.start(), match.end()
                break
            except ValueError:  # "two three" and "five and six" are two numbers each: read less
                position = match.end()
                match = pattern.match(text, match.start(), match.start() + len(re.sub(r"\W*\w+$", "", match[0])))
        if match:
            position = match.end()


def _value(parts: dict[str, str]) -> Fraction:
    if decimal := parts["decimal"]:
        value = Fraction(int(decimal)) if decimal.isdecimal() else Fraction(decimal.replace(",", ""))
    elif parts["top"]:
        value = int(parts["whole"] or 0) + Fraction(int(parts["top"]), int(parts["bottom"]))
    elif parts["vulgar"]:
        value = int(parts["units"] or 0) + Fraction(unicodedata.numeric(parts["vulgar"])).limit_denominator(10)
    elif parts["bare"]:
        value = Fraction(_SCALES[parts["bare"].casefold()], 2 if parts["halves"] else 1)
    elif parts["words"]:
        words = re.sub(r"^a\s", "one ", " ".join(parts["words"].casefold().split()))
        if re.search(r"(?<!hundred)(?<!thousand)(?<!illion) and ", words):
            raise ValueError(words)
        value = Fraction(text2num(words, "en"), _PARTS[parts["part"].casefold()] if parts["part"] else 1)
        for place, figure in enumerate((parts["places"] or "").casefold().split(), 1):
            value += Fraction(_FIGURES.index(figure), 10**place)
    elif parts["multiple"]:
        value = _MULTIPLES[parts["multiple"].casefold()]
    else:
        value = Fraction(1, _PARTS[parts["unit_part"].casefold()])
    if parts.get("and_part"):
        share = Fraction(1 if parts["and_top"] in "aA" else 3, _PARTS[parts["and_part"].casefold()])
        value += share * (value if parts["bare"] else 1)  # a dozen and a half are 18
    for scale in (parts.get("scales") or "").casefold().split():
        value *= _SCALES[scale]
    return -value if parts["sign"] else value


def tag(text: str, quantities: Sequence[Quantity]) -> str:
    """`text` with each quantity replaced by its tag."""
    pieces, position = [], 0
    for quantity in quantities:
        pieces += [text[position : quantity.start], f"<{quantity.name}>"]
        position = quantity.end
    return "".join(pieces) + text[position:]


def untag(tagged: str, quantities: Sequence[Quantity]) -> str:
    """The inverse of `tag`."""
    written = {f"<{quantity.name}>": quantity.text for quantity in quantities}
    return re.sub(r"<n\d+>", lambda match: written.get(match[0], match[0]), tagged)
