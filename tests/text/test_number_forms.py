"""A number is read with its true value, or is named as unread. It is never read as another number."""

from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mwplib import parse
from mwplib.expression import format_number
from mwplib.text import find_quantities
from mwplib.text.normalise import normalise
from mwplib.text.unread import unread, unused_mathematics


def read(typed):
    text = normalise(typed)
    quantities = find_quantities(text)
    return [each.value for each in quantities], unread(text, quantities)


@pytest.mark.parametrize(
    ("typed", "values"),
    {
        "12 500 residents, 1 250 000 cars and $2 000": "12500 1250000 2000",
        "1'250 apples, 1’250 pears and 1_000 figs": "1250 1250 1000",
        "1.250.000 people pay 1.250,50 or 12 500,75 euros": "1250000 1250.5 12500.75",
        "₹1,23,456 in all": "123456",
        "three quarters as many, 3 quarters full, and one quarter the size": "3/4 3/4 1/4",
        "4 quarters of 12 minutes, four quarters of play and 3 quarters of it": "4 12 4 3/4",
        "three quarters as well as 2 dimes, and 3 quarters as his tip": "3 2 3",
        "on day 3 120 people came": "3 120",
        "the vector [1 250 300]": "1 250 300",
        "raised $12K, $5m, £2.5bn and $3 M": "12000 5000000 2500000000 3000000",
        "5k followers and 2M views": "5000 2000000",
        "a rope 5m long weighs 2kg": "5 2",
        "3 lakh bottles, 2 crores, a trillion and two trillion": "300000 20000000 1e12 2e12",
        "3 millions, 5million, 2 dozens and half of a million": "3000000 5000000 24 500000",
        "It costs 3,5. Buy 0,125 kg": "3.5 0.125",
        "the point (1,2) and the list 1,2,3": "1 2 1 2 3",
        "£3·50 for 2·5 kg": "3.5 2.5",
        "the vector [5,300,4] and [100,200]": "5 300 4 100 200",
        "the point (100,200)": "100 200",
        "all the seats (1,250) and [1,250, 2,500]": "1250 1250 2500",
        "eight thousand, two hundred fifty seats": "8250",
        "two million, three hundred thousand, and six ants": "2300006",
        "seven twentieths of 80, 3 fifths, a sixteenth of it": "7/20 80 3/5 1/16",
        "two twenty-fifths and twenty-one fiftieths": "2/25 21/50",
        "three and one-fourth cups, two and two thirds miles": "13/4 8/3",
        "a class of 35 and 4/5 of them pass": "35 4/5",
        "1 / 2 km in 1:30 minutes": "1/2 3/2",
        "Multiply minus six by minus 5": "-6 -5",
        "ten minus six, and x minus 4": "10 6 4",
        "it is 5 degrees below zero": "-5",
        "3×10⁴ people, 2 x 10^3 dogs and 5 cats": "30000 2000 5",
        "5² tiles, √16 doors and 2^10 nails": "25 4 1024",
        "１２ eggs and ١٢ hens": "12 12",
        "it is point five of 2 point 5": "1/2 5/2",
        "x plus 8 squared, for x = 2": "8 2",
        "sₜ = 3sₜ₋₁ + 2xᵢ": "3 2",
        "a 12 x9 grid": "12 9",
        "ran nought point five km, one twenty-fifth km and 2&frac12; km": "1/2 1/25 5/2",
        "has —6, neg 6 and negative-six points": "-6 -6 -6",
        "pays with a $5 bill. At that point two left": "5 2",
    }.items(),
)
def test_a_form_with_one_meaning_is_read(typed, values):
    assert read(typed) == (list(map(Fraction, values.split())), "")


@pytest.mark.parametrize(
    ("typed", "named"),
    {
        "She ran a 5k and then 2 more": "5k",
        "There are 5m people": "5m",
        "It has $2 bill. It earns $7": "$2 bill",
        "It has $4mm and $7": "4mm",
        "fourty-five sheep": "fourty",
        "5 milion sheep": "milion",
        "ran point five km": "point",
        "ran 5 to 6 km": "5 to 6",
        "has 1 25 000 sheep": "1 25 000",
        "3 zillion ants": "3 zillion",
        "3 lakh 20 thousand cars": "3 lakh",
        "1 million 200 thousand cars": "1 million 200 thousand",
        "2 500 ml bottles": "2 500",
        "the numbers 3,5 and 7": "3,5",
        "1,250 kg and 2,5 kg": "2,5",
        "add 5,300,4 up": "5,300,4",
        "5‰ of 2000": "5‰",
        "√2 metres and 3 more": "√2",
        "2π metres": "2π",
        "5² + 3 tiles": "5²",
        "there are 5! ways": "5!",
        "at 2:15 pm": "2:15",
        "he is 5'6\" tall": "5'6\"",
        "5-10 apples": "5-10",
        "she has >5 pens": ">5",
        "0.333... of 9": "0.333...",
        "on 3/4/2020": "3/4/2020",
        "⑤ hens and 3万 ants": "⑤",
        "Add 47 to 38. Round to the nearest ten.": "Round to the nearest ten",
    }.items(),
)
def test_a_form_that_is_not_understood_is_named(typed, named):
    assert read(typed)[1] == named


