from fractions import Fraction
from itertools import pairwise

import pint
import pytest

from mwplib import parse
from mwplib.text import find_quantities
from mwplib.text.answer_unit import answer_unit, singular
from mwplib.text.conversions import SYSTEMS
from mwplib.text.units import mixed_units

# Where a word names two units, the one that is meant beside another.
IN_PINT = {
    ("years", "decades"): ("year", "decayear"),
    ("decades", "centuries"): ("decayear", "century"),
    ("kilograms", "tons"): ("kg", "tonne"),
    ("ounces", "cups"): ("floz", "cup"),
    ("days", "years"): ("day", "common_year"),
}


def test_each_factor_but_those_of_money_is_pints():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    for sizes in (system for system in SYSTEMS if not {"cents", "pence"} & system.keys()):
        for pair in pairwise(sizes):
            smaller, larger = IN_PINT.get(pair, pair)
            assert registry.convert(Fraction(1), larger, smaller) == Fraction(sizes[pair[1]]) / sizes[pair[0]], pair


@pytest.mark.parametrize(
    ("text", "tree", "unit"),
    [
        ("A book costs $4.50. How much do 3 books cost?", "n1 * n2", "dollars"),
        ("A snail crawls 260 cm. How many metres is that?", "n1 / 100", "metres"),
        ("A rope is 2 m, and another 50 cm. How long are both?", "n1 + n2 / 100", "metres"),
        ("A rope is 2 m, and another 50 cm. How long are both?", "n1 * 100 + n2", "centimetres"),
        ("A triangle has base 10 cm and height 6 cm. What is its area?", "n1 * n2 / 2", "square centimetres"),
        ("A rug covers 24 square feet and is 4 feet wide. How long is it?", "n1 / n2", "feet"),
        ("I drive 120 miles at 60 mph. How long does it take?", "n1 / n2", "hours"),
        ("I drive 120 miles in 2 hours. Find my speed in miles per hour.", "n1 / n2", "miles per hour"),
        ("Rice is $2 per kg, and I spend $10. How much rice do I get?", "n2 / n1", "kilograms"),
        ("I have 3 quarters and 4 dimes. How much money is that?", "n1 * 25 + n2 * 10", "cents"),
        ("It runs from 9:45 to 10:20. How long is it?", "(n3 - n1) * 60 + n4 - n2", "minutes"),
        ("Of 20 seeds 5 sprout. What percent sprout?", "n2 / n1 * 100", "percent"),
        (
            "I have $5, and a pen costs 80 cents less 10%. How much money is left?",
            "n1 * 100 - n2 * (1 - n3 / 100)",
            "cents",
        ),
        ("A $40 coat has 15% off. How much do I save?", "n1 * n2 / 100", "dollars"),
        ("Pens cost 50 cents each. How much do 6 pens cost?", "n1 * n2 / 100", ""),
        ("A 2 m ribbon is cut into 8 pieces. How long is each?", "n1 * 100 / n2", ""),
        ("Class A has 24, and class C 6 more. What is the number of pupils in C?", "n1 + n2", ""),
        ("It was 5 C and rose to 13 C. What is the change?", "n2 - n1", ""),
        ("I buy 3 kg of rice at Rs 20 each. How much is that?", "n1 * n2", ""),
        ("A garden is 6 by 4 metres. How much turf covers it?", "n1 * n2", ""),
        ("A garden is 6 by 4 metres. How many metres squared is that?", "n1 * n2", "square metres"),
        ("I have 12 litres of juice. How many litre jugs can I fill?", "n1", ""),
        ("Pens cost $3 each. How many pens can I buy for $12?", "n2 / n1", ""),
        ("He reads 5 pages in each of 3 days. How much does he read?", "n1 * n2", ""),
        ("Of a 6 m rope I use 2 m. What fraction is that?", "n2 / n1", ""),
    ],
)
def test_the_unit_of_an_answer(text, tree, unit):
    assert answer_unit(text, find_quantities(text), parse(tree)) == unit


def test_a_time_of_day_is_no_sum_in_pence():
    text = "I earn $12 from 3 p.m. and $5 more later."
    assert mixed_units(text, find_quantities(text), parse("n1 + n2 + n3")) == ""


def test_one_of_a_unit():
    assert list(map(singular, ["square feet", "miles per hour", "percent"])) == [
        "square foot",
        "mile per hour",
        "percent",
    ]
