"""Question families: a TOML file gives a formula, its quantities and its wordings. See docs/families.md."""

from mwplib.generators.families.family import Family, built_in, catalogue, course_family, load_family, syllabus

__all__ = ["Family", "built_in", "catalogue", "course_family", "load_family", "syllabus"]
