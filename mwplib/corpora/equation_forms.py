"""Equations as people and corpora write them: with units, remainders, proportions, or several steps or unknowns."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from mwplib.corpora.equations import Chain, agrees, read_equation
from mwplib.expression import OPERATORS, Expression, ExpressionError, Value, format_number, parse
from mwplib.expression.algebra import solve_system
from mwplib.problem import Problem
from mwplib.text import Quantity
from mwplib.text.normalise import normalise
from mwplib.text.numerals import readings

FUNCTION = re.compile(rf"\b(?:{'|'.join(name for name in OPERATORS if name.isalpha())})\d?\s*\(")
EQUALS = re.compile(r"(?<![<>=!])=(?!=)")
DEFINITION = re.compile(r"\s*[A-Za-z]\w*(?:, ?\w+)*\s*:\s*[^\W\d]")  # x: The number of pens
UNIT_IN_BRACKETS = re.compile(r"(?<=[\d)])\s*\( ?(?:[a-zA-Z][a-zA-Z./ '-]+|[gmLs])(?:\^?[23])?\)")
REMAINDER = re.compile(r"(\d+) ?(?:r|R|remainder) ?(\d+)")
PROPORTION = re.compile(r"([\d.]+) ?: ?([\d.]+) ?= ?([\d.]+) ?: ?([\d.]+)")
BRACKET_FRACTION = re.compile(r"(?<![\w.])(\d+)\((\d+/\d+)\)")  # three and a half, or three halves
PER_CENT = re.compile(r" ?(%|per ?cent)")
MAX_STATEMENTS = 30


class Solved(NamedTuple):
    """One reading of an equation."""

    tree: Expression  # in the problem's tags
    written: str = ""  # its tokens as they were written, unless it had to be rearranged
    stated: str = ""  # the result that the equation itself states
    slip: str = ""  # how a step on the way is wrong
    final: bool = True  # the answer must be its value. That of a system may also be derived from it
    every_step: bool = True  # a solution in several steps does some in words, so its numbers may come from those


def shown(value: Value) -> str:
    """Exactly, unless that is too long to read."""
    return format_number(value if len(format_number(value)) < 20 else float(value))


def _whole_fractions(text: str, quantities: Sequence[Quantity]) -> str:
    """`2 1/2`, the `1/2` of `6 ÷ 1/2` and a fraction that the question gives are one number each."""

    def one(match: re.Match[str]) -> str:
        value = int(match[1] or 0) + Fraction(match[2])
        if any(each.value == value and not re.fullmatch(r"[\d.,]+", each.text) for each in quantities) and value % 1:
            return f"{float(value):.15f}"
        if match[1]:
            return f"({match[1]} + {match[2]})"
        return f"({match[2]})" if text[: match.start()].rstrip().endswith(("÷", "/")) else match[0]

    return re.sub(r"(?<![\w./^])(?:(\d{1,9}) )?(\d{1,9}/[1-9]\d{0,8})(?![\d./^])", one, text) if "/" in text else text


def _plain(text: str) -> str:
    """Without currency, units, separators of thousands, decimal commas, `%` and `x` for times."""
    if re.fullmatch(r"[-+*/ \d.]+", text):
        return text.removeprefix("+")
    text = re.sub(r"[$€£]|^\s*=|=\s*\??\s*$", "", normalise(text) if "\\" in text else text).replace("–", "-")
    text = re.sub(r"(?i)\b(gcd|lcm)[(\[]([\d, ]+)[)\]]", _pairwise_calls, text)
    text = UNIT_IN_BRACKETS.sub("", text).replace("[", "(").replace("]", ")").replace("//", "/")
    text = re.sub(r"(^|[=(])\s*\+", r"\1", text)
    if not FUNCTION.search(text):
        text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", lambda match: match[0].replace(",", ""), text)
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"(?<=[\d)%])\s*[xX]\s*(?=[\d(])", " * ", text)
    text = re.sub(r"(?<=[\d)]) ?(?=[a-zA-Z]\b(?![-+]\d+$))|(?<=\d)(?=\()(?<!log2)|(?<=\))(?=\()", " * ", text)
    text = re.sub(r"(?<=\d)(?=[a-df-zA-DF-Z][-+]\d+$)|(?<=\b[a-z])(?=\()", " * ", text)
    return re.sub(r"(?<![\d.])([\d.]+)\s*%", r"( \1 / 100 )", text)


def _pairwise_calls(call: re.Match[str]) -> str:
    first, *others = call[2].split(",")
    for other in others:
        first = f"{call[1].lower()}({first}, {other})"
    return first


def _with_percentages(tree: Expression, problem: Problem) -> Expression:
    """The 0.15 of an equation is the text's 15%, over 100."""
    if isinstance(tree.head, Fraction):
        for quantity in problem.quantities:
            if quantity.value == 100 * tree.head and PER_CENT.match(problem.text, quantity.end):
                return Expression("/", (Expression(quantity.name), Expression(Fraction(100))))
    if not tree.operands:
        return tree
    return Expression(tree.head, tuple(_with_percentages(operand, problem) for operand in tree.operands))


