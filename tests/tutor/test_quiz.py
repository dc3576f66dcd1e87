import math
import re
from dataclasses import replace

import pytest

import mwplib
from mwplib.generators.families import syllabus
from mwplib.tutor.guessing import blind_scores
from mwplib.tutor.selection import topics
from mwplib.tutor.working import two_answers


@pytest.fixture(scope="module")
def choices():
    return mwplib.quiz(count=100 * len(topics()), seed=1, kind="choice")


def test_choices_are_distinct_plain_decimals_with_one_right(choices):
    for exercise in choices:
        assert len({float(each.text) for each in exercise.options}) == (2 if two_answers(exercise.expression) else 4)
        assert exercise.expression.value() == exercise.answer
        for option in exercise.options:
            assert re.fullmatch(r"-?\d+(\.\d*[1-9])?", option.text)
            assert option.right == (abs(float(option.text) - exercise.answer) <= exercise.tolerance + 1e-12)
            assert option.right != bool(option.feedback)
            assert exercise.mark(option.text) == option


def test_no_blind_strategy_beats_chance_by_ten_points(choices):
    scores = blind_scores(choices)
    assert scores.mean().max() < 30
    by_looks = scores.drop(columns=["first", "last", "not: first", "not: last"])  # places are drawn, and so vary more
    assert by_looks.groupby(level=0).mean().max().max() < 35


def test_nor_in_short_quizzes():
    assert blind_scores([each for seed in range(80) for each in mwplib.quiz((), 5, seed, "choice")]).mean().max() < 35


def test_the_measure_sees_a_cue(choices):
    def ordered(exercise):
        options = sorted(exercise.options, key=lambda option: not option.right)
        return replace(exercise, options=options)

    assert blind_scores(list(map(ordered, choices[:50])))["first"].mean() == 100


def test_a_quiz_is_seeded_distinct_and_spread_over_the_topics(choices):
    assert len({each.text for each in choices}) == len(choices)
    assert {sum(each.topic == topic for each in choices) for topic in topics()} == {100}
    assert mwplib.quiz(seed=3) == mwplib.quiz(seed=3) != mwplib.quiz(seed=4)


def test_a_familys_mistake_gets_its_feedback():
    exercise = next(each for each in mwplib.quiz("mistake bound", 20) if each.answer not in (1, 4))
    ratio = exercise.expression.operands[0].value()
    assert not exercise.mark(str(ratio)).right and "squar" in exercise.mark(str(ratio)).feedback
    assert exercise.mark(str(exercise.answer)).right


def one_question(tmp_path, wording, formula, x, topic="Any"):
    fields = f'format = 1\ntopic = "{topic}"\nformula = "{formula}"\nquantities.x.choose = [{x}]\n'
    (tmp_path / "one.toml").write_text(f"{fields}wordings = ['{wording}']", encoding="utf-8")
    return mwplib.quiz(count=1, families=tmp_path / "one.toml")[0]


@pytest.mark.parametrize(
    ("wording", "x", "printed"),
    [
        ("${x}^2$", -5, "$(-5)^2$"),
        ("{x}²", -5, "(−5)²"),
        ("$3 - {x}$", -5, "$3 - (-5)$"),
        ("$2^{x}$", 14, "$2^{14}$"),
        ("$2^{x}$", -3, "$2^{-3}$"),
        (r"$\sqrt{x}$", 16, r"$\sqrt{16}$"),
        (r"$\frac{1}{x}$", 14, r"$\frac{1}{14}$"),
        (r"$\frac{{x}}{2}$", 14, r"$\frac{14}{2}$"),
        ("the tip on ${x}", 6.6, "the tip on $6.60"),
        ("${x} + y$", 6.6, "$6.6 + y$"),
    ],
)
def test_a_value_means_in_print_what_it_means_in_the_key(tmp_path, wording, x, printed):
    assert one_question(tmp_path, f"Find {wording}.", "x + 1", x).text == f"Find {printed}."


def test_an_answer_that_needs_rounding_says_how_in_any_topic(tmp_path):
    exercise = one_question(tmp_path, "Share {x} by 7.", "x / 7", 200, "Arithmetic")
    assert "two decimals" in exercise.instruction
    assert exercise.mark(28.57).right


def test_feedback_says_which_place_it_means(tmp_path):
    exercise = one_question(tmp_path, "Take {x}.", "(x + 1) * (7 - 1)", 4)
    assert exercise.mark(40).feedback == "In 7 − 1, this adds 1, which should be subtracted."


