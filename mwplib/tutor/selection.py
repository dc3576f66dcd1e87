"""The families that a quiz or an exam can draw on, by topic, by name and by grade."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from mwplib.errors import InputError
from mwplib.generators.families import Family, catalogue, load_family, syllabus
from mwplib.text.normalise import printable

Paths = str | Path | Iterable[str | Path]
Topics = dict[str, list[Family]]


def folded(name: str) -> str:
    """So that `Hinge loss` finds `hinge_loss`."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def load_families(paths: Paths) -> list[Family]:
    """From files, and from folders of them."""
    files: list[Path] = []
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        if path.is_dir() and not any(path.glob("*.toml")):
            raise InputError(f"{path} holds no family: no file there ends in .toml.")
        files += sorted(path.glob("*.toml")) if path.is_dir() else [path]
    return [load_family(path) for path in {path.resolve(): path for path in files}.values()]


def bundled() -> list[Family]:
    """The school syllabus and the machine-learning course."""
    return [*syllabus().values(), *catalogue().values()]


def by_topic(families: Iterable[Family]) -> Topics:
    """In the order of the alphabet, and within a topic by grade."""
    found: Topics = {}
    for family in sorted(families, key=lambda family: (family.topic, family.file.grade or 0)):
        found.setdefault(family.topic, []).append(family)
    return found


def topics(families: Paths = ()) -> Topics:
    """The families of each topic: an instructor's own, or else the bundled ones."""
    return by_topic(load_families(families) or bundled())


def look_up(name: str, named: Mapping[str, list[Family]], what: str, advice: str) -> list[Family]:
    """The entry of `named`, whose keys are folded. Raises `InputError` with the nearest name if there is none."""
    if folded(name) not in named:
        guess = "".join(f" Did you mean '{each}'?" for each in get_close_matches(folded(name), named, 1))
        raise InputError(f"There is no {what} '{name}'.{guess} {advice}")
    return named[folded(name)]


def of_grade(families: Sequence[Family], grade: int | None) -> list[Family]:
    """All of them, if `grade` is None."""
    return [family for family in families if grade in (None, family.file.grade)]


def no_such_grade(families: Iterable[Family], grade: int | None) -> InputError:
    """The error for a grade that none of `families` has."""
    grades = sorted({family.file.grade for family in families if family.file.grade})
    advice = f"Their grades are {', '.join(map(str, grades))}." if grades else "They have no grades."
    return InputError(f"None of those questions is for grade {grade}. {advice}")


def select(known: Topics, wanted: Sequence[str], grade: int | None) -> list[list[Family]]:
    """A group of families for each topic or family that is `wanted`, or for every topic. No family is in two."""
    named: Topics = {}
    for topic, families in known.items():
        named |= {folded(family.name): [family] for family in families if folded(family.name) not in named}
        named[folded(topic)] = families
    asked = [look_up(name, named, "topic", f"The topics are: {', '.join(known)}.") for name in wanted]
    groups, seen = [], set[Family]()
    for group in asked or known.values():
        groups.append([family for family in of_grade(group, grade) if family not in seen])
        seen.update(group)
    if not any(groups):
        raise no_such_grade(seen, grade)
    return groups


def listing(known: Topics) -> str:
    """A line for each topic, or for each grade of a topic, with its families."""
    rows: dict[str, list[str]] = {}
    for topic, families in known.items():
        for family in families:
            title = f"{topic}, grade {family.file.grade}" if family.file.grade else topic
            rows.setdefault(title, []).append(family.name)
    return "\n".join(printable(f"{title:<31} {', '.join(names)}") for title, names in rows.items())