def test_a_story_may_not_lose_a_calculation_or_a_counting_word():
    assert unused_mathematics("Al has 100-(20+5)*3 figs.", parse("n1")) == "100-(20+5)*3"
    assert unused_mathematics("Al has 7 gross of figs.", parse("n1")) == "7 gross"
    assert unused_mathematics("Al has 7 gross of figs.", parse("n1 * 144")) == ""
    assert unused_mathematics("Al has 1/2 - 1/3 of a 3 x 4 grid.", parse("n1")) == ""


def grouped(value, mark):
    return f"{value:,}".replace(",", mark)


def scaled(value, factor):
    return format_number(Fraction(value, int(factor)))


WHOLE_FORMS = [
    str,
    *(lambda value, mark=mark: grouped(value, mark) for mark in ", '’_\u00a0\u202f"),
    *(
        lambda value, suffix=suffix, factor=factor: scaled(value, factor) + suffix
        for suffix, factor in {
            "k": 1e3,
            "K": 1e3,
            " thousand": 1e3,
            " lakh": 1e5,
            "M": 1e6,
            "mn": 1e6,
            "bn": 1e9,
        }.items()
    ),
    *(lambda value, power=power: scaled(value, 1e4) + power for power in ["e4", "×10⁴", " x 10^4", r" \times 10^{4}"]),
    lambda value: str(value).translate(str.maketrans("0123456789", "０１２３４５６７８９")),
]


@given(st.integers(1000, 10**9), st.sampled_from(WHOLE_FORMS), st.sampled_from(["{} apples", "${}", "£{} in coins"]))
def test_one_whole_number_in_many_forms(value, form, frame):
    assert read(f"A shop has {frame.format(form(value))}. It loses 7.") == ([value, 7], "")


@given(st.integers(0, 999), st.integers(1, 99), st.sampled_from(".,·"), st.sampled_from(["{} kg", "€{}", "{} litres"]))
def test_one_decimal_in_many_forms(whole, cents, mark, frame):
    written = frame.format(f"{whole}{mark}{cents:02}")
    assert read(f"Each is {written}. Take 7.") == ([whole + Fraction(cents, 100), 7], "")


@given(st.characters(categories=["Sm", "So", "Nl", "Mn"], min_codepoint=0x2230, max_codepoint=0xFDFF), st.booleans())
def test_a_strange_sign_on_a_number_is_never_dropped(sign, before):
    assume(sign not in "≈≠≤≥⋅")
    written = f"{sign}12" if before else f"12{sign}"
    assert sign in read(f"A shop has {written} apples. It loses 7.")[1]


@pytest.mark.parametrize(
    "before", ["", "3. ", "Q3 ", "Question 3(b): ", "(3) ", "#3 ", "Question 3 of 10: ", "2.4) ", "b) ", "[2 marks] "]
)
@pytest.mark.parametrize(
    "after",
    [
        *("", " [2]", " (2)", " (5 points)", " 2 marks", " [Total: 3]", " Answer: ____", " Round to 2 places."),
        *(" (Give your answer correct to 3 s.f.)", " Round your answer to the nearest tenth, if necessary. [2]"),
        *(" A) 14 B) 48 C) 2 D) 68", "\n(a) 14 pens\n(b) 48 pens", " Options: A. 14, B. 48, C. none [1 mark]"),
    ],
)
def test_what_surrounds_a_question_is_left_out(before, after):
    question = "6 boxes hold 8 pens each. How many pens are there?"
    assert normalise(before + question + after) == question


@pytest.mark.parametrize(
    "text",
    [
        "Tom answers 4 easy questions (2 points) and 3 hard ones (5 points). What does he score?",
        "How many points are 3 hard questions (5 points)",
        "Al has 3 figs. (a) How many has he? (b) What is left of 2?",
        "theta: 1. Points: (3, 2) and (1, 6). Last x: 4.",
        "(3) + 4",
        "Problem 3 has 5 parts. Find the norm of [2]",
    ],
)
def test_what_belongs_to_a_question_stays(text):
    assert normalise(text) == text


@pytest.mark.parametrize("text", ["a $13.45 T-shirt", "a $5 t shirt", "$2 M&Ms", "a $9 B-movie ticket"])
def test_the_first_letter_of_a_thing_is_no_scale(text):
    assert normalise(text) == text
