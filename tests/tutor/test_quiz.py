import re

import pytest

import mwplib
from mwplib.evaluation.guessing import blind_scores
from mwplib.tutor.exercises import topics


@pytest.fixture(scope="module")
def choices():
    return mwplib.quiz(count=1300, seed=1, kind="choice")


def test_choices_are_distinct_plain_decimals_with_one_right(choices):
    for exercise in choices:
        assert len({float(each.text) for each in exercise.options}) == (2 if exercise.expression.is_comparison else 4)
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
        return type(exercise)(**vars(exercise) | {"options": options})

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
