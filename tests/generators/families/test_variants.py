"""Matrices, functions that look at values, optional quantities and switches."""

from fractions import Fraction

import pytest

import mwplib
from mwplib.expression.syntax import read_infix
from mwplib.generators.families import course_family, formulas, load_family
from mwplib.generators.families.functions import Known

GIVEN = {
    "A": ((2, 2), [1, 2, 3, 4]),
    "B": ((3, 3), [2, 0, 1, 1, 3, 2, 1, 1, 4]),
    "x": ((4,), [7, 1, 5, 2]),
    "k": ((), [3]),
}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        *{"x[k]": 5, "x[-1]": 2, "sort(x)[k]": 5, "median(x)": 3.5, "argmin(x)": 2, "prod(x)": 70}.items(),
        *{"sum(select(x, x > 2))": 12, "sum(slice(x, 2, k))": 6, "dot(places(x), x)": 32, "comb(5, k)": 10}.items(),
        *{"A[2][1]": 3, "det(B)": 18, "sum(diag(B))": 9, "matmul(A, transpose(A))[1][2]": 11, "len(A)": 2}.items(),
        *{"rowsums(A * vector(10, 1))[2]": 34, "cases(k > 5, 1 / 0, 8)": 8, "sum(softmax(x))": 1}.items(),
        *{
            "tanh(0.5)": 0.46211716,
            "log10(1000)": 3,
            "cumsum(x)[3]": 13,
            "factorial(k)": 6,
            "pairgaps(x, x)[1][2]": 6,
            "softplus(0)": 0.69314718,
        }.items(),
    ],
)
def test_a_function(formula, expected):
    scope = {name: formulas.symbol(name, shape) for name, (shape, _) in GIVEN.items()}
    values = {
        entry: Fraction(value)
        for name, (shape, numbers) in GIVEN.items()
        for entry, value in zip(formulas.entries(name, shape), numbers, strict=True)
    }
    assert formulas.number(read_infix(formula), scope, Known(values)).value(values) == pytest.approx(expected)


def test_a_questions_words_decide_its_switch_and_its_defaults():
    for problem in course_family("variance").questions(60):
        unbiased = any(words in problem.text for words in ("sample", "unbiased", "n - 1", "Bessel", "one less"))
        assert problem.gold.operands[1].head == "-" if unbiased else not problem.gold.operands[1].operands
    for problem in course_family("softmax_probability").questions(30):
        assert ("/ 1)" in str(problem.gold)) != ("temperature" in problem.text or "T =" in problem.text)


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ("Take {x}.", "does not set the switch 'f'"),
        ("Take {x}.{f=cube}", "names no option"),
        ("{f} {x}.", "needs words"),
    ],
)
def test_a_wording_must_settle_each_switch(tmp_path, wording, message):
    (tmp_path / "f.toml").write_text(
        f'format = 1\ntopic = "T"\nformula = "f"\nwordings = ["{wording}"]\nquantities.x.choose = [3]\n'
        'switches.f.options = { twice = { formula = "2 * x" }, square = { formula = "x ^ 2" } }'
    )
    with pytest.raises(mwplib.InputError, match=message):
        load_family(tmp_path / "f.toml")
