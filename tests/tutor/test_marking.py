"""The table of cases is in conftest.py, and test_browser.py puts the same one to the page."""

import mwplib
from mwplib.tutor.marking import MESSAGES


def verdict(exercise, typed):
    try:
        option = exercise.mark(typed)
    except mwplib.InputError:
        return "unread"
    cases = {message: case for case, message in MESSAGES.items()}
    return "right" if option.right else cases.get(option.feedback, "wrong")


def test_the_library_marks_each_case(marked):
    found = [(typed, expected, verdict(exercise, typed)) for exercise, cases in marked for typed, expected in cases]
    assert [case for case in found if case[1] != case[2]] == []


def test_the_widget_marks_each_case(marked):
    tutor = mwplib.Tutor(seed=0)
    for exercise, cases in marked:
        for typed, expected in cases:
            tutor._pose(exercise)
            tutor.check(typed)
            assert ({"right": "Right.", "wrong": "Not yet."} | MESSAGES)[expected] in tutor.verdict.value


def test_a_family_that_declares_its_unit_takes_no_other():
    [exercise] = mwplib.quiz("metric_lengths", 1)
    assert [verdict(exercise, f"{exercise.answer}{unit}") for unit in ("", " cm", " m")] == ["right", "right", "unit"]
    [exercise] = mwplib.quiz("percent_of", 1)
    assert verdict(exercise, f"{exercise.answer}%") == "wrong"
