"""The many ways to write a number, rewritten into those that `find_quantities` reads: `12 500`, `$5k`, `3,5`, `√16`.

A form is rewritten only where it has one meaning. Any other stays as it is, and `unread` then names it.
The study's corpora do not pass through here, so a rule added here cannot change their tags.
"""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from text_to_num import text2num

from mwplib.expression import ExpressionError, format_number, parse
from mwplib.text.quantities import NUMBER_WORD, find_quantities

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
FROM_SUPERSCRIPTS = str.maketrans(SUPERSCRIPTS, "0123456789-")
CURRENCY = "[$€£₹¥]"
UNIT = (
    r"(?:[kmcd]?[gml]|(?:kilo|centi|milli)?(?:gram|lit(?:re|er)|met(?:re|er))s?|kilos?|tonnes?|tons?|lbs?|pounds?|oz"
    r"|ounces?|miles?|yards?|yds?|ft|foot|feet|inch(?:es)?|hours?|hrs?|minutes?|mins?|seconds?|secs?|days?|weeks?"
    r"|months?|years?|euros?|dollars?|cents?|rupees?|degrees?)"
)
# A plural, which a number before it counts. Some other words end in s too.
PLURAL = (
    r"(?!(?:is|was|has|as|does|plus|minus|less|times|equals|this|his|its|gives|makes)\b)(?:[a-z]+s|people|children)\b"
)
START = r"(?<![\w.,])"  # of a number that is no index, and no tail of another
DECIMAL = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?"
OPERATOR_WORD = r"(?:plus|minus|times|divided|multiplied|over|x|take|equals?)\b"

SCALES = {
    **{"lakh": 10**5, "lac": 10**5, "crore": 10**7, "milliard": 10**9},
    **{"trillion": 10**12, "quadrillion": 10**15, "quintillion": 10**18},
    **{"mn": 10**6, "mln": 10**6, "bn": 10**9, "bln": 10**9, "trn": 10**12, "mio": 10**6},
}
# These have other uses too: tn also counts true negatives.
SCALE_LETTERS = {"k": 10**3, "grand": 10**3, "m": 10**6, "mil": 10**6, "b": 10**9, "t": 10**12, "tn": 10**12}
ORDINALS = {
    "first": "one",
    "second": "two",
    "third": "three",
    "fifth": "five",
    "eighth": "eight",
    "ninth": "nine",
    "twelfth": "twelve",
}
_NOT_OF_COINS = (  # after "quarters", these show a fraction
    r"as (?:many|much|(?!well)[a-z]+ as)|full|empty|done|finished|complete"
    r"|(?:the|that|its|his|her) (?:size|price|length|weight|age)"
)
_ORDINAL = (
    r"(?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)-(?:first|second|third|[a-z]+th)"
    r"|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]+teen|[a-z]+tie|hundred|thousand|million)th)"
)
_SCALE_WORD = "dozen|hundred|thousand|million|billion"
_WORDS = rf"{NUMBER_WORD}(?:[ -]{NUMBER_WORD})*"
# After these words `minus` is a sign. After any other it may subtract.
_BEFORE_A_SIGN = (
    r"(?:^|[=,(\[:] ?|\b(?:is|was|be|are|were|of|at|to|by|from|than|and|equals|multiply|add|subtract|divide|times|plus"
    r"|minus|reads?|shows?|showed|reach|reache[sd]|hits?|has|had|scored?) )"
)


