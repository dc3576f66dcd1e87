"""Each corpus's layout, and equations and answers as corpora write them, in problems of our own."""

import json

import pytest

from mwplib.corpora import folds, ids
from mwplib.corpora.checking import check
from mwplib.corpora.layouts import Fields
from mwplib.corpora.registry import TEST_SETS
from mwplib.userdata.read import read_rows

STORY, ASKS = "A boat takes 9 crates of 4 pears.", "How many pears is that?"
MASKED = "A boat takes number0 crates of number1 pears."
WHOLE = f"{STORY} {ASKS}"
LAYOUTS = {
    "mawps.json": [{"iIndex": 7, "sQuestion": WHOLE, "lEquations": ["X=(9.0*4.0)"], "lSolutions": [36.0]}],
    "svamp.json": [{"ID": "7", "Body": STORY, "Question": ASKS, "Equation": "( 9.0 * 4.0 )", "Answer": 36.0}],
    "gsm8k.jsonl": {"id": 7, "question": WHOLE, "answer": "It takes 9*4=<<9*4=36>>36 pears.\n#### 36"},
    "toolkit.json": [{"id": 7, "original_text": WHOLE, "segmented_text": "-", "equation": "x=9*4", "ans": "36"}],
    "toolkit-asdiv.json": [{"@ID": "7", "Body": STORY, "Question": ASKS, "Formula": "9*4=36", "Answer": "36 (pears)"}],
    "toolkit-folds.json": [
        {"Question": f"{MASKED} {ASKS}", "Numbers": "9 4", "Body": MASKED, "id": "7"}
        | {"question": WHOLE, "equation": "* 9 4", "ans": 36.0}
    ],
    "folds.csv": f"id,Question,Numbers,Equation,Answer,Body\n7,{MASKED} {ASKS},9.0 4.0,* number0 number1,36.0,{MASKED}",
    "asdiv.xml": f'<Set><Problem ID="7"><Body>{STORY}</Body><Question>{ASKS}</Question><Answer>36 ( pears)</Answer>'
    "<Formula>9*4=36</Formula></Problem></Set>",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_problem(tmp_path, name):
    (tmp_path / name).write_text(LAYOUTS[name] if isinstance(LAYOUTS[name], str) else json.dumps(LAYOUTS[name]))
    [row] = read_rows(tmp_path / name)
    found = check(row.fields)
    assert (row.id, found.problem.text, str(found.problem.gold), found.problem.answer) == ("7", WHOLE, "n1 * n2", 36)
    assert found[2:] == ("", "", "", True)


@pytest.mark.parametrize(
    ("question", "equation", "answer", "value"),
    [
        ("7 cubs share 38 fish.", "38/7=5 r3", "5 (fish)", 5),
        ("7 cubs share 38 fish.", "38/7=5 r3", "3 (fish)", 3),
        ("A raft takes 7 of 38 cubs.", "38/7=5 r3", "6 (rafts)", 6),
        ("7 cubs share 38 fish.", "38/7=5 r3; 7-3=4", "4", 4),
        ("4 kits of 5 bolts.", "4 (kits)*5 (bolts/kit)=20 (bolts)", "20", 20),
        ("4 hens share 3 pies.", "3/4", r"$\frac{3}{4}$", 0.75),
        ("A rod of 4 1/2 m loses 1 m.", "x=4(1/2)-1", "3.5", 3.5),
        ("Take 4 halves, less 1.", "x=4(1/2)-1", "1", 1),
        ("Bells ring every 4, 6 and 9 hours.", "LCM[4,6,9]=36", "36 (hours)", 36),
        ("Cats and dogs are 2:3, with 8 cats.", "2:3=8:12", "12 (dogs)", 12),
        ("They sum to 11 and differ by 3.", "a:The larger; b:The other; a+b=11; a-b=3", "7; 4", 7),
        ("5 more than 3 times it is 26.", "n:The number; 3n+5=26", "7", 7),
        ("A stall sells 3 dozen figs.", "3*12", "36", 36),
        ("Uri has 6 nickels.", "6*5", "30", 30),
        ("Find 5% of 60.", "60*5*0.01", "3", 3),
        ("From the ninth floor, go down 2.", "9-2", "7", 7),
        ("Ada, Bo and Cy each pay $4.", "3*4", "12", 12),
        ("2 kg 300 g less 50 g.", "2300-50", "2250", 2250),
    ],
)
def test_a_sound_row_is_checked_and_nothing_is_found(question, equation, answer, value):
    found = check(Fields(question, equation, answer))
    assert (found.problem.answer, *found[2:]) == (value, "", "", "", True)


@pytest.mark.parametrize(
    ("row", "wrong"),
    [
        (Fields("7 cubs share 38 fish.", "38/7=5 r2", "5"), "38/7 is 5 r3, not 5 r2"),
        (Fields("7 cubs share 38 fish.", "38/7=5 r3", "9"), "its equation gives 5, not 9"),
        (Fields("Add 3, 4 and 5.", "3+4=8; 8+5=13", "13", worked=True), "3+4 is 7, not 8"),
        (Fields("Cats and dogs are 2:3, with 8 cats.", "2:3=8:13", "13"), "its equation gives 12, not 13"),
    ],
)
def test_a_slip_is_named(row, wrong):
    assert check(row).wrong_answer == wrong


def test_an_unwritten_last_step_is_no_wrong_answer():
    found = check(Fields("Add 3 and 4, and double it.", "3+4=7", "14", worked=True))
    assert (found.wrong_answer, found.checked, found.with_stated_key().answer) == ("", False, 14)


def test_the_public_test_sets_are_whole(mirror):
    loaded = {name: load() for name, load in TEST_SETS.items()}
    sizes = {"mawps": 1920, "asdiv-a": 1218, "asdiv": 2305, "svamp": 1000, "gsm8k": 1319, "ml-2800": 2746}
    assert {name: len({each.id for each in problems}) for name, problems in loaded.items()} == sizes
    assert {each.id for each in folds.all_tested("asdiv-a")} < {each.id for each in loaded["asdiv-a"]}


def test_the_table_of_ids_is_that_of_the_corpora(mirror):
    assert ids.FILE.read_text(encoding="utf-8") == folds.id_table()
