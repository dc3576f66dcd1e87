"""A bare calculation, or one linear equation, worked out exactly by the parser. No model plays a part."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from mwplib.expression import Expression, ExpressionError, Value, parse
from mwplib.expression.algebra import UNKNOWN, solve_equation
from mwplib.problem import Problem
from mwplib.text.number_forms import CURRENCY, FROM_SUPERSCRIPTS, SUPERSCRIPTS

MAX_FACTORIAL = 50
# The words that may stand before or after a calculation and change nothing.
FILLER = (
    r"(?:what'?s?|is|are|does|do|how|much|calculate|compute|evaluate|simplify|solve|find|determine|work|out|the|value"
    r"|result|answer|solution|following|this|expression|equation|equals?|comes?|makes?|gives?|to|of|for|if|when|given"
    r"|that|then|in|please|pls|can|could|you|tell|help|me|with|i|get|hi|hey|quick|question|thanks|exactly)\b"
)
FUNCTIONS = r"sqrt|exp|abs|floor|ceil|max|min|log2|ln|log"
DATE = r"\d\d?([-/])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d"
ROOT_OF_A_SUM = r"(?:square )?root of \S+ (?:plus|minus|times|divided|multiplied|over)"

_ONE = r"(-?[\w.,/%$]+(?: [\w/]+){0,3}?)"  # a number, which may be a few words long
COMMANDS = {
    rf"(?:multiply|product of) {_ONE} (?:by|and|with) {_ONE}": r"\1 * \2",
    rf"divide {_ONE} by {_ONE}": r"\1 ÷ \2",
    rf"(?:add|sum of) {_ONE} (?:to|and) {_ONE}": r"\1 + \2",
    rf"subtract {_ONE} from {_ONE}": r"\2 - \1",
}
SYMBOLS = {
    r"\bplus\b|\badded to\b": "+",
    r"\bminus\b|\btake away\b|−": "-",
    r"\bnegative ": "-",
    r" ?\b(?:raised )?to the power(?: of)? |\*\*": "^",
    r"\btimes\b|\bmultiplied by\b|[×·⋅∗]": "*",
    r"\bdivided by\b|\bover\b": "÷",
    r" squared\b": "^2",
    r" cubed\b": "^3",
    r" factorial\b": "!",
    r"\b(?:the )?(?:square root|sqrt) of ": "√",
    r" ?\bper ?cent\b": "%",
    r"\b(?:is equal to|equals)\b": "=",
    r"[\[{]": "(",
    r"[\]}]": ")",
    CURRENCY: "",
}


def _bare(text: str) -> tuple[str, set[str]]:
    """Without the words around it, and the letters that those words ask for."""
    asks = r"\b(?:for|find|is|of) ([a-z])(?=$|[:,.?]| (?:if|when|in|given)\b)"
    asked = set(re.findall(asks, text))
    text = re.sub(asks, "", text)
    text = re.sub(rf"^(?:{FILLER}|[ ,:]|\.(?!\d))+", "", text)
    ending = re.compile(rf"(?:(?<![\w']){FILLER}|[ ,:.]|= ?_*|(?<![\d)!])!|\?)$")
    while found := ending.search(text, max(0, len(text) - 20)):
        text = text[: found.start()]
    return text, asked


def _in_symbols(text: str) -> str:
    """Operators as symbols, spaced so that `find_quantities` takes no sign or slash for part of a number."""
    for pattern, formula in COMMANDS.items():
        if (found := re.fullmatch(pattern, text)) and not re.search(r"plus|times|divided|[-+*] ", text):
            text = found.expand(formula)
    for pattern, symbol in SYMBOLS.items():
        text = re.sub(pattern, symbol, text)
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda raised: "^" + raised[0].translate(FROM_SUPERSCRIPTS), text)
    text = re.sub(r"(?<=[\d)%!]) ?x ?(?=\.?\d|√)", " * ", text)
    if "=" not in text:
        text = re.sub(r"(?<=[\w)%!]) x (?=[\w(-])|(?<=[\d)%!])x ?(?=[(-])", " * ", text)
    # A fraction is one number after a whole number, after a division, and before "of". Any other slash divides.
    one_number = r"(?:(?<=\d )|(?<=[÷/] )|(?<=÷))\d+/\d+(?![\d/^.])|(?<![\d/^.])\d+/\d+(?= of\b| ?%)"
    text = re.sub(rf"({one_number})|/", lambda found: found[1] or " / ", text)
    text = re.sub(r"(?<=[\w)%!]) ?- ?", " - ", text)
    text = re.sub(r"-(?=[\d.,]+ ?[\^!])", "- ", text)  # -2^2 negates the power
    return " ".join(text.split())


def _formula(problem: Problem) -> str:
    """The tagged text as the parser takes it."""
    formula = re.sub(r"<(n\d+)>", r" \1 ", problem.tagged)
    if re.search(r"[/÷] *(?:n\d+|\([^()]*\)) *(?:\(|√|[a-z]\b)", formula):
        raise ExpressionError("a product with no sign follows a division, and has two readings. Add brackets")
    if re.search(r"[/÷] *n\d+ *%? *of\b", formula):
        raise ExpressionError("“of” follows a division, and has two readings. Add brackets")
    if re.search(r"% *(?:n\d|[-+=]|$)", formula) and not re.search(r"[*/÷] *n\d+ *% *(?:[-+=]|$)", formula):
        raise ExpressionError("its % has several readings. Say what it is a percentage of")
    if re.search(r"\blog *\(", formula):
        raise ExpressionError("log has no agreed base. Write ln or log2")
    formula = re.sub(r"(n\d+) *!", lambda found: _factorial(problem.values[found[1]]), formula)
    formula = re.sub(r"(n\d+) *%", r"(\1 / 100)", formula)
    formula = re.sub(r"√ *(n\d+|[a-z]\b)", r"sqrt(\1)", formula).replace("√", " sqrt")
    formula = re.sub(r"\|([^|]+)\|", r" abs(\1)", formula)
    formula = re.sub(r"\bof\b", "*", formula)
    formula = re.sub(r"\bln\b", "log", formula)
    formula = re.sub(r"\b[a-z]\b|\?|_+|□", str(UNKNOWN.head), formula)
    operand_end, operand_start = r"(\bn\d+|unknown|\))", rf"(?=\(|unknown|{FUNCTIONS})"
    formula = re.sub(rf"{operand_end} *{operand_start}", r"\1 * ", formula)
    return re.sub(r"\) *(?=n\d)", ") * ", formula)


def _factorial(value: Fraction) -> str:
    if value.denominator > 1 or not 0 <= value <= MAX_FACTORIAL:
        raise ExpressionError(f"a factorial needs a whole number from 0 to {MAX_FACTORIAL}")
    return f"({' * '.join(map(str, range(int(value), 0, -1))) or 1})"


def _solved(left: Expression, right: Expression, problem: Problem) -> Expression:
    """The solution is put back into the equation, since a step may have divided by zero on the way."""
    tree = solve_equation(left, right)

    def holds_at(value: Value) -> bool:
        values = problem.values | {str(UNKNOWN.head): value}
        return math.isclose(left.value(values), right.value(values), abs_tol=1e-12)

    with suppress(ExpressionError):
        solution = tree.value(problem.values)
        if holds_at(solution) and not holds_at(2 * math.fabs(solution) + 0.37):  # as 2x = 2x would
            return tree
    raise ExpressionError("it has no solution, or more than one")


def calculate(text: str) -> Problem | None:
    """The solved problem if `text` is nothing but a calculation or an equation, and otherwise None.

    Raises `ExpressionError` for one that is malformed, has two readings, or has no value.

    >>> calculate("What is 100 - (20 + 5) * 3?").answer
    Fraction(25, 1)
    >>> calculate("Solve 3x + 5 = 20").gold
    parse('(n3 - n2) / n1')
    """
    bare, asked = _bare(text.lower())
    problem = Problem.unsolved(_in_symbols(bare))
    signs = re.sub(rf"<n\d+>|(?<![a-z])(?:{FUNCTIONS})(?= ?\()|(?<=[>%]) of ", " ", problem.tagged)
    unknowns = set(re.findall(r"[^\W_]|\?|_+|□", signs))
    has_words = re.search(r"[^\W_]{2}", signs)
    has_operation = re.search(r"[^ ,.;]", signs) or " of " in problem.text
    if not problem.quantities or has_words or not has_operation:
        return None
    if unknowns and (len(unknowns) > 1 or "=" not in signs or "," in signs or not asked <= unknowns):
        return None  # a formula in letters, which a course question may be
    if re.search(r"\d\.\d*\(\d+\)", bare):
        raise ExpressionError("it may hold a recurring decimal. Write that as a fraction, or a product with *")
    if strange := re.search(r"[^-+*/÷^()=!%√|, a-z?_□]", signs):
        raise ExpressionError(f"it holds “{strange[0]}”, which the solver does not understand")
    if signs.count("=") != len(unknowns):
        raise ExpressionError("an equation needs one unknown and one '='")
    if re.fullmatch(DATE, bare):
        raise ExpressionError("it looks like a date. Put spaces around each operator")
    if re.search(ROOT_OF_A_SUM, bare):
        raise ExpressionError("it does not say where the square root ends. Write sqrt(…)")
    try:
        left, *right = map(parse, _formula(problem).split("="))
    except ExpressionError as error:
        written = {quantity.name: quantity.text for quantity in problem.quantities}
        raise ExpressionError(re.sub(r"\bn\d+", lambda name: written[name[0]], str(error))) from None
    tree = _solved(left, right[0], problem) if right else left
    return replace(problem, expression=tree, answer=tree.value(problem.values))