def _sub(pattern: str, replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
    return re.sub(pattern, replacement, text, flags=re.IGNORECASE)


def _value(written: str) -> Fraction | None:
    """Of a text that is one number and nothing else."""
    found = find_quantities(written)
    return found[0].value if len(found) == 1 and found[0].text == written else None


def _in_a_list(match: re.Match[str]) -> bool:
    """Whether it stands between brackets that hold only numbers, such as a vector's."""
    opened = re.search(r"[(\[{<⟨][-−\d.,;/ ]*$", match.string[max(0, match.start() - 200) : match.start()])
    return bool(opened and re.match(r"[-−\d.,;/ ]*[)\]}>⟩]", match.string[match.end() :]))


def other_digits(text: str) -> str:
    """`１２`, `١٢` and `¹⁄₂` in ASCII."""
    text = re.sub(r"(?![0-9])\d", lambda digit: str(unicodedata.decimal(digit[0])), text)
    text = re.sub(r"[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+", lambda raised: " " + unicodedata.normalize("NFKC", raised[0]), text)
    text = re.sub(r"(?<=\d)[⁄∕／](?=\d)", "/", text)
    return " ".join(re.sub(r"(?<=\d)[．٫](?=\d)", ".", text).split())


def vectors(text: str) -> str:
    """In `[5,300,4]` every comma parts two entries. `(1,250)` is one number, unless the text speaks of points."""

    def spaced(match: re.Match[str]) -> str:
        one_number = match[1] == "(" and re.fullmatch(rf"-?{DECIMAL}", match[2])
        geometry = re.search(r"(?i)\b(?:vectors?|points? (?:\w+ ?)?\(|coordinates?|origin|norm|distance)|= ?\(", text)
        if (one_number and not geometry) or not re.search(r"\d,\d{3}", match[2]):
            return match[0]
        return match[1] + match[2].replace(",", ", ")

    call = r"\b(?:[a-z]\w*\.\w+|Conv\w+|Linear|Embedding|LSTM|GRU|RNN)\([^()]*"  # in code, a comma parts arguments
    text = re.sub(call, lambda match: re.sub(r",(?=\S)", ", ", match[0]), text)
    return re.sub(r"([(\[{<⟨]) ?([-−]?[\d.]+(?:,[-−]?[\d.]+)+)(?= ?[)\]}>⟩])", spaced, text)


def grouped_digits(text: str) -> str:
    """`12 500`, `1'250`, `1_000`, `1.250.000`, `1.250,50` and India's `1,50,000`."""

    def parted_by_spaces(match: re.Match[str]) -> str:
        before, after = text[: match.start()], text[match.end() :]
        groups = match[1].split()
        if not any(group.startswith("0") for group in groups[1:]):  # or they could not be two numbers
            numbered = re.search(r"(?i)\b(?:day|week|year|grade|room|page|level|round|game|class|bus|no\.) $", before)
            sized = re.match(rf"(?i) ?{UNIT} {PLURAL}|-[a-z]", after)  # 2 500 ml bottles
            listed = len(groups) > 2 and not re.match(" [a-z]", after) and not re.search(f"{CURRENCY}$", before)
            if numbered or sized or listed or _in_a_list(match):
                return match[0]
        return ",".join(groups) + (match[2] or "").replace(",", ".")

    text = re.sub(rf"{START}(?<!\d )([1-9]\d{{0,2}}(?: \d{{3}})+)(,\d\d?)?(?!\d| \d|/)", parted_by_spaces, text)
    text = re.sub(rf"{START}[1-9]\d{{0,2}}(?:['_]\d{{3}})+(?!\d)", lambda match: re.sub("['_]", ",", match[0]), text)
    with_points = rf"{START}[1-9]\d{{0,2}}(?:(?:\.\d{{3}})+,\d\d?|(?:\.\d{{3}}){{2,}})(?![.,]?\d)"
    text = re.sub(with_points, lambda m: m[0] if _in_a_list(m) else m[0].replace(".", "").replace(",", "."), text)
    indian = rf"{START}(?<![(\[])[1-9]\d?(?:,\d\d)+,(\d{{3}})\b(?!,\d)"
    rupees = bool(re.search(r"(?i)₹|\brs\b|\binr\b|rupee", text))
    return re.sub(
        indian, lambda m: m[0].replace(",", "") if rupees or re.fullmatch(r"\d00|0\d\d", m[1]) else m[0], text
    )


def decimal_marks(text: str) -> str:
    """A decimal comma, as in `3,5`, or a raised point, as in `£3·50`."""

    def comma(match: re.Match[str]) -> str:
        before, after = text[: match.start()], text[match.end() :]
        measured = re.search(f"{CURRENCY} ?$", before) or re.match(rf"(?i) ?(?:[€%]|{UNIT}\b)", after)
        listed = re.match(r",? (?:and|or) \d+(?!,?\d)", after) or re.search(r"(?<![\d,])\d+, $", before)
        year = re.fullmatch(r"(?:19|20)\d\d", match[1])
        if not measured and (listed or year or _in_a_list(match)):
            return match[0]
        return f"{match[1]}.{match[2]}"

    # Beside a decimal comma, 1,250 and 1.250 could each be either number.
    if not re.search(rf"{START}[1-9]\d{{0,2}}[.,]\d{{3}}(?![.,]?\d)", text):
        text = re.sub(rf"{START}(\d+),(\d\d?|\d{{4,}}|(?<=\b0,)\d{{3}})(?![.,]?\d)", comma, text)
    text = re.sub(rf"({CURRENCY}\d+)·(?=\d)", r"\1.", text)
    return re.sub(rf"{START}(\d+)·(\d+)(?= ?%| (?!{OPERATOR_WORD})[a-z])", r"\1.\2", text)


def number_words(text: str) -> str:
    """`eight thousand, two hundred`, `3 millions`, `point five` and `a quarter of a million`."""

    def without_comma(match: re.Match[str]) -> str:
        joined = match[0].replace(",", "")
        return joined if _value(joined) is not None else match[0]

    text = _sub(
        rf"\b{_WORDS}(?:(?:(?<=thousand)|(?<=illion)),(?: and)? {_WORDS}(?: and {_WORDS})?)+", without_comma, text
    )
    text = _sub(rf"(\d|\b{NUMBER_WORD})[ -]?({_SCALE_WORD})s?\b", r"\1 \2", text)
    text = _sub(rf"(?<=hundred)-(?={NUMBER_WORD})", " ", text)
    text = _sub(r"\b(?:a )?quarter(?: of a|-| )? ?million\b", "250000", text)
    text = _sub(rf"\bhalf(?:-| of )a (?={_SCALE_WORD})|\bhalf-(?=dozen|million)", "half a ", text)
    text = _sub(rf"{START}(\d+) point (\d+)\b(?! ?(?:-|{PLURAL}))", r"\1.\2", text)
    return _sub(rf"({_BEFORE_A_SIGN}|(?=nought))(?:nought )?point (?={NUMBER_WORD})", r"\1zero point ", text)


def fraction_words(text: str) -> str:
    """`seven twentieths`, `3 fifths`, `three and one-fourth`, `1-1/2 cups` and `1 / 2 km`."""

    def fraction(match: re.Match[str]) -> str:
        if _value(match[0]) is not None:
            return match[0]
        top = Fraction(1) if match[1].lower() in ("a", "an") else _value(match[1])
        try:
            bottom = text2num(cardinal(match[2].lower()), "en")
        except ValueError:
            return match[0]
        return f"{top}/{bottom}" if top else match[0]

    def mixed(match: re.Match[str]) -> str:
        whole, part = _value(match[1]), _value(match[2])
        if _value(match[0]) is not None or whole is None or part is None or not 0 < part < 1:
            return match[0]
        return f"{whole} {part}"

    text = _sub(r"(\d/\d+)(?:rd|th)s?\b", r"\1", text)
    text = _sub(rf"{START}([1-3]) quarters(?= of\b)", r"\1/4", text)
    text = _sub(rf"{START}four quarters(?= of\b)", "4 quarters", text)  # of a game or a year, and no fraction
    text = _sub(rf"{START}(?:3|three) quarters(?= (?:{_NOT_OF_COINS})\b)", "3/4", text)
    text = _sub(rf"\b(?:(?<!and )a|one) quarter(?= (?:{_NOT_OF_COINS})\b)", "1/4", text)
    several = rf"{START}(\d{{1,4}}|{NUMBER_WORD}(?:-{NUMBER_WORD})??)[ -]({_ORDINAL})s\b"
    text = _sub(several, fraction, text)
    text = _sub(rf"\b(an?|one|(?<![.,])1)[ -]({_ORDINAL})(?= of\b)", fraction, text)
    text = _sub(rf"\b(one)(?:-| (?=[a-z]+ty-))({_ORDINAL})\b", fraction, text)
    text = _sub(rf"(?<![-+*/×÷^(] )(?<![\w.,/^])(\d\d?) / (\d\d?)(?= (?:of|an?|{UNIT}|cups?)\b)", r"\1/\2", text)
    part = rf"\d\d?/\d\d?|[¼-¾⅐-⅞]|(?:an?|{NUMBER_WORD})[ -](?:half|halves|quarters?|{_ORDINAL}s?)"
    counted = rf"(?= (?:more )?(?:{UNIT}\b|{PLURAL}))"  # and not "a class of 35 and 4/5 of them pass"
    lone = r"(?<!between )(?<![\w.,/-])"
    return _sub(rf"{lone}(\d+|{_WORDS})(?:-| and )({part}){counted}", mixed, text)


def cardinal(ordinal: str) -> str:
    """`twenty-fifth` as `twenty five`."""
    tens, _, last = ordinal.rpartition("-")
    return f"{tens} {ORDINALS.get(last) or re.sub('ie$', 'y', last.removesuffix('th'))}".strip()


def scales(text: str) -> str:
    """`2 trillion`, `3 lakh`, `3bn` and `$5k`. A lone letter is a scale only on money, or `k` or `M` on a count."""
    for quantity in reversed(find_quantities(text)):
        before, after = text[: quantity.start], text[quantity.end :]
        if not (suffix := re.match(r"(?! \w(?:[-&]| shirt)) ?([A-Za-z]+)\b", after)):  # T-shirt and M&Ms are things
            continue
        word, rest = suffix[1].lower(), after[suffix.end() :]
        money = re.search(rf"{CURRENCY} ?-?$|\b(?:Rs\.?|INR|USD|EUR|GBP) $", before) or re.match(
            " dollars| euros", rest
        )
        count = suffix[1] in ("k", "K", "M", "mil") and re.match(rf" (?:more )?{PLURAL}", rest)
        factor = SCALES.get(word.removesuffix("s")) or (SCALE_LETTERS.get(word) if money or count else None)
        goes_on = re.match(rf",? (?:\d|{NUMBER_WORD})", rest) and word in SCALES  # 3 lakh 20 thousand
        if factor and not goes_on:
            text = before + format_number(quantity.value * factor) + rest
    return _sub(rf"\ban? ({'|'.join(SCALES)})\b", lambda match: str(SCALES[match[1].lower()]), text)


def signs(text: str) -> str:
    """`minus six` where nothing stands before it to subtract from, and `5 degrees below zero`."""
    text = _sub(rf"({_BEFORE_A_SIGN})(?:minus |[-−] )(?={CURRENCY}?\.?\d)", r"\1-", text)
    text = _sub(rf"({_BEFORE_A_SIGN})minus (?={NUMBER_WORD})", r"\1negative ", text)
    text = _sub(rf"\b(?:negative-|neg\.? )(?=\d|{NUMBER_WORD})", "negative ", text)
    text = _sub(rf"\bnegative (?={CURRENCY}\d)", "-", text)
    return _sub(rf"{START}({DECIMAL}|{_WORDS})( degrees| ?°[CF]?)? below zero", r"negative \1\2", text)


def powers(text: str) -> str:
    """`3×10⁴`, `5²`, `2^10` or `√16` as its value, where it is exact and stands alone among other numbers."""
    squared = "squared(?![ -](?:error|loss|dist|diff|resid|norm|hinge|L2|Eucl))"
    exponent = rf"(?:[{SUPERSCRIPTS}]+| ?\^ ?(?:-?\d+|\(-?\d+\)|\{{-?\d+\}})| {squared}| cubed)"
    power = rf"(?:{DECIMAL} ?[x×*·] ?(?=10))?{DECIMAL}{exponent}"
    root = rf"(?:√ ?|(?:the )?square root of ){DECIMAL}|√\({DECIMAL}\)"
    operators = "-−+*/×÷·^"
    nothing_before = rf"(?<![{operators}√\d] )(?<![{operators}√\w.,)])"
    nothing_after = rf"(?![.,]?\w| ?[{operators}!(]| {OPERATOR_WORD})"

    def worked_out(match: re.Match[str]) -> str:
        if not find_quantities(text[: match.start()] + text[match.end() :]):
            return match[0]  # it is the whole question, and its working is wanted
        if re.search(rf"(?i)\b{OPERATOR_WORD}(?: by)?(?: negative)? $", text[: match.start()]):
            return match[0]  # in "x plus 8 squared" the power may be of the sum
        formula = re.sub(rf"[{SUPERSCRIPTS}]+", lambda raised: "^" + raised[0].translate(FROM_SUPERSCRIPTS), match[0])
        formula = re.sub(r"(?:√ ?|(?:the )?square root of )(.*)", r"sqrt(\1)", formula.lower())
        for old, new in {" squared": "^2", " cubed": "^3", "x": "*", ",": "", "{": "(", "}": ")"}.items():
            formula = formula.replace(old, new)
        try:
            value = parse(formula).value()
        except ExpressionError:
            return match[0]
        short = isinstance(value, Fraction) and len(format_number(value)) <= 30
        return format_number(value) if short else match[0]

    return _sub(f"{nothing_before}(?:{power}|{root}){nothing_after}", worked_out, text)


def times(text: str) -> str:
    """`1:30 minutes` is a minute and a half."""

    def duration(match: re.Match[str]) -> str:
        return format_number(int(match[1]) + Fraction(int(match[2]), 60))

    return _sub(rf"(?<!at )(?<!:){START}(\d{{1,2}}):([0-5]\d)(?= (?:minutes?|mins?|hours?)\b)", duration, text)


# In order, each with something that the text must hold in lower case for it to apply. Most texts then skip most rules.
RULES = {
    other_digits: re.compile(r"[^ -~]"),
    vectors: re.compile(r"\d,\d"),
    grouped_digits: re.compile(r"\d[ '_.,]\d\d"),
    decimal_marks: re.compile(r"\d[,·]\d"),
    number_words: re.compile(r"dozen|hundred|thousand|illion|point "),
    fraction_words: re.compile(r"/|[¼-¾⅐-⅞]|hal[fv]|quarter|third|first|second|[rfxnhed]th"),
    scales: re.compile(rf"\b(?:{'|'.join([*SCALES, *SCALE_LETTERS])})s?\b|\d[a-z]"),
    signs: re.compile(r"minus |[-−] |neg|below zero"),
    powers: re.compile(rf"[√^{SUPERSCRIPTS}]|square|cubed"),
    times: re.compile(r"\d:\d"),
}


def with_plain_numbers(text: str) -> str:
    """`text` with each number in a form that `find_quantities` reads whole.

    >>> with_plain_numbers("Of 12 500 people, seven twentieths earn $5k.")
    'Of 12,500 people, 7/20 earn $5000.'
    """
    for rule, trigger in RULES.items():
        if trigger.search(text.lower()):
            text = rule(text)
    return text
