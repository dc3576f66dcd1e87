import zipfile

import pytest
from lxml import etree, html

from mwplib.tutor.exams import load_exam

HEAD = 'format = 1\ntitle = "Mid/term <i>"\nversions = 3\nseed = 1\nfamilies = ["mine.toml"]\n'
SLOTS = """
[[questions]]
family = "softmax"
points = 2.5

[[questions]]
topic = "Perceptrons"
kind = "choice"

[[questions]]
family = "mine"

[[questions]]
family = "Softmax"

[[questions]]
topic = "Arithmetic"
grade = 1
"""


@pytest.fixture
def exam(awkward, tmp_path):
    (tmp_path / "exam.toml").write_text(HEAD + SLOTS)
    return tmp_path / "exam.toml"


def test_versions_differ_only_in_wording_and_numbers(exam):
    slots = load_exam(exam).slots
    assert [slot.points for slot in slots] == [2.5, 1, 1, 1, 1]
    assert len({exercise.text for slot in slots for exercise in slot.versions.values()}) == 15
    for slot in slots:
        shapes = {
            tuple(node.head for node in each.expression.walk() if node.operands) for each in slot.versions.values()
        }
        assert len(shapes) == 1 and list(slot.versions) == ["A", "B", "C"]
    assert len({each.answer for each in slots[0].versions.values()}) == 3
    assert all(each.answer <= 20 for each in slots[-1].versions.values())
    assert load_exam(exam) == load_exam(exam)


def test_papers_hold_no_answers_and_the_key_has_them_all(mwp, exam, awkward, tmp_path):
    assert mwp("exam", exam, "--format", "html", "--out", tmp_path / "out")[0] == 0
    pages = {path.stem: html.parse(path).getroot() for path in (tmp_path / "out").iterdir()}
    assert sorted(pages) == ["A", "B", "C", "key"]
    slots = load_exam(exam).slots
    for version, part in zip("ABC", pages["key"].iter("article"), strict=True):
        paper, digits = pages[version].text_content(), f"{slots[0].versions[version].answer:.3g}"[:-1]
        assert all(text in paper for text in ("Mid/term <i>", f"Version {version} · 6.5 points", awkward[1]))
        assert not pages[version].xpath("//script | //i | //*[@hidden]") and digits not in paper
        keys = part.xpath(".//tr/td[2]/text()")
        assert keys[2] == str(slots[2].versions[version].answer) and keys[0].startswith(digits)
        letter, choice = keys[1].split(". ")
        assert pages[version].xpath("//li/text()")["abcd".index(letter)] == choice
        assert len(part.find_class("working")) == 5


def test_a_slot_is_a_category_in_moodle_and_a_group_in_canvas(mwp, exam, tmp_path):
    for format in "moodle", "gift", "qti":
        assert mwp("exam", exam, "--format", format, "--out", tmp_path)[0] == 0
    moodle = etree.parse(tmp_path / "exam.xml")
    assert [each == "category" for each in moodle.xpath("question/@type")] == [True, False, False, False] * 5
    assert moodle.findtext("question/category/text") == "$course$/top/Mid//term <i>/1 softmax"
    assert moodle.xpath("question/defaultgrade/text()")[:4] == ["2.5", "2.5", "2.5", "1"]
    assert (tmp_path / "exam.gift").read_text(encoding="utf-8").count("\n\n$CATEGORY: ") == 4
    canvas = etree.fromstring(zipfile.ZipFile(tmp_path / "exam.zip").read("quiz.xml"))
    groups = canvas.findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [3] * 5
    assert [groups[0].findtext(f".//{{*}}{name}") for name in ("selection_number", "points_per_item")] == ["1", "2.5"]
    assert len({item.get("ident") for item in canvas.iter("{*}item")}) == 15


@pytest.mark.parametrize(
    ("slot", "message"),
    [
        ('family = "softmx"', "questions[6]: There is no family 'softmx'. Did you mean 'softmax'?"),
        ('topic = "Cooking"', "questions[6]: There is no topic 'Cooking'."),
        ("points = 2", "questions[6]: give either a family or a topic"),
        ('family = "tip"\npoints = 0', "questions[6].points"),
        ('family = "tip"\npoint = 2', "questions[6].point: there is no such field"),
        ('family = "tip"\nkind = "essay"', "questions[6].kind"),
        ('family = "tip"\ngrade = 2', "questions[6]: None of those questions is for grade 2."),
        ("\n[[questions]]\n".join(['family = "mine"'] * 4), "questions[9]: there are 3 versions"),
    ],
)
def test_a_fault_names_its_slot_and_nothing_is_written(mwp, exam, tmp_path, slot, message):
    exam.write_text(f"{HEAD}{SLOTS}[[questions]]\n{slot}")
    status, _, messages = mwp("exam", exam, "--format", "html", "--out", tmp_path / "out")
    assert status == 2 and message in messages and not (tmp_path / "out").exists()


def test_an_edited_paper_is_kept_and_no_paper_is_left_without_a_key(mwp, exam, tmp_path):
    call, key = ("exam", exam, "--format", "html", "--out", tmp_path / "out"), tmp_path / "out" / "key.html"
    mwp(*call)
    key.write_text("my notes")
    first = (tmp_path / "out" / "A.html").read_bytes()
    exam.write_text(HEAD.replace("versions = 3", "versions = 2") + SLOTS)
    status, _, messages = mwp(*call)
    assert status == 2 and "--force" in messages
    assert key.read_text() == "my notes" and (tmp_path / "out" / "A.html").read_bytes() == first
    assert mwp(*call, "--force")[0] == 0
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == ["A", "B", "key"]
