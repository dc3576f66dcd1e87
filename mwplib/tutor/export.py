"""A quiz as Moodle XML, GIFT, a QTI package for Canvas, or one HTML page. The templates are in data/templates."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from mwplib import files
from mwplib.errors import InputError
from mwplib.paths import PACKAGE_DATA
from mwplib.text import numerals
from mwplib.tutor.exercises import Exercise
from mwplib.tutor.marking import MESSAGES, ROUNDING, decimal, tolerance
from mwplib.tutor.typeset import CONTROL, as_html, for_mathjax
from mwplib.tutor.working import two_answers

FORMATS = {"moodle": "moodle.xml", "gift": "quiz.gift", "qti": "qti.xml", "html": "quiz.html"}
SEAL = b"mwplib quiz "
MAX_BYTES = 200_000_000  # no quiz is larger, so a larger file need not be read
# Canvas rounds a typed answer to four decimals before it checks the margin.
CANVAS_MARGIN, CANVAS_SMALLEST = 6e-5, 0.001


class Section(NamedTuple):
    """Questions by their names. A platform asks them all or, if the section has a `pool`, draws one of them."""

    questions: dict[str, Exercise]
    pool: str = ""
    points: float = 1


def _field(text: str) -> str:
    """A platform's field holds HTML, which its file's format then escapes again."""
    html = as_html(text, for_mathjax)
    # Outside this span, Moodle turns (n), (y) and 8-) into pictures.
    return f'<span class="nolink">{html}</span>' if re.search(r"[():;^]", html) else html


def _lines(texts: Iterable[str]) -> str:
    return f"<p>{'<br>'.join(map(_field, texts))}</p>"


def _question(exercise: Exercise) -> str:
    """A platform reads 1/3 as 1, or as nothing, so a typed answer is asked for as a decimal."""
    instruction = exercise.instruction
    if exercise.kind == "numeric" and not two_answers(exercise.expression):
        rounding = ROUNDING if instruction else ""
        instruction = f"Type a decimal number, with no fraction bar and no unit. {rounding}".strip()
    return "".join(_lines([text]) for text in (exercise.text, instruction) if text)


def _penalty(exercise: Exercise) -> float:
    """What a further try costs in Moodle. The try that cannot miss earns nothing."""
    if two_answers(exercise.expression):
        return 1
    return 0.2 if exercise.kind == "numeric" else round(1 / max(1, len(exercise.options) - 1), 7)


def _canvas_margin(exercise: Exercise) -> float:
    if 0 < abs(float(exercise.answer)) < CANVAS_SMALLEST:
        raise InputError(
            f"Canvas cannot mark an answer as small as {decimal(exercise.answer)}, since it rounds what is typed to "
            f"four decimals. Ask for choices, or rescale this question: {exercise.text[:120]}"
        )
    return exercise.tolerance and max(exercise.tolerance, CANVAS_MARGIN)


def _key(exercise: Exercise) -> str:
    """The answer as a marker needs it: with its letter, or with how far off a right one may be."""
    place, right = next((place, option) for place, option in enumerate(exercise.options) if option.right)
    if exercise.kind == "choice":
        return f"{ascii_lowercase[place]}. {exercise.label(right)}"
    printed = exercise.label(right._replace(text=decimal(exercise.answer, 2)))
    rounded = float(decimal(exercise.answer)) != float(exercise.answer)
    return f"{printed} (± {decimal(exercise.tolerance, 9)})" if rounded else printed


def _gift(text: str) -> str:
    return re.sub(r"[\\#=~{}:]", r"\\\g<0>", " ".join(text.split()))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(PACKAGE_DATA / "templates"),
        autoescape=lambda name: not str(name).endswith("gift"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"grammar": numerals.GRAMMAR, "messages": MESSAGES}
    environment.filters |= {
        "page": lambda text: Markup(as_html(text)),
        "html": _field,
        "lines": _lines,
        "question": _question,
        "solution": lambda exercise: _lines(exercise.hints.solution()),
        "key": _key,
        "penalty": _penalty,
        "canvas_margin": _canvas_margin,
        "gift": _gift,
        "category": lambda name: " ".join(name.split()).replace("/", "//"),  # one slash would open a subcategory
        "tolerance": lambda text: tolerance(float(text)),
        "plain": lambda value: decimal(value, 9),
    }
    return environment


def render(template: str, title: str, sections: Sequence[Section], **more: object) -> str:
    """Fill one of the templates."""
    exercises = [exercise for section in sections for exercise in section.questions.values()]
    # Canvas overwrites a quiz that has the same identifier, so different quizzes need different ones.
    content = title + "".join(exercise.kind + exercise.text for exercise in exercises)
    id = "q" + hashlib.sha256(content.encode()).hexdigest()[:24]
    text = _environment().get_template(template).render(sections=sections, title=title, id=id, **more)
    return CONTROL.sub("", text)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest()[:16].encode()


def check_format(format: str) -> None:
    """Raises `InputError` unless it is one of `FORMATS`."""
    if format not in FORMATS:
        raise InputError(f"The format is '{format}', and must be one of {', '.join(FORMATS)}.")


def quiz_file(exercises: Sequence[Exercise], format: str) -> bytes:
    """The content of a quiz's file."""
    topics = list(dict.fromkeys(exercise.topic for exercise in exercises))
    title = f"Quiz: {', '.join(topics)}" if len(topics) <= 3 else "Quiz"
    digits = len(str(len(exercises)))
    questions = {f"{number:0{digits}}. {each.topic}": each for number, each in enumerate(exercises, 1)}
    return sections_file(title, [Section(questions)], format)


def sections_file(title: str, sections: Sequence[Section], format: str) -> bytes:
    """The content of a file in one of the `FORMATS`."""
    check_format(format)
    text = render(FORMATS[format], title, sections)
    if format == "qti":
        stream, manifest = io.BytesIO(), render("qti-manifest.xml", title, sections)
        with zipfile.ZipFile(stream, "w") as package:
            for name, part in {"imsmanifest.xml": manifest, "quiz.xml": text}.items():
                undated = zipfile.ZipInfo(name)  # so that a seed gives one file
                package.writestr(undated, part, zipfile.ZIP_DEFLATED)
            package.comment = SEAL + b"0" * 16
        start = stream.getvalue()[:-16]
        return start + _checksum(start)
    return sealed(text, "// ", "") if format == "gift" else sealed(text)


def sealed(text: str, opening: str = "<!-- ", closing: str = " -->") -> bytes:
    """With a last comment that holds a checksum, by which `is_our_quiz` knows the file again."""
    start = (text + opening).encode() + SEAL
    return start + _checksum(start) + f"{closing}\n".encode()


def is_our_quiz(content: bytes) -> bool:
    """Whether it is a quiz or an exam that we made, and nobody has edited it since."""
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
