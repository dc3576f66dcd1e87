from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwplib.text import find_quantities, tag, untag
from mwplib.text.spelling import spell_out


@pytest.mark.parametrize(
    ("text", "values"),
    {
        "1,250 pins and 1,000,000.5 more": "1250 1000000.5",
        "costs $3.50, or -$2": "3.5 -2",
        "add .5 to 3/4": ".5 3/4",
        "2 1/2 cups and 1½ more": "5/2 3/2",
        "15% off": "15",
        "Twelve figs, a dozen kites, half a dozen tins": "12 12 6",
        "two hundred and five, twenty-one": "205 21",
        "five and six": "5 6",
        "two and a half, two thirds, 3 dozen": "5/2 2/3 36",
        "three quarters and 2 dimes": "3 2",
        "three quarters of it, one quarter of it, two sevenths": "3/4 1/4 2/7",
        "three fourth-grade classes, two fifth graders, the twenty-first": "3 2",
        "two and a quarter, one and three-quarters, a dozen and a half": "9/4 7/4 18",
        "two point five, 5 hundred thousand, one point": "5/2 500000 1",
        "4 rows of 4": "4 4",
        "θ = [1, -2] and [1 −2], or negative 2": "1 -2 1 -2 -2",
        "5-3, and the point (1,2)": "5 3 1 2",
        "x1, s_0, s_{t-1}, the 3rd, someone often": "",
        "It ends at 7.": "7",
    }.items(),
)
def test_numbers_as_people_write_them(text, values):
    assert [quantity.value for quantity in find_quantities(text)] == list(map(Fraction, values.split()))


def test_equal_numbers_get_their_own_tags_and_words_can_be_left_alone():
    text = "4 rows of 4, and twelve"
    assert tag(text, find_quantities(text)) == "<n1> rows of <n2>, and <n3>"
    assert tag(text, find_quantities(text, number_words=False)) == "<n1> rows of <n2>, and twelve"


@given(
    st.lists(st.sampled_from([*"0123,./-$% \n½x", "two ", "and ", "a ", "half ", "hundred ", "dozen "])).map("".join)
)
def test_tags_go_back_to_the_same_text(text):
    quantities = find_quantities(text)
    assert untag(tag(text, quantities), quantities) == text
    assert all(text[each.start : each.end] == each.text for each in quantities)


def test_mathematics_is_spelt_out_for_the_encoder():
    assert spell_out("λ·θ₀²") == "lambda * theta 0 squared"
