import json

import pytest

from mwplib.corpora import duplicates
from mwplib.corpora.duplicates import near_matches
from mwplib.generators import world
from mwplib.userdata.problems import check_row, read_entries
from mwplib.userdata.rows import Row

PENS = "Noor has 3 red pens in her bag and buys 4 more at the shop. How many pens has she now?"
CORPUS = f"""question,equation,answer
{PENS},3 + 4,7
A ferry takes 40 cars on each of 6 trips. How many cars cross?,40 * 6,240
Ten figs are shared by 4 boys. What does each get?,10 / 4,3
{PENS.upper()},x = 3 + 4,7
A shelf holds 9 jars and some break. How many are whole?,9 - 2,7
{PENS.replace("Noor", "Ines").replace("3", "8")},8 + 4,12
What is half of 8?,8 +,4
"""


def test_each_kind_of_fault_is_found_with_its_row(mwp, tmp_path):
    (tmp_path / "a.csv").write_text(CORPUS)
    (tmp_path / "b.jsonl").write_text(
        '\n{"question": "A ferry takes 12 vans on each of 6 trips. How many vans cross?"}'
    )
    status, output, messages = mwp("audit", tmp_path / "a.csv", "--against", tmp_path / "b.jsonl", "--json")
    assert (status, "row 8: its equation cannot be used" in messages) == (0, True)
    assert json.loads(output) == {
        "problems": 7,
        "checked": 6,
        "wrong_answer": [4],
        "missing_number": [6],
        "duplicates": [[2, 5]],
        "near_duplicates": [[2, 7]],
        "leaked": [[3, 2]],
    }
    assert "row 4: its equation gives 2.5, not 3" in mwp("audit", tmp_path / "a.csv")[1]


@pytest.mark.parametrize(
    ("question", "equation", "answer", "wrong", "missing"),
    [
        ("Share 10 by 3.", "10/3", "3.33", False, False),
        ("Share 10 by 3.", "10 ÷ 3", "3,33", False, False),
        ("Share 10 by 3.", "10/3", "3 1/3", False, False),
        ("Share 10 by 3.", "10/3", "3.4", True, False),
        ("Add $1,200 and $50.", "$1,200 + $50 =", "$1,250", False, False),
        ("Add 1200 and 50.", "1200 + 50 = 1350", "", True, False),
        ("Take 2.5 kg 4 times.", "=2,5 x 4", "10 kg", False, False),
        ("Find 15% of 80.", "0.15 * 80", "12", False, False),
        ("Find 15% of 80.", "15% * 80", "twelve", False, False),
        ("How many minutes are in 3 hours?", "3 * 60", "180", False, False),
        ("How many are in 3 bags?", "3 * 60", "180", False, True),
        ("3 pens cost 12. Find the price.", "3x = 12", "x = 4", False, False),
        ("4 pens cost 12. Find the price.", "4 x = 12", "3", False, False),
        ("Share 12 and 4 by 2.", r"\frac{12+4}{2}", "8", False, False),
        ("How many 1/2 cups are in 6?", "6 ÷ 1/2", "12", False, False),
        ("Take 2 1/3 cups 3 times.", "2 1/3 * 3", "7", False, False),
        ("Share 12 by 3 and by 4.", "12/3/4", "1", False, False),
        ("Is 3 above 2?", "3 > 2", "no", True, False),
    ],
)
def test_equations_and_answers_as_people_write_them(question, equation, answer, wrong, missing):
    entry = check_row(Row(2, question, equation, answer))
    assert (entry.fault, bool(entry.wrong_answer), bool(entry.missing_number)) == ("", wrong, missing)


def test_sums_differ_in_their_signs_and_unchecked_answers_are_counted(mwp, tmp_path):
    (tmp_path / "a.csv").write_text("question,formula\nWhat is 12 + 4?,1\nWhat is 12 - 4?,1\nwhat is 12+4,1")
    _, output, messages = mwp("audit", tmp_path / "a.csv", "--json")
    assert json.loads(output)["duplicates"] == [[2, 4]]
    assert "3 of 3 problems lack a usable 'equation'" in messages


def test_a_point_may_part_thousands_where_semicolons_part_cells(tmp_path):
    rows = [
        "question;equation;answer",
        "Add 1200 and 45.;1200 + 45;1.245",
        "Share 9 by 8.;9 / 8;1.125",
        "Add 3 to 4.;3 + 4;n/a",
    ]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    found = [each.fault + each.wrong_answer for each in read_entries(tmp_path / "a.csv")]
    assert found == ["", "", "its answer, 'n/a', is no number"]


def test_minhash_finds_what_comparing_every_pair_finds():
    wordings = list(dict.fromkeys(problem.wording for problem in world.generate(1500)))
    pairs = {(int(a), int(b)) for a, b in zip(*duplicates.near_duplicates(wordings), strict=True) if b < a}
    found = near_matches(wordings)
    assert set(found.items()) <= pairs
    assert len(found) >= 0.99 * len({later for later, _ in pairs}) > 100


def test_what_was_not_checked_is_not_counted_as_right(mwp, tmp_path):
    sums = ["(2+3)*4", "2+3*4", "(2 + 3) × 4", "5² + 1", "5 + 1", "√5 + 1", "5! + 1"]
    (tmp_path / "a.csv").write_text("\n".join(["question", *(f"What is {each}?" for each in sums)]), encoding="utf-8")
    output = mwp("audit", tmp_path / "a.csv")[1]
    assert "Wrong answers: not checked" in output and "Leaked: not checked" in output
    assert "Duplicates: 1\n  row 4 repeats row 2" in output