def test_a_habit_strikes_at_every_place(tmp_path):
    exercise = one_question(tmp_path, "Take {x}.", "log2(x) + log2(8)", 4)
    assert "natural logarithm" in exercise.mark(math.log(32)).feedback


def test_a_mistake_needs_its_numbers_in_the_question():
    offered = [each for each in mwplib.quiz("recall", 60) if "That is precision" in repr(each.options)]
    assert offered and all(re.search("FP|false positives|wrongly blocks|alarms", each.text) for each in offered)


def test_a_choice_is_a_possible_answer():
    def offered(*families):
        return {float(each.text) for exercise in mwplib.quiz(families, 80, kind="choice") for each in exercise.options}

    assert offered("classify_point") == {1, -1}
    assert all(0 <= value <= 1 for value in offered("softmax", "sigmoid", "precision", "gini_impurity"))
    assert all(0 <= value <= 100 for value in offered("what_percent"))
    assert all(value >= 0 and value % 1 == 0 for value in offered("conv_length", "maxpool_length", "remainders"))


def test_an_instructors_mistakes_come_first_and_the_other_choices_keep_to_the_range_of_the_answers(tmp_path):
    (tmp_path / "share.toml").write_text(
        """format = 1
        topic = "Shares"
        formula = "100 * a / (a + b)"
        wordings = ["{a} pass and {b} fail. What percent pass?"]
        quantities = { a = { min = 31, max = 90 }, b = { min = 3, max = 20 } }
        mistakes = [{ formula = "a / (a + b)", feedback = "Mine." }, { formula = "b", feedback = "Mine too." }]"""
    )
    for exercise in mwplib.quiz(count=40, kind="choice", families=tmp_path):
        assert {"Mine.", "Mine too."} <= {option.feedback for option in exercise.options}
        assert all(0 <= float(option.text) <= 100 for option in exercise.options)


def test_arithmetic_by_grade_and_by_skill():
    for grade in range(1, 8):
        assert {each.topic for each in mwplib.quiz(count=12, grade=grade)} == {"Arithmetic"}
    assert all(0 < each.answer <= 20 for each in mwplib.quiz(count=40, grade=1))
    texts = [each.text for each in mwplib.quiz("Arithmetic", 3 * len(syllabus()))]
    assert all(any(re.search(form, text) for text in texts) for form in (r"\d%", r"\d/\d", r"\$\d+\.\d0", r"\d\.\d l"))
    assert not any(re.search(r"\$\d+\.(\d|\d{3,})\b", text) for text in texts)
    for exercise in mwplib.quiz(["money_change", "tip"], 10, kind="choice"):
        assert all(re.fullmatch(r"\$\d+\.\d\d", exercise.label(option)) for option in exercise.options)


def test_the_rounding_that_is_asked_for_is_enough():
    for exercise in mwplib.quiz(["sigmoid", "softmax"], 40):
        assert exercise.mark(f"{exercise.answer:.3g}".replace(".", ",")).right
        assert not exercise.mark(f"{exercise.answer * 1.02:.6f}").right


def test_a_family_can_be_asked_for_all_of_its_questions(awkward):
    assert len({each.text for each in mwplib.quiz(count=12, families=awkward[0])}) == 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--topic perceptron", "no topic 'perceptron'. Did you mean 'perceptrons'?"),
        ("--families mine.toml --count 13", "Only 12 distinct questions"),
        ("--families none.toml", "none.toml: No such file"),
        ("--grade 9", "Their grades are 1, 2, 3, 4, 5, 6, 7."),
        ("--topic Perceptrons --grade 3", "They have no grades."),
        ("--count 0", "from 1 to 10,000"),
        ("--kind essay", "numeric or choice"),
        ("--format pdf", "moodle, gift, qti, html"),
    ],
)
def test_a_wrong_call_leaves_the_old_file(mwp, awkward, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.xml").write_text("last week's")
    status, _, messages = mwp("quiz", "--format", "moodle", "--out", "quiz.xml", *arguments.split())
    assert (status, message in messages) == (2, True)
    assert (tmp_path / "quiz.xml").read_text() == "last week's" and len(list(tmp_path.iterdir())) == 2


def test_list(mwp):
    assert re.search(r"^Perceptrons +classify_point, ", mwp("quiz", "--list")[1], re.MULTILINE)
