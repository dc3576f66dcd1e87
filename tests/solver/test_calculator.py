from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mwplib
from mwplib import Expression, ExpressionError
from mwplib.solver.calculator import calculate


@pytest.mark.parametrize(
    ("question", "answer"),
    {
        "100-(20+5)*3": "25",
        "2^10": "1024",
        "what is 12.5 x 4?": "50",
        "can you tell me what 100/5/2 comes to": "10",
        "8 ÷ 1/2": "16",
        "2 1/2 * 4": "10",
        "-2^2": "-4",
        "5 -3": "2",
        "3 x -5": "-15",
        "(1+2)(3+4)": "21",
        "What is 5² + 3?": "28",
        "What is 5! + 3?": "123",
        "What is √16 + 3?": "7",
        "|-3| + 1": "4",
        "whats 15% of 80": "12",
        "Find seven twentieths of 80.": "28",
        "Multiply minus six by 5.": "-30",
        "Subtract 5 from twelve.": "7",
        r"$\frac{12+4}{2}$": "8",
        "Q1. 7*6 = __ [2]": "42",
        "What is 10 / 3? Round to 2 decimal places.": "10/3",
        "Solve 3x + 5 = 20": "5",
        "solve for x: 2(x-1) = x + 4": "6",
        "If 3 - 5y = 18, what is y?": "-3",
        "5 + ? = 12": "7",
        r"What is $\sqrt[3]{27}$?": "3",
        r"$2^{1+2} \times 4^\frac{1}{2}$": "16",
        "1/2% of 200": "1",
        "(5) (-3)": "-15",
    }.items(),
)
def test_a_bare_calculation_is_exact_and_certain(question, answer):
    solution = mwplib.solve(question, min_confidence=1)
    assert (solution.answer, solution.expression.value(), solution.confidence) == (*[Fraction(answer)] * 2, 1)
    assert mwplib.hints(question).value[-1].result == Fraction(answer)


@pytest.mark.parametrize(
    ("question", "cause"),
    {
        "6/2(1+2)": "two readings",
        "100 + 10%": "percentage of",
        "17 % 5": "percentage of",
        "log(100)": "no agreed base",
        "the square root of 16 plus 9": "where the square root ends",
        "1/0": "division by zero",
        "0x = 5": "no solution",
        "12 + 5 = 17": "one unknown",
        "3 > 2": "“>”",
        "3x + 2x = 5x": "more than one",
        "x + 20% = 120": "percentage of",
        "12 ÷ 1/2 of 4": "two readings",
        r"0.\overline{3} * 3": "recurring",
        "3!!": "!",
        "12/05/2024": "date",
        "what is twice 3 plus 4": "found '3'",
        "If 3x + 5 = 20, what is 2x?": "“3x + 5 = 20”",
        "Tom ran sqrt(16) km and then 7 km. How far did he run?": "“sqrt”",
        "Tom has 50 cents. He earns $7 more. How much money does he have now?": "mixes cents and dollars",
        "2 +": "ends too soon",
        "Tom has 100-(20+5)*3 apples and eats 2. How many are left?": "“100-(20+5)*3”",
        "A town has 5m people and 300 leave. How many are left?": "“5m”",
    }.items(),
)
def test_one_with_two_readings_or_none_is_declined_with_the_cause(question, cause):
    solution = mwplib.solve(question)
    assert (solution.answer, solution.confidence) == (None, 0)
    assert cause in solution.reason


@pytest.mark.parametrize("text", ["Tom has 3 - 1 figs.", "max(0, w*x), w = 2, x = 3", "If 3x = 6, what is y?", "7"])
def test_anything_else_is_left_to_the_model(text):
    assert calculate(text) is None


numbers = st.integers(-99, 999).map(Fraction) | st.integers(1, 999).map(lambda tenths: Fraction(tenths, 10))
trees = st.recursive(
    numbers.map(Expression),
    lambda below: st.builds(Expression, st.sampled_from("+-*/"), st.tuples(below, below)),
    max_leaves=8,
)


@given(trees, st.sampled_from([{}, {" ": ""}, {"*": "x", "/": "÷"}, {"*": "times", "+": "plus", "/": "divided by"}]))
def test_any_tree_is_worked_out_as_it_is_printed(tree, spellings):
    try:
        value = tree.value()
    except ExpressionError:
        assume(False)
    assume(tree.operands)
    assert calculate(f"What is {str(tree).translate(str.maketrans(spellings))}?").answer == value


@given(st.integers(1, 20), st.integers(-20, 20), st.integers(-20, 20))
def test_any_linear_equation_is_solved(a, b, x):
    assert calculate(f"Solve {a}x + {b} = {a * x + b}").answer == x
