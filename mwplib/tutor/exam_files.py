"""An exam as papers to print with their key, or as one file for a course's platform."""

from pathlib import Path

from mwplib import files
from mwplib.tutor import export
from mwplib.tutor.exams import Exam
from mwplib.tutor.export import Section
from mwplib.validation import explained

NAMES = {"moodle": "exam.xml", "gift": "exam.gift", "qti": "exam.zip"}
PAPER = b'<body class="exam">'


def _papers(exam: Exam) -> dict[str, bytes]:
    total = sum(slot.points for slot in exam.slots)

    def page(template: str, versions: list[str]) -> bytes:
        return export.sealed(export.render(template, exam.title, [], slots=exam.slots, total=total, versions=versions))

    papers = {f"{version}.html": page("exam.html", [version]) for version in exam.versions}
    return papers | {"key.html": page("exam-key.html", exam.versions)}


def _for_a_platform(exam: Exam, format: str) -> dict[str, bytes]:
    sections = []
    for number, slot in enumerate(exam.slots, 1):
        place = f"{number:0{len(str(len(exam.slots)))}}"
        questions = {f"{place}{version}. {each.topic}": each for version, each in slot.versions.items()}
        sections.append(Section(questions, f"{place} {slot.family}", slot.points))
        with explained(f"questions[{number}]"):  # so that what a platform cannot take is named by its slot
            export.sections_file(exam.title, sections[-1:], format)
    return {NAMES[format]: export.sections_file(exam.title, sections, format)}


def write(exam: Exam, format: str, folder: Path, force: bool = False) -> list[str]:
    """Write the exam's files, and give their names. Nothing is written if one of them may not be replaced."""
    export.check_format(format)
    contents = _papers(exam) if format == "html" else _for_a_platform(exam, format)
    if not force:
        for name in contents:
            export.check_replaceable(folder / name)
    for name, content in contents.items():
        with files.replacing(folder / name) as draft:
            draft.write_bytes(content)
    if format == "html":  # an earlier exam's further versions would be left with no key
        for path in folder.glob("[A-Z].html"):
            if path.name not in contents and PAPER in (old := path.read_bytes()) and export.is_our_quiz(old):
                path.unlink()
    return list(contents)
