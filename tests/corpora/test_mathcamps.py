import pytest

from mwplib import ExpressionError, parse
from mwplib.corpora import mathcamps


@pytest.mark.parametrize(
    ("structure", "answer", "tree"),
    [
        ("[[var c = (30 + 8)]]\n[[var n = (c - 4)]]\n[[question h = ['n']]]", "34", "n1 + n2 - n3"),
        ("[[var 30 = (8 + m)]]\n[[question w = ['m']]]", "22", "n1 - n2"),
        ("[[var q = (30 % 8)]]\n[[question w = ['q']]]", "6", "mod(n1, n2)"),
    ],
)
def test_its_equations_become_one_tree(structure, answer, tree):
    assert mathcamps.read("x", "Of 30, 8 and 4.", structure, answer).gold == parse(tree)


@pytest.mark.parametrize(("sum_", "answer"), [("30 + 8", "39"), ("30 + 9", "39")])
def test_a_wrong_answer_or_a_number_that_the_text_lacks_is_refused(sum_, answer):
    with pytest.raises(ExpressionError):
        mathcamps.read("x", "Of 30 and 8.", f"[[var c = ({sum_})]]\n[[question h = ['c']]]", answer)
