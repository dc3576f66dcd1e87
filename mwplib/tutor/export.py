"""A quiz as Moodle XML, GIFT, a QTI package for Canvas, or one HTML page. The templates are in data/templates."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from mwplib import files
from mwplib.errors import InputError
from mwplib.paths import PACKAGE_DATA
from mwplib.tutor.exercises import Exercise
from mwplib.tutor.marking import decimal, tolerance
from mwplib.tutor.typeset import CONTROL, as_html, for_mathjax

FORMATS = {"moodle": "moodle.xml", "gift": "quiz.gift", "qti": "qti.xml", "html": "quiz.html"}
SEAL = b"mwplib quiz "
MAX_BYTES = 200_000_000  # no quiz is larger, so a larger file need not be read


def _field(text: str) -> str:
    """A platform's field holds HTML, which its file's format then escapes again."""
    return as_html(text, for_mathjax)


def _lines(texts: Iterable[str]) -> str:
    return f"<p>{'<br>'.join(map(_field, texts))}</p>"


def _gift(text: str) -> str:
    return re.sub(r"[\\#=~{}:]", r"\\\g<0>", " ".join(text.split()))


def _render(template: str, exercises: Sequence[Exercise]) -> str:
    environment = Environment(
        loader=FileSystemLoader(PACKAGE_DATA / "templates"),
        autoescape=not template.endswith("gift"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "page": lambda text: Markup(as_html(text)),
        "html": _field,
        "lines": _lines,
        "question": lambda exercise: "".join(_lines([text]) for text in (exercise.text, exercise.instruction) if text),
        "solution": lambda exercise: _lines(exercise.hints.solution()),
        "gift": _gift,
        "tolerance": lambda text: tolerance(float(text)),
        "plain": lambda value: decimal(value, 9),
    }
    found = list(dict.fromkeys(exercise.topic for exercise in exercises))
    # Canvas overwrites a quiz that has the same identifier, so different quizzes need different ones.
    id = "q" + hashlib.sha256("".join(each.kind + each.text for each in exercises).encode()).hexdigest()[:24]
    title = f"Quiz: {', '.join(found)}" if len(found) <= 3 else "Quiz"
    return CONTROL.sub("", environment.get_template(template).render(exercises=exercises, title=title, id=id))


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest()[:16].encode()


def quiz_file(exercises: Sequence[Exercise], format: str) -> bytes:
    """The content of a quiz's file. It ends in a comment with a checksum, by which `is_our_quiz` knows it again."""
    if format not in FORMATS:
        raise InputError(f"The format is '{format}', and must be one of {', '.join(FORMATS)}.")
    text = _render(FORMATS[format], exercises)
    if format == "qti":
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as package:
            for name, part in {"imsmanifest.xml": _render("qti-manifest.xml", exercises), "quiz.xml": text}.items():
                undated = zipfile.ZipInfo(name)  # so that a seed gives one file
                package.writestr(undated, part, zipfile.ZIP_DEFLATED)
            package.comment = SEAL + b"0" * 16
        start, end = stream.getvalue()[:-16], b""
    elif format == "gift":
        start, end = text.encode() + b"// " + SEAL, b"\n"
    else:
        start, end = text.encode() + b"<!-- " + SEAL, b" -->\n"
    return start + _checksum(start) + end


def is_our_quiz(content: bytes) -> bool:
    """Whether `quiz_file` made it, and nobody has edited it since."""
    start, seal, end = content.rpartition(SEAL)
    return end.removesuffix(b"\n").removesuffix(b" -->") == _checksum(start + seal)


def check_replaceable(path: Path) -> None:
    """Raises `InputError` if writing to `path` would lose anything that a command cannot make again."""
    if path.is_file() and (size := path.stat().st_size) and (size > MAX_BYTES or not is_our_quiz(path.read_bytes())):
        raise InputError(
            f"{path} is there already, and is no quiz of ours or has been edited. "
            "Name another file, or replace it with --force (in Python, force=True)."
        )


def export_quiz(exercises: Sequence[Exercise], format: str, path: str | Path, force: bool = False) -> None:
    """Write a quiz to a file, which appears whole or not at all.

    Args:
        exercises: What `quiz` returns.
        format: `moodle`, `gift`, `qti` or `html`.
        path: The file to write. An earlier quiz there is replaced, unless it has been edited.
        force: Replace whatever file is there.

    >>> import tempfile, mwplib
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     mwplib.export_quiz(mwplib.quiz("Perceptrons", count=2), "gift", f"{folder}/quiz.gift")
    ...     Path(folder, "quiz.gift").read_text(encoding="utf-8")[:18]
    '::1. Perceptrons::'
    """
    content, path = quiz_file(exercises, format), Path(path)
    if not force:
        check_replaceable(path)
    if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/stdout
        path.write_bytes(content)
        return
    with files.replacing(path) as draft:
        draft.write_bytes(content)
