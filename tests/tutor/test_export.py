"""Each export is read back by others' parsers: lxml for Moodle XML and HTML, gift-pegjs for GIFT, pyslet for QTI."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest
from lxml import etree, html

import mwplib
from mwplib import paths
from mwplib.tutor.typeset import as_html

GIFT = paths.project() / ".venv" / "node_modules" / "gift-pegjs"


class Read(NamedTuple):
    question: str  # HTML
    key: float
    tolerance: float
    feedback: list[str]  # HTML


def moodle(path):
    for item in etree.parse(path).xpath("question[@type!='category']"):
        [right] = item.findall("answer[@fraction='100']")
        assert 1 <= len(item.findall("hint")) <= 8
        key = float(right.findtext("text")), float(right.findtext("tolerance", "0"))
        yield Read(item.findtext("questiontext/text"), *key, item.xpath("answer/feedback/text/text()"))


def gift(path):
    if not (shutil.which("node") and GIFT.exists()):
        pytest.skip("needs Node.js, and: npm install --no-save --prefix .venv gift-pegjs")
    code = "console.log(JSON.stringify(require(process.argv[1]).parse(require('fs').readFileSync(0, 'utf8'))))"
    for item in json.loads(subprocess.check_output(["node", "-e", code, GIFT], input=Path(path).read_bytes())):
        [right] = [each["text"] for each in item["choices"] if each["isCorrect"] and each["weight"] != 0]
        key = (right["number"], right["range"]) if item["type"] == "Numerical" else (float(right["text"]), 0)
        yield Read(
            item["stem"]["text"], *key, [each["feedback"]["text"] for each in item["choices"] if each["feedback"]]
        )


def qti(path):
    from pyslet.qtiv1 import common, item
    from pyslet.qtiv1.xml import QTIDocument

    package, document = zipfile.ZipFile(path), QTIDocument()
    document.read(src=package.read(etree.fromstring(package.read("imsmanifest.xml")).find(".//{*}file").get("href")))

    def texts(element, kind=common.MatText):
        return [each.get_value() for each in element.find_children_depth_first(kind)]

    for each in document.root.Assessment.SectionMixin[0].SectionItemMixin:
        [scoring] = [rule for rule in each.find_children_depth_first(item.RespCondition) if rule.SetVar]
        [right], labels = texts(scoring, common.VarEqual), each.find_children_depth_first(item.ResponseLabel)
        key = float(next((texts(label)[0] for label in labels if label.ident == right), right))
        bounds = [float(bound) - key for bound in texts(scoring, (common.VarGTE, common.VarLTE))] or [0, 0]
        assert bounds[0] == pytest.approx(-bounds[1], abs=1e-7)
        yield Read(texts(each.Presentation)[0], key, bounds[1], [text for x in each.ItemFeedback for text in texts(x)])


def page(path):
    def markup(element):
        return html.tostring(element, encoding="unicode")

    for form in html.parse(path).iter("form"):
        [right], wrong = form.xpath(".//*[@data-case='right']"), form.xpath(".//*[@data-case='wrong']/b")
        key = float(right.get("data-value")), float(right.get("data-tolerance"))
        yield Read(markup(form.find_class("question")[0]), *key, [markup(each).partition("</b>")[2] for each in wrong])


READERS = {"moodle": moodle, "gift": gift, "qti": qti, "html": page}
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning")


@pytest.mark.parametrize("kind", ["numeric", "choice"])
@pytest.mark.parametrize("format", READERS)
def test_the_key_survives(tmp_path, format, kind):
    exercises = mwplib.quiz(count=40, seed=2, kind=kind)
    mwplib.export_quiz(exercises, format, tmp_path / "quiz")
    for exercise, read in zip(exercises, READERS[format](tmp_path / "quiz"), strict=True):
        assert read.key == pytest.approx(exercise.answer, abs=exercise.tolerance if kind == "choice" else 1e-7)
        margin = max(exercise.tolerance, 6e-5) if format == "qti" and exercise.tolerance else exercise.tolerance
        assert read.tolerance == pytest.approx(margin * (kind == "numeric"), abs=1e-7)
        assert ("<math" if format == "html" else "\\(") in read.question or "\\" not in exercise.text


@pytest.mark.parametrize("format", READERS)
def test_an_instructors_text_stays_text(mwp, awkward, tmp_path, format):
    family, question, feedback = awkward
    call = "quiz", "--families", family, "--count", 8, "--kind", "choice", "--format", format, "--out"
    assert mwp(*call, tmp_path / "quiz")[0] == mwp(*call, tmp_path / "again")[0] == 0
    assert (tmp_path / "quiz").read_bytes() == (tmp_path / "again").read_bytes()
    found = list(READERS[format](tmp_path / "quiz"))
    assert len(found) == 8
    for read in found:
        shown = html.fragment_fromstring(read.question)
        assert shown.text_content().startswith(question)
        assert not shown.xpath("//script | //b | //img | //*[@href]")
    fields = [html.fragment_fromstring(text, create_parent=True) for read in found for text in read.feedback]
    assert feedback in [field.text_content().strip() for field in fields]


def test_latex_that_cannot_be_read_is_shown_as_it_is():
    assert as_html(r"$\left( <x$") == r"<code>\left( &lt;x</code>"


@pytest.mark.parametrize("format", READERS)
def test_only_an_unedited_quiz_of_ours_is_replaced(mwp, tmp_path, format):
    call, path = ("quiz", "--count", 2, "--format", format, "--out"), tmp_path / "quiz"
    assert mwp(*call, path)[0] == mwp(*call, path, "--seed", 1)[0] == 0
    (tmp_path / "link").symlink_to(path)
    for theirs in b"name,grade\n", b" " + path.read_bytes(), path.read_bytes() + b"// mine":
        path.write_bytes(theirs)
        for out in path, tmp_path / "link":
            status, _, messages = mwp(*call, out)
            assert (status, "--force" in messages, path.read_bytes()) == (2, True, theirs)
    assert mwp(*call, tmp_path / "link", "--force")[0] == 0
    assert len(list(READERS[format](path))) == 2 and (tmp_path / "link").is_symlink()


def test_a_dash_prints_the_quiz(mwp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert mwp("quiz", "--count", 1, "--format", "gift", "--out", "-")[1].startswith("::1. ")
    assert list(tmp_path.iterdir()) == []


def test_canvas_can_mark_every_answer_once_it_has_rounded_it(tmp_path):
    exercises = mwplib.quiz(["softmax", "nll_loss", "sigmoid"], 150)
    mwplib.export_quiz(exercises, "qti", tmp_path / "quiz.zip")
    assert min(abs(exercise.answer) for exercise in exercises) < 0.01
    assert all(abs(round(read.key, 4) - read.key) <= read.tolerance for read in qti(tmp_path / "quiz.zip"))


def test_an_answer_too_small_for_canvas_is_refused(mwp, tmp_path):
    fields = 'format = 1\ntopic = "T"\nformula = "r / 1000"\nwordings = ["Take {r}."]\nquantities.r.choose = [0.02]'
    (tmp_path / "tiny.toml").write_text(fields)
    call = "quiz", "--families", tmp_path / "tiny.toml", "--count", 1, "--out", tmp_path / "quiz", "--format"
    status, _, messages = mwp(*call, "qti")
    assert status == 2 and "Canvas cannot mark an answer as small as 0.00002" in messages
    assert mwp(*call, "moodle")[0] == 0


@pytest.mark.parametrize("kind", ["numeric", "choice"])
def test_moodle_gives_nothing_for_a_second_guess_between_two_answers(tmp_path, kind):
    mwplib.export_quiz(mwplib.quiz(["same_hyperplane", "classify_point"], 4, kind=kind), "moodle", tmp_path / "quiz")
    assert etree.parse(tmp_path / "quiz").xpath("//penalty/text()") == ["1"] * 4


def test_moodle_asks_for_a_decimal_and_makes_no_emoticon(tmp_path):
    fields = 'format = 1\ntopic = "T"\nformula = "r / 3"\nwordings = ["Find f(n) for {r}."]\nquantities.r.choose = [1]'
    (tmp_path / "f.toml").write_text(fields)
    mwplib.export_quiz(mwplib.quiz(count=1, families=tmp_path), "moodle", tmp_path / "quiz")
    [read] = moodle(tmp_path / "quiz")
    assert '<span class="nolink">Find f(n) for 1.</span>' in read.question and "Type a decimal" in read.question
