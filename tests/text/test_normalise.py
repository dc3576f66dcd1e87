from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwplib.text import find_quantities
from mwplib.text.normalise import normalise
from mwplib.text.numerals import readings


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        (r"Let $\theta_0 = \frac{1}{2}$ and $x = -3$.", "1/2 -3"),
        ("3. Ana has twenty-\nfive mar-\nbles and loses 7 [2 marks]", "25 7"),
        ("it costs €2,50 or $3.10, less 15%", "5/2 31/10 15"),
        ("x is minus 4 and y = –2", "-4 -2"),
        ("\x1b[32m7 figs\x1b[0m", "7"),
        ("12\u202f000 people", "12000"),
        (r"$12\,000$ people", "12000"),
        ("Rs50 out of 1,50,000 rupees or 2,10,00,000", "50 150000 21000000"),
        ("2/3rd of 2,5 metres", "2/3 5/2"),
        ("1-1/2 cups and 2 and 1/2 spoons", "3/2 5/2"),
        ("Add 2 and 1/2. Is 1-1/2 as large?", "2 1/2 1 1/2"),
        ("12x9 and (80-43)x7, with (1-a)x2", "12 9 80 43 7 1"),
    ],
)
def test_the_numbers_of_a_typed_question(typed, values):
    assert [each.value for each in find_quantities(normalise(typed))] == list(map(Fraction, values.split()))


def test_a_latex_fraction_keeps_its_grouping():
    assert normalise(r"$\frac{12+4}{2}$, $\frac{1}{2 \times 3}$, $\frac{-1}{2}$") == "(12+4)/2, 1/(2 × 3), -1/2"


def test_a_price_keeps_its_dollar_sign_and_mathematics_loses_them():
    assert normalise("Pay $5 and $3 if $n = 94$, or $k$.") == "Pay $5 and $3 if n = 94, or k."


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *[(each, "1/2") for each in ["0.5", ".5", "1/2", "0,5", " 1 / 2 ", "½", "5e-1", "x = 0.5", "$0.50", "0.5 kg"]],
        *[(each, "12") for each in ["12 cm^2", "12 (apples)", "₹12", "12¢", "12°C"]],
        ("−1 1/2", "-3/2"),
        ("1,250", "1250 5/4"),
        ("1.250,5", "2501/2"),
        ("50%", "50 1/2"),
        *[(each, "") for each in ["", "1/0", "nan", "3 4", "1..2", "3 + 4"]],
    ],
)
def test_readings(typed, values):
    assert [each.value for each in readings(typed)] == list(map(Fraction, values.split()))


@given(st.lists(st.sampled_from([*"\\{}$%^_-.,/e 019½\n", r"\frac", r"\begin{x}", r"\sqrt[", "two"])).map("".join))
def test_any_text_can_be_tidied_and_read(text):
    assert "\n" not in normalise(text)
    assert len(readings(text)) <= 4


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("tp=5 fp=3 tn=8", [5, 3, 8]),
        ("18 FP and 176 TN", [18, 176]),
        ("false negative 30, true neg 193, bias negative 2", [30, 193, -2]),
        ("prediction 6 target 8 squared loss", [6, 8]),
        ("nn.Linear(784,128) and Conv2d(3,16,kernel_size=5)", [784, 128, 3, 16, 5]),
        ("a debt of $2tn", [2 * 10**12]),
    ],
)
def test_the_words_of_a_course_do_not_change_its_numbers(text, values):
    assert [each.value for each in find_quantities(normalise(text))] == values