def _has_unknown(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", re.sub(r"\de[-+]?\d", "", FUNCTION.sub("", text))))


def _one_equation(equation: str, problem: Problem) -> Solved:
    *sides, last = EQUALS.split(equation)
    stated = ""
    if sides and readings(last) and not _has_unknown(sides[-1]):  # 5 + 3 = 8
        equation, stated = "=".join(sides), last.strip()
    tree, written = read_equation(_whole_fractions(equation, problem.quantities), problem.quantities)
    return Solved(_with_percentages(tree, problem), written, stated)


def _proportion(numbers: Sequence[str], problem: Problem) -> Iterator[Solved]:
    """In `10:1=30:3` any of the four may be the unknown. Those that the text lacks come first."""
    a, b, c, d = numbers
    solutions = [(d, f"{b} * {c} / {a}"), (c, f"{a} * {d} / {b}"), (b, f"{a} * {d} / {c}"), (a, f"{b} * {c} / {d}")]
    for stated, formula in sorted(solutions, key=lambda pair: float(pair[0]) in problem.values.values()):
        yield Solved(read_equation(formula, problem.quantities)[0], stated=stated)


def _steps(statements: Sequence[str], problem: Problem) -> Iterator[Solved]:
    """Calculations, of which each may use the results of those before it. The last may leave a remainder."""
    chain, slip, results = Chain(problem), "", list[Expression]()
    for statement in statements:
        left, *right = EQUALS.split(REMAINDER.sub(r"\1R\2", statement))
        divided = REMAINDER.fullmatch(right[-1].strip()) if right else None
        tree = chain.resolve(parse(_whole_fractions(_plain(left), ()).replace("/", " / ")))
        value = tree.value(problem.values)
        if divided and tree.head == "/":
            dividend, divisor = tree.operands
            quotient = Expression("floor", (tree,))
            remainder = Expression("-", (dividend, Expression("*", (divisor, quotient))))
            results = [quotient, remainder, Expression("ceil", (tree,))]
            found = f"{shown(quotient.value(problem.values))} r{shown(remainder.value(problem.values))}"
            if found != f"{divided[1]} r{divided[2]}":
                slip = slip or f"{left.strip()} is {found}, not {divided[1]} r{divided[2]}"
        else:
            results = [tree]
            stated = UNIT_IN_BRACKETS.sub("", right[-1]).strip() if right else ""
            if readings(stated) and not agrees(value, stated):
                slip = slip or f"{left.strip()} is {shown(value)}, not {stated}"
        chain.sources[:0] = results
    for result in results:
        yield Solved(result, slip=slip, final=len(statements) == 1, every_step=len(statements) == 1)


def _system(statements: Sequence[str], problem: Problem) -> Iterator[Solved]:
    """Each unknown of some linear equations."""
    chain, equations = Chain(problem, names=True), list[tuple[Expression, Expression]]()
    for statement in statements:
        sides = [chain.resolve(parse(side.lower().replace("/", " / "))) for side in EQUALS.split(_plain(statement))]
        if len(sides) < 2:
            raise ExpressionError("it has an unknown but no '='")
        equations += pairwise(sides)
    for tree in solve_system(equations, problem.values).values():
        yield Solved(tree, final=False)


def _solutions(text: str, problem: Problem) -> Iterator[Solved]:
    statements = [each for each in text.split(";") if each.strip() and not DEFINITION.match(each)]
    if not 0 < len(statements) <= MAX_STATEMENTS:
        raise ExpressionError(f"it must have from 1 to {MAX_STATEMENTS} steps")
    if len(statements) == 1 and (proportion := PROPORTION.fullmatch(statements[0].strip())):
        yield from _proportion(proportion.groups(), problem)
    elif len(statements) == 1 and not REMAINDER.search(statements[0]):
        defines_its_unknown = ":" in text  # the answer may then be derived from that unknown
        yield _one_equation(_plain(statements[0]), problem)._replace(final=not defines_its_unknown)
    elif any(_has_unknown(_plain(EQUALS.split(each)[0])) for each in statements):
        yield from _system(statements, problem)
    else:
        yield from _steps(statements, problem)


def solutions(text: str, problem: Problem) -> list[tuple[Solved, Value]]:
    """Each reading of an equation that has a value, the likeliest first. Raises `ExpressionError` if there is none.

    >>> problem = Problem.unsolved("6 children share 45 shells.")
    >>> [format_number(value) for _, value in solutions("45 (shells)/6=7 r3", problem)]
    ['7', '3', '8']
    """
    spellings = [text]
    if BRACKET_FRACTION.search(text):
        spellings.insert(0, BRACKET_FRACTION.sub(r"\1 \2", text))
    found, errors = [], []
    for spelling in spellings:
        try:
            for solved in _solutions(spelling, problem):
                found.append((solved, solved.tree.value(problem.values)))
        except ExpressionError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found
