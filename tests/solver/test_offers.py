from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from mwplib import Problem, parse
from mwplib.solver.api import SHIPPED
from mwplib.solver.offers import with_offers
from mwplib.solver.view import Viewer


def offered(text):
    problem = Problem.unsolved(text)
    return [tree.value(problem.values) for tree in with_offers(problem)[1].values()]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("A snail crawls 260 cm and then 190 cm. How many metres is that?", [100]),
        ("Tom has $2 and finds 25¢.", [100]),
        ("I have 3 quarters and 4 dimes.", [10, 25]),
        ("I'm 3 and it's a quarter of a 2 km walk.", []),
        ("She sleeps 8 hours a day for 2 months.", [24]),
        ("From 2:15 pm to 4:00 pm", [105]),
        ("From 11:30 to 1:10. How many hours?", [100, 60]),
        ("From 10 p.m. to 6:30 a.m.", [510]),
        ("From 12:30 am to noon", [690]),
        ("She finished at 4:00, and began at 3:20.", [680, 40]),
        ("It opens at 9:00 and closes at 22:00.", [780, 660]),
        ("From 7:00 in the morning to 9 o'clock at night", [840, 600]),
        ("From 12:00 noon to 3:30 pm", [210]),
        ("From half past 2 pm to 4 pm", []),
        ("From 8 am to 8 am the next day", []),
        ("I load 120 pounds of wheat from 8 a.m. to 2 p.m.", [360]),
        ("How many pounds are in 2 tonnes?", []),
        ("The mean of 5 cakes on Monday, 7 on Tuesday, 9 on Wednesday and 3 on Thursday", [6]),
        ("Over 3 days, 12, 15 and 18 cars were sold. Find the mean.", [15]),
        ("Find the median of 2 m, 150 cm and 3 m.", [100]),
        ("The mean of 10%, 20% and 60%", [30]),
        ("Share it in the ratio 3:5, or 2:7.", []),
        ("Find the median and the range of 9 kg, 2 kg, 4 kg and 7 kg.", [5.5, 7]),
        ("The mean and the mode of $3, $8 and $3", [Fraction(14, 3), 3]),
        ("The mode of 3, 8 and 4", []),
    ],
)
def test_what_is_offered(text, values):
    assert offered(text) == values


@given(st.integers(0, 1439), st.integers(1, 1439))
def test_the_minutes_between_two_times(start, length):
    def written(minutes):
        hour, minute = divmod(minutes % 1440, 60)
        return f"{hour % 12 or 12}:{minute:02} {'pm' if hour >= 12 else 'am'}"

    assert offered(f"From {written(start)} until {written(start + length)}")[0] == length


@pytest.mark.parametrize(
    ("text", "gold", "pointing"),
    [
        ("How many inches are 3 feet?", "n1 * 12", "n1 * n2"),
        ("From 2:15 to 4:45, less 10 minutes", "(n3 - n1) * 60 + n4 - n2 - n5", "n6 - n5"),
        ("How many hours from 2:15 to 4:45?", "n3 - n1 + (n4 - n2) / 60", "n5 / n6"),
        ("The mean of these 3: 9, 2 and 4", "(n2 + n3 + n4) / n1", "n5"),
        ("What is 5% of £7 in pence?", "n1 / 100 * n2 * 100", "n1 / 100 * n2 * 100"),
        ("Twice the median of 9, 2 and 4", "n1 * n4", "n1 * n5"),
        ("The median of 9, 2 and 4 without the last", "(n1 + n2) / 2", "(n1 + n2) / 2"),
    ],
)
def test_a_label_points_at_an_offer_that_it_works_out(text, gold, pointing):
    problem = replace(Problem.unsolved(text), expression=parse(gold))
    shown, trees = with_offers(problem)
    assert shown.gold == parse(pointing)
    assert shown.gold.substitute(trees).value(problem.values) == problem.gold.value(problem.values)


def test_the_decoder_and_the_formula_reader_point_into_one_question():
    viewer = Viewer(Tokenizer.from_file(str(SHIPPED / "tokenizer.json")), format=2)
    view = viewer.view(Problem.unsolved("The second rope is 40 cm. Add 2 m."))
    assert viewer.reader.spell(view.question.tokens[view.question.places]) == ["35", "2", "250"]
    assert viewer.reader.spell(view.question.tokens[view.slot_places]) == ["second", "35", "2"]
