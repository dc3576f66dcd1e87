"""From roles to an answer, with no model."""

from fractions import Fraction

import pytest

from mwplib import Problem
from mwplib.generators.families import Family, course_family
from mwplib.solver.reader.numbers import with_slot_numbers
from mwplib.solver.reader.slots import IDLE, SETTING, Unfilled, fill


def read(name, text, roles, **options):
    family = name if isinstance(name, Family) else course_family(name)
    depths = {name: bool(each.length) + bool(each.rows) for name, each in family.file.quantities.items()}
    roles = [{"-": IDLE, "!": SETTING}.get(role, role) for role in roles.split()]
    return fill(family, depths, with_slot_numbers(Problem.unsolved(text)), roles, options)


def test_a_list_may_be_longer_than_the_familys_and_a_default_is_shown():
    filled = read("variance", f"Variance of {list(range(1, 26))} after 3 runs?", "x " * 25 + "-", divisor=None)
    assert filled.problem.answer == 52 and filled.defaults() == {"divisor": "population"}
    said = read("variance", "Sample variance of 1, 2 and 6?", "x x x", divisor="sample")
    assert (said.problem.answer, said.slots(), said.defaults()) == (7, {"x": "[1, 2, 6]", "divisor": "sample"}, {})


@pytest.mark.parametrize("index", ["the last class", "the third class", "the 3rd class", "class 3"])
def test_an_index_in_words_or_in_digits(index):
    filled = read("softmax_probability", f"Logits [1, 2, 3]: softmax of {index}?", "z z z k")
    assert filled.problem.answer == pytest.approx(0.66524096) and filled.defaults() == {"temperature": "1"}


def test_a_percentage_is_a_share_and_a_power_of_ten_one_number():
    assert read("f1_score", "Precision 50%, recall 25 percent.", "p r").problem.answer == Fraction(1, 3)
    assert read("mistake_bound", "R = 1, margin 10^-2.", "R gamma").problem.answer == 10_000


@pytest.mark.parametrize(
    ("name", "text", "roles", "message"),
    [
        ("precision", "40 true positives and 30 true negatives.", "tp -", "it does not give FP"),
        ("mistake_bound", "R = 6 or 7, margin 2.", "R R gamma", "more than one value for R"),
        ("cosine_similarity", "[1, 2, 3] and [4, 5].", "u u u v v", "v has 2 entries where 3 are expected"),
        ("sigmoid", "z = 1. The slope is 2.", "z !", "no place for “The slope is 2”"),
        ("softmax_probability", "[1, 2], class 5.", "z z k", "an index must be"),
        ("f1_score", "Precision 80, recall 60.", "p r", "cannot be right"),
    ],
)
def test_a_decline_names_its_cause(name, text, roles, message):
    with pytest.raises(Unfilled, match=message):
        read(name, text, roles)


@pytest.mark.parametrize("matrix", ["[[1, 2], [3, 4]]", "[1 2; 3 4]", "rows (1, 2) and (3, 4)", "[[1, 2, 3], [4]]"])
def test_a_matrix_has_the_rows_that_the_text_gives_it(tmp_path, matrix):
    (tmp_path / "det.toml").write_text(
        'format = 1\ntopic = "T"\nformula = "det(A)"\nwordings = ["{A}"]\n'
        "quantities.n.choose = [2]\nquantities.A = { rows = 'n', length = 'n', min = 1, max = 9 }"
    )
    if matrix.endswith("[4]]"):
        with pytest.raises(Unfilled, match="rows of A cannot be told apart"):
            read(Family(tmp_path / "det.toml"), matrix, "A A A A")
    else:
        assert read(Family(tmp_path / "det.toml"), matrix, "A A A A").problem.answer == -2
