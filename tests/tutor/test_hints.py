import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import mwplib
from mwplib import Problem, parse
from mwplib.expression.steps import steps
from mwplib.tutor import naming, selection, sources
from mwplib.tutor.hints import Hints
from mwplib.tutor.typeset import pretty

ROLLS = "A baker fills 4 trays with 12 rolls each. How many rolls does she bake?"


def solved(text, formula):
    problem = replace(Problem.unsolved(text), expression=parse(formula), topic="Any")
    return replace(problem, answer=problem.gold.value(problem.values))


def value(printed):
    """Of a formula as a student sees it."""
    printed = re.sub(
        "[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: "^" + m[0].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")), printed
    )
    printed = re.sub(r"\|(.*)\|", r"abs(\1)", printed)
    for old, new in {"√": "sqrt", "ln": "log", "₂": "2", "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")"}.items():
        printed = printed.replace(old, new)
    return parse(printed.replace(" = ", " == ")).value()


@pytest.fixture(scope="module")
def exercises():
    return mwplib.quiz(count=400, seed=5)


def test_every_step_is_true_as_printed(exercises):
    for exercise in exercises:
        for hint in exercise.hints.value + exercise.hints.example:
            operation = pretty(hint.expression, {})
            assert value(operation) == hint.result
            outcome = hint.text.rpartition(operation)[2]
            if not hint.expression.operands:  # the question gives its own answer, as for a median
                assert hint.text.endswith(f"= {operation}")
                continue
            if hint.expression.is_comparison:
                assert outcome == (" is true" if hint.result else " is false")
                continue
            assert outcome[:3] in (" = ", " ≈ ")
            for sign, number in re.findall(r" ([=≈]) (\S+)", outcome):
                wanted = Fraction(hint.result) if sign == "=" else Fraction(f"{float(hint.result):.5e}")
                assert value(number) == wanted
        assert exercise.hints.value[-1].result == pytest.approx(exercise.answer, rel=1e-5)


def test_no_hint_has_a_tag_and_no_example_has_the_answer(exercises):
    for exercise in exercises:
        assert not re.search(r"\bn\d", repr(exercise.hints))
        if exercise.hints.example and not exercise.expression.is_comparison and exercise.expression.head != "sign":
            shown = exercise.hints.example[-1:] if exercise.answer in (0, 1, 2) else exercise.hints.example
            assert all(hint.result != exercise.answer for hint in shown)
    assert sum(bool(exercise.hints.example) for exercise in exercises) >= 396


def test_a_rounded_operand_has_the_digits_that_its_step_needs():
    assert [str(step) for step in steps(parse("sqrt(10001) - 100"))] == [
        "sqrt(10001) ≈ 100.005",
        "100.00499988 - 100 = 0.00499988",
    ]


@pytest.mark.parametrize(
    ("text", "formula", "expected"),
    [
        (ROLLS, "n1 * n2", "trays × rolls"),
        ("Mia has a dozen eggs and breaks 5. How many are left?", "n1 - n2", "“a dozen eggs” − “breaks 5”"),
        ("Of $20 he spends $3 on tea.", "n1 - n2", "“$20” − “$3 on tea”"),
        ("She has 9 figs and eats 2 figs.", "n1 - n2", "“9 figs” − “2 figs”"),
        (r"Let $\theta = [2, 3]$, and b is 1.", "n1 + n2 ^ 2 + n3", "θ₁ + θ₂² + b"),
        ("If y = 3x and w · x = 2, take θ_0 = 4.", "n1 * n2 + n3", "“3” × “2” + θ₀"),
    ],
)
def test_a_number_goes_by_the_questions_own_name(text, formula, expected):
    problem = solved(text, formula)
    assert pretty(problem.gold, naming.names(problem, {})) == expected


def test_the_expression_grows_from_its_leaves_and_the_example_stays_sensible():
    draft = sources.typed(solved("Share 30 plums, less 6 bad ones, among 4 girls.", "(n1 - n2) / n3"), "arithmetic")
    hints = Hints.of(draft.worked, draft.examples())
    assert [hint.text for hint in hints.expression[1:]] == [
        "First work out plums − “bad ones”.",
        "The answer is (plums − “bad ones”) ÷ girls.",
    ]
    assert hints.stages()["Step 1"] == ["plums − “bad ones” = 30 − 6 = 24"]
    assert all(hint.result > 0 and hint.result % 1 == 0 and hint.result != 6 for hint in hints.example)


