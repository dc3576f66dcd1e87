"""A quiz as Moodle XML, GIFT, a QTI package for Canvas, or one HTML page. The templates are in data/templates."""

import hashlib
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .. import files
from ..errors import InputError
from ..paths import PACKAGE_DATA
from .exercises import Exercise
from .marking import decimal, tolerance
from .typeset import CONTROL, as_html, for_mathjax

FORMATS = {"moodle": "moodle.xml", "gift": "quiz.gift", "qti": "qti.xml", "html": "quiz.html"}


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


def export_quiz(exercises: Sequence[Exercise], format: str, path: str | Path) -> None:
    """Write `moodle`, `gift`, `qti` or `html`. The file appears whole or not at all."""
    if format not in FORMATS:
        raise InputError(f"The format is '{format}', and must be one of {', '.join(FORMATS)}.")
    text = _render(FORMATS[format], exercises)
    if format != "qti":
        return files.write_text(Path(path), text)
    with files.replacing(Path(path)) as draft, zipfile.ZipFile(draft, "w") as package:
        for name, content in {"imsmanifest.xml": _render("qti-manifest.xml", exercises), "quiz.xml": text}.items():
            package.writestr(
                zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED
            )  # with no date: a seed gives one file
