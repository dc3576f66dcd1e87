import datetime
import json
import textwrap

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwplib import InputError, solve
from mwplib.userdata.problems import check_row, read_entries
from mwplib.userdata.read import MAX_BYTES, read_rows
from mwplib.userdata.rows import Row

FIRST, SECOND = "Zoë has 3 pens, and buys 4. How many now?", "A tart costs €2.50; what do “two” cost?"
TABLE = [["question", "equation", "answer"], [FIRST, "3 + 4", "7"], [SECOND, "2.5 * 2", "5"]]
OBJECTS = [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]


def text(separator=",", end="\n", rows=TABLE):
    return "".join(separator.join(f'"{x}"' if separator in x else x for x in row) + end for row in rows)


def read(tmp_path, content, name="problems.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_rows(tmp_path / name, **options)


def workbook(tmp_path, rows):
    book = openpyxl.Workbook()
    book.active.append(["Questions", 2])
    book.active.append(["Author", "Ann Lee"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return read_rows(tmp_path / "book.xlsx")


@pytest.mark.parametrize(
    ("name", "content", "numbers"),
    [
        ("a.csv", text(), [2, 3]),
        ("a.csv", text(";", "\r\n").encode("cp1252"), [2, 3]),
        ("a.csv", text().encode("utf-8-sig"), [2, 3]),
        ("a.csv", text(end="\r"), [2, 3]),
        ("a.txt", text("\t", "\r\n").encode("utf-16"), [2, 3]),
        ("a.csv", "sep=;\n" + text(";"), [2, 3]),
        ("a.csv", "Questions,,\n,,\n" + text(end="\n,,\n"), [5, 7]),
        ("a.csv", text(rows=[[" Question ", "EQUATION", "Answers"], *TABLE[1:], TABLE[0]]), [2, 3]),
        ("a.jsonl", "\n\n".join(map(json.dumps, OBJECTS)), [1, 3]),
        ("a.json", json.dumps(OBJECTS, indent=1), [1, 2]),
        ("a.json", json.dumps({"problems": OBJECTS}, indent=1), [1, 2]),
        ("a.json", json.dumps({"questions": OBJECTS}), [1, 2]),
        ("a.json", json.dumps([each | {"answer": [each["answer"]]} for each in OBJECTS]), [1, 2]),
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, name, content, numbers):
    assert read(tmp_path, content, name) == [Row(n, *row) for n, row in zip(numbers, TABLE[1:], strict=True)]


def test_a_workbook_with_a_title_a_typed_formula_and_a_date(tmp_path):
    rows = workbook(tmp_path, [["Week 1"], [], TABLE[0], [FIRST, "=3+4", 7], [SECOND, datetime.date(2026, 10, 3), 7]])
    assert rows[0] == Row(4, FIRST, "=3+4", "7")
    assert rows[1].number == 5 and "into a date" in rows[1].fault


def test_a_body_stands_before_its_question_and_a_bad_row_keeps_its_id(tmp_path):
    rows = read(tmp_path, json.dumps([{"Body": "Al has 3.", "Question": "How many?"}, {"ID": "q2"}]), "a.json")
    assert rows == [Row(1, "Al has 3. How many?"), Row(2, id="q2", fault="it has no question")]


def test_a_line_that_opens_with_the_word_question_is_no_header(tmp_path):
    assert len(read(tmp_path, f"{FIRST}\nQuestion, what is 3 + 4?\n{SECOND}", "a.txt", plain=True)) == 3


@pytest.mark.parametrize("header", ["", "question\n"])
def test_in_one_column_a_comma_is_part_of_the_question(tmp_path, header):
    assert [row.question for row in read(tmp_path, f"{header}{FIRST}\n\n{SECOND}", "a.txt", plain=True)] == [
        FIRST,
        SECOND,
    ]


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        ('"Never closed,1 + 1,2', "never closed"),
        ("Commas, without quotes,1 + 1,2", "more cells"),
        ("Of 1,250 eggs how many are left?,2", "runs on"),
        (",1 + 1,2", "no question"),
        ("x" * 10_001 + ",1,1", "limit"),
        ("x" * 200_000 + ",1,1", "limit"),
    ],
    ids=range(6),
)
def test_a_bad_row_spoils_no_other(tmp_path, bad, fault):
    header, *rest = text().splitlines()
    first, *others = read(tmp_path, "\n".join([header, bad, *rest]))
    assert first.number == 2 and fault in first.fault
    assert others == [Row(3, *TABLE[1]), Row(4, *TABLE[2])]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no problems"),
        ("a.csv", "text,result\nAdd 1 and 2,3", "no column is named 'question'"),
        ("a.csv", "question,Question\na,b", "two columns"),
        ("a.json", '[{"question": "a"},]', "not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deep"),
        ("a.xlsx", b"PK\3\4 and no more", "damaged"),
        ("a.csv", bytes(range(256)), "neither text"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(tmp_path, content, name)


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_rows(tmp_path / "huge.csv")


PIECES = st.sampled_from([*'",;\t\n\r{}[]:=()%$x/*^-. \0é', "question", "equation", "answer", "3", "1e99", "0", "max"])


@given(
    st.sampled_from(["", "question,equation,answer\n", "question,equation,answer\nAdd 3,", '{"question":']),
    st.lists(PIECES, max_size=40).map("".join),
)
def test_any_file_gives_rows_in_order_or_a_message(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_bytes((start + rest).encode())
    try:
        numbers = [entry.row for entry in read_entries(path)]
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert numbers == sorted(set(numbers))


SHEEP = "A farmer has 120 sheep. He buys 30 more sheep from Mia and then sells 45 sheep. How many sheep has he now?"
EGGS = "Ann has 12 eggs. She buys 6 more. Her friend has 4 eggs and gets 5 more. How many eggs does Ann have?"


@pytest.mark.parametrize("between", ["\n\n", "\n"])
@pytest.mark.parametrize("labels", [("", ""), ("1. ", "2. ")])
def test_wrapped_questions_are_read_whole_or_not_at_all(tmp_path, between, labels):
    whole = [label + question for label, question in zip(labels, [SHEEP, EGGS], strict=True)]
    for width in range(20, 110):
        rows = read(tmp_path, between.join(textwrap.fill(each, width) for each in whole), "a.txt", plain=True)
        asked = [row.question for row in rows if "?" in row.question]
        assert set(asked) <= set(whole), width
        assert asked == whole or between == "\n", width


def test_a_question_a_line_needs_no_punctuation(tmp_path):
    lines = [
        "Week 3 homework",
        "whats 15% of 80",
        "12*9",
        "tom has 5 figs and eats 2 how many left",
        SHEEP,
        "Add 3 to 4",
    ]
    assert [row.question for row in read(tmp_path, "\n".join(lines), "a.txt", plain=True)] == lines


def test_options_and_marks_on_lines_of_their_own_belong_to_their_question(tmp_path):
    rows = read(tmp_path, f"# Quiz 2\n```\n{SHEEP}\nA) 105\nB) 195\n[2 marks]\n{EGGS}\n```", "a.md", plain=True)
    assert rows == [Row(3, f"{SHEEP} A) 105 B) 195 [2 marks]"), Row(7, EGGS)]


def test_xml_is_read_by_its_elements(tmp_path):
    xml = '<?xml version="1.0"?>\n<Set><P ID="a"><Body>Al has 3.</Body><Question>How many?</Question></P></Set>'
    assert read(tmp_path, xml, "a.txt", plain=True) == [Row(1, "Al has 3. How many?", id="a")]


@pytest.mark.parametrize(
    "content",
    [
        "<!doctype html><p>Add 3 and 4.",
        '<?xml version="1.0"?><quiz><question><text>Add 3 and 4.</text></question></quiz>',
        "Quiz\n<p>Add 3 and 4.</p>",
        r"{\rtf1\ansi Add 3 and 4.}",
        "% Quiz 2\n\\documentclass[12pt]{article}",
    ],
)
def test_other_markup_is_refused(tmp_path, content):
    with pytest.raises(InputError, match="Save the questions as"):
        read(tmp_path, content, "a.txt", plain=True)


def test_a_point_parts_thousands_in_a_column_of_decimal_commas(tmp_path):
    rows = workbook(tmp_path, [TABLE[0], ["Add 1250 to 2400.", "1250 + 2400", "3.650"], ["Halve 15.", "15 / 2", "7,5"]])
    assert [check_row(row).wrong_answer for row in rows] == ["", ""]


def test_too_many_rows_are_refused(tmp_path):
    with pytest.raises(InputError, match="limit of 200,000 problems"):
        read(tmp_path, "question\n" + "1\n" * 200_001)


def test_signs_in_utf_8_are_not_taken_for_another_encoding(tmp_path):
    lines = ["What is (2 + 3) × 4?", "What is 5² + 1?", "What is √5 + 1?"]
    assert [row.question for row in read(tmp_path, "\n".join(["question", *lines]))] == lines


@pytest.mark.parametrize(
    ("content", "answers"),
    [
        ("What is 100 + 20\n- 5 * 3?\n\nWhat is 2+2?", [105, 4]),
        ("What is 12 + 30 *\n2?", [72]),
        ("What is 1/2 + 1/4?\nA) 3/4\nB) 2/6\nC) 1/8", [0.75]),
        ("Work these out:\n- 2 * 4\n- 5 + 3", [None, 8, 8]),
    ],
)
def test_no_part_of_a_calculation_is_answered_alone(tmp_path, content, answers):
    assert [solve(row.question).answer for row in read(tmp_path, content, "a.txt", plain=True)] == answers