def test_mwp_hints(mwp):
    found = json.loads(mwp("hints", ROLLS, "--json")[1])
    assert (found["topic"], found["value"][-1]["result"]) == ("Arithmetic", 48)
    assert all(parse(step["expression"]).value() == step["result"] for step in found["value"] + found["example"])
    assert found["example"][-1]["result"] != 48


def test_a_typed_course_question_takes_its_familys_labels():
    hints = mwplib.hints("A perceptron's data has radius 6 and margin 2. At most how many mistakes does it make?")
    assert hints.expression[-1].text == "The answer is (R ÷ γ)²."
    assert hints.stages()["Formula"] == ["bound = (R ÷ γ)²", "Here R = 6, γ = 2."]


def test_a_declined_question_gets_no_hints(mwp):
    found = json.loads(mwp("hints", "Why does dropout reduce overfitting?", "--json")[1])
    assert found["expression"] == found["value"] == found["example"] == [] and found["reason"]


@pytest.mark.parametrize("family", selection.bundled(), ids=lambda family: family.name)
def test_every_family_has_a_short_ladder_that_stops_before_the_answer(family):
    for exercise in mwplib.quiz(family.name, 6):
        stages = exercise.hints.stages()
        titles = list(stages)
        assert len(titles) <= 8 and titles[:3] == ["Idea", "Formula", "Step 1"] and titles[-1] == "Example"
        last_hint, last_step = stages[titles[-2]][-1], exercise.hints.solution()[-1]
        assert last_hint in last_step and not last_step.endswith(last_hint)
        if not exercise.expression.is_comparison:
            assert float(value(last_step.split()[-1])) == pytest.approx(exercise.answer, rel=1e-5)


def test_gradient_descent_is_taught_by_its_derivative():
    stages = mwplib.quiz("gd_step_theta", 1)[0].hints.stages()
    assert "derivative" in stages["Idea"][0] and stages["Step 2"][-1].startswith(
        "derivative = k × inner^(k − 1) × a = "
    )


UNIT = """format = 1
topic = "Units"
formula = "relu(z)"
let.z = "dot(w, x) + b"
wordings = ['A unit has weights {w} and bias {b}. What does it output for {x}?']
quantities.w = { choose = [2], length = 2 }
quantities.x = { choose = [3], length = 2 }
quantities.b = { choose = [-5] }
quantities.idle = { choose = [1] }
"""


def test_let_names_stay_names(tmp_path):
    (tmp_path / "unit.toml").write_text(UNIT)
    assert mwplib.quiz(count=1, families=tmp_path)[0].hints.stages() == {
        "Formula": ["z = w · x + b", "answer = ReLU(z)", "Here w = [2, 2], x = [3, 3], b = −5."],
        "Step 1": ["z = w · x + b = 2 × 3 + 2 × 3 + (−5) = 7"],
        "Step 2": ["answer = ReLU(z) = max(0, 7)"],
    }


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('name = "out", formula = "z + 1"', "steps.out: the last step gives 8, where the formula gives 7"),
        ('name = "out", formula = "w * x"', "steps.out: the last step must give the answer"),
        ('name = "out", formula = "z * idle"', "steps.out: it uses 'idle'"),
        ('name = "b", formula = "z"', "steps.b: a quantity has this name"),
    ],
)
def test_steps_that_do_not_lead_to_the_answer_are_refused(tmp_path, step, message):
    (tmp_path / "unit.toml").write_text(f"{UNIT}steps = [{{ {step} }}]")
    with pytest.raises(mwplib.InputError, match=message):
        mwplib.quiz(count=1, families=tmp_path)


def test_a_long_calculation_takes_eight_presses_at_most():
    assert 5 <= len(mwplib.hints(" + ".join(f"{n} * {n + 2}" for n in range(2, 16))).ladder) <= 8


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("There are 7 days in a week. How many days are in 6 weeks?", "7 days"),
        ("An hour has 60 minutes. How many minutes are in 3 hours?", "60 minutes"),
        ("Jo works 5 days a week for 9 weeks. How many days is that?", "5 days"),
        ("A spider has 8 legs. How many legs do 3 spiders have?", "8 legs"),
    ],
)
def test_an_example_stays_true_of_the_world(text, fact):
    examples = [each.problem.text for each in sources.typed(solved(text, "n1 * n2"), "arithmetic").examples()]
    assert examples and all(fact in example for example in examples)
