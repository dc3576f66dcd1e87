from collections import Counter
from fractions import Fraction

import pytest

from mwplib.corpora import duplicates, unmasked
from mwplib.expression import parse
from mwplib.paths import PACKAGE_DATA
from mwplib.solver.training import evaluation_sets
from mwplib.solver.training.mixture import model_written, school


def test_every_skill_of_the_syllabus_has_problems():
    counts = Counter(school.skill(problem) for problem in school.problems())
    assert min(counts[path.stem] for path in PACKAGE_DATA.glob("syllabus/*.toml")) >= 100
    assert counts.total() >= 20_000


@pytest.mark.parametrize("source", school.SOURCES)
def test_a_tree_has_the_value_of_its_label_and_points_at_a_fraction_as_one_number(source):
    labels = [label for *_, label in model_written.questions(source)]
    for problem, label in list(zip(school.problems(source), labels, strict=True))[::10]:
        if problem.expression:
            assert problem.answer == pytest.approx(parse(label).value({"pi": school.PI}))
        else:
            assert problem.topic == label and model_written.kinds()[label] == ""
    problem = school.labelled(model_written.as_read("What is 2/5 of 30?", "", "", ""), "(2/5) * 30")
    assert (problem.expression, problem.answer) == (parse("n1 * n2"), Fraction(12))


def test_a_remainder_is_one_operation():
    problem = model_written.as_read("Put 23 eggs in boxes of 6. How many are left over?", "", "", "")
    assert school.labelled(problem, "23 - 6 * floor(23 / 6)").gold == parse("mod(n1, n2)")


def test_none_nearly_repeats_a_test(mirror):
    frozen = [each for name in evaluation_sets.FROZEN for each in evaluation_sets.frozen(name)]
    tests = [model_written.as_read(each.text, "", "", "") for each in (*frozen, *unmasked.svamp(), *unmasked.asdiv())]
    written = [problem for source in school.SOURCES for problem in school.problems(source)]
    assert duplicates.leaked(written, tests) == []
