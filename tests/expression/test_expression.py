import math
from contextlib import suppress
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.mathtext import MathTextParser

from mwplib import Expression, ExpressionError, parse
from mwplib.expression import NOTATIONS, OPERATORS, format_number

leaves = (st.fractions(-1000, 1000, max_denominator=40) | st.sampled_from(["n1", "n12", "θ", "x_0"])).map(Expression)
trees = st.recursive(
    leaves,
    lambda below: st.sampled_from(list(OPERATORS)).flatmap(
        lambda head: st.tuples(*[below] * OPERATORS[head].arity).map(lambda operands: Expression(head, operands))
    ),
    max_leaves=10,
)


@given(trees)
def test_every_notation_reads_back_as_the_same_tree(tree):
    assert [parse(tree.to(notation), notation) for notation in NOTATIONS] == [tree] * 3


@given(trees)
def test_a_drawing_is_xml_with_a_label_for_each_node(tree):
    assert len(ElementTree.fromstring(tree.svg()).findall("{*}text")) == len(list(tree.walk()))


@given(trees)
def test_a_value_is_finite_or_an_expression_error(tree):
    with suppress(ExpressionError):
        assert math.isfinite(tree.value({"n1": Fraction(0), "n12": Fraction(-3), "θ": Fraction(999), "x_0": 0.5}))


@given(st.lists(st.sampled_from([*OPERATORS, *"()[],.", "1", "0", "1/0", "n1", "-2", "1e99"]), max_size=9))
def test_token_soup_is_refused_or_reads_as_a_printable_tree(tokens):
    for notation in NOTATIONS:
        with suppress(ExpressionError):
            tree = parse(" ".join(tokens), notation)
            assert parse(str(tree)) == tree


def test_the_three_notations():
    tree = parse("(16 - 7) * 8")
    assert [tree.to(name) for name in NOTATIONS] == ["(16 - 7) * 8", "* - 16 7 8", "16 7 - 8 *"]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "0.1 + 0.2": "3/10",
        "8 - 3 - 2": "3",
        "8 / 4 / 2": "1",
        "2 ^ 3 ^ 2": "512",
        "-2 ^ 2": "-4",
        "(-2) ^ 2": "4",
        "2 ^ -1": "1/2",
        "5 − -3 × 2": "11",
        "sqrt(9 / 4)": "3/2",
        "max(0, -4) + min(1, 2)": "1",
        "floor(-7 / 2) + ceil(7 / 2)": "0",
        "sign(-0.5)": "-1",
        "sqrt(2) * sqrt(2) == 2": "1",
        "3 <= 2": "0",
    }.items(),
)
def test_values_are_exact(text, value):
    found = parse(text).value()
    assert (found, type(found)) == (Fraction(value), Fraction)


def test_a_value_becomes_a_float_where_it_must():
    assert parse("log(exp(2)) + log2(8) + 2 ^ 0.5").value() == pytest.approx(5 + 2**0.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 / (2 - 2)", "division by zero"),
        ("0 ^ -1", "division by zero"),
        ("9^9^9", "out of range"),
        ("exp(1000)", "out of range"),
        ("log(0)", "undefined"),
        ("(-8) ^ 0.5", "undefined"),
        ("n1 + 1", "'n1' has no value"),
        ("", "ends too soon"),
        ("1 2", "expected an operator"),
        ("1 < 2 < 3", "chained"),
        ("open(1)", "no operator or function"),
        pytest.param("(" * 5000 + "1" + ")" * 5000, "nested", id="deep"),
        pytest.param("1+" * 20_000, "longer than", id="long"),
    ],
)
def test_what_has_no_value_says_why(text, cause):
    with pytest.raises(ExpressionError, match=cause):
        parse(text).value()


@pytest.mark.parametrize(
    ("text", "latex"),
    {
        "(n1 + 2) / 3": r"\frac{n_{1} + 2}{3}",
        "(a / b) ^ (1 + c)": r"\left(\frac{a}{b}\right)^{1 + c}",
        "2 * -3": r"2 \times \left(-3\right)",
    }.items(),
)
def test_latex(text, latex):
    assert parse(text).to("latex") == latex
    assert MathTextParser("path").parse(f"${latex}$").width > 0


def test_a_tree_is_immutable():
    with pytest.raises(AttributeError):
        parse("1 + 2").head = "-"


def test_numbers_print_exactly():
    values = [Fraction(72), Fraction(-7, 2), Fraction(1, 3), Fraction(1, 1024), -0.0]
    assert list(map(format_number, values)) == ["72", "-3.5", "1/3", "0.0009765625", "0"]
