import re

import pytest

from mwplib import InputError, paths
from mwplib.generators.families import built_in, load_family

GOOD = """format = 1
topic = "Perceptrons"
formula = "(R / gamma) ^ 2"
require = ["gamma <= R"]
wordings = ["No training point lies farther than {R} from the origin, and the margin is {gamma}. Bound the updates."]
quantities.R = { label = "R", min = 1, max = 20 }
quantities.gamma = { label = "γ", choose = [0.25, 0.5, 1, 2, 4] }
mistakes = [{ formula = "R / gamma", feedback = "The ratio is squared." }]
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "bound.toml").write_bytes(text.encode(encoding))
        return load_family(tmp_path / "bound.toml")

    return load


def test_questions_are_distinct_and_meet_the_conditions(load):
    questions = load(GOOD).questions(50)
    assert len({problem.text for problem in questions}) == 50
    assert all(p.answer == (p.values["n1"] / p.values["n2"]) ** 2 >= 1 for p in questions)


def test_a_file_saved_on_windows_gives_the_same_questions(load):
    assert load(GOOD.replace("\n", "\r\n"), "utf-8-sig").questions(5) == load(GOOD).questions(5)


def test_another_encoding_is_named(load):
    with pytest.raises(InputError, match=r"bound\.toml: the file is not UTF-8"):
        load(GOOD, "utf-16")


@pytest.mark.parametrize(
    ("old", "new", "field", "cause"),
    [
        ("format = 1", "format = 2", "format", "should be 1, not 2"),
        ("format = 1", 'format = "1"', "format", "not '1'"),
        ("format = 1", "format =\N{NO-BREAK SPACE}1", "not valid TOML", "no-break space"),
        ('"Perceptrons"', "“Perceptrons”", "not valid TOML", "left double quotation mark"),
        ("topic =", "topics =", "topics", "no such field"),
        ("(R / gamma) ^ 2", "(R / gama) ^ 2", "formula", "'gama' is not a quantity"),
        ("(R / gamma) ^ 2", "(R / gamma ^ 2", "formula", "')' is missing"),
        ("(R / gamma) ^ 2", "R(gamma)", "formula", "a product needs '*'"),
        ("(R / gamma) ^ 2", "ln(R)", "formula", "log is natural"),
        ("(R / gamma) ^ 2", "norm(R)", "formula", "needs vectors"),
        ("(R / gamma) ^ 2", "R / (gamma - gamma)", "formula", "division by zero"),
        ("gamma <= R", "gamma > 100", "require[1]", "no values fit"),
        ("gamma <= R", "gamma + R", "require[1]", "must be a comparison"),
        ("{gamma}.", "{margin}.", "wordings[1]", "{margin} names no quantity"),
        ("{gamma}.", "small.", "wordings[1]", "does not give 'gamma'"),
        ("than {R}", "than x{R}", "wordings[1]", "cannot be read as a number"),
        ("min = 1,", "min = 30,", "quantities.R", "min is above max"),
        ("min = 1,", 'min = "1",', "quantities.R.min", "without quotes"),
        ('"R / gamma", f', '"R / g", f', "mistakes[1].formula", "'g' is not a quantity"),
        ("Bound the", r"With $\gamma$, bound the", "not valid TOML", "single quotes"),
        ("Bound the", r"With $\frac{1}{2}$, bound the", "wordings[1]", r"double quotes spoil \frac"),
        ("Bound the", r"With $2 \times 3$, bound the", "wordings[1]", r"double quotes spoil \times"),
        ("The ratio", r"The $\beta$", "mistakes[1].feedback", r"double quotes spoil \beta"),
        ('"Perceptrons"', "'Rosenblatt's rule'", "not valid TOML", "apostrophe"),
        ("{gamma}.", "{gamma:.1f}.", "wordings[1]", "unknown form"),
    ],
)
def test_a_fault_names_the_file_the_field_and_the_cause(load, old, new, field, cause):
    with pytest.raises(InputError, match=".*".join(map(re.escape, ["bound.toml: ", f"{field}: ", cause]))):
        load(GOOD.replace(old, new))


def test_more_questions_than_a_family_has(load):
    with pytest.raises(InputError, match="only 96 distinct value sets"):
        load(GOOD).questions(97)


def test_the_example_in_the_docs_loads(load):
    page = (paths.project() / "docs" / "families.md").read_text(encoding="utf-8")
    answers = [problem.answer for problem in load(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).questions(10)]
    assert answers.count(0) == 5


@pytest.mark.parametrize("family", built_in().values(), ids=built_in())
def test_each_wording_gives_the_formulas_answer_from_its_own_text(family):
    questions = family.questions(3 * len(family.wordings))
    assert len({problem.wording for problem in questions[: len(family.wordings)]}) >= 15
    assert all(problem.gold.value(problem.values) == problem.answer for problem in questions)
