"""Question families: one TOML file gives a formula, its quantities and its wordings. docs/families.md has the format."""

from .family import Family, built_in, load_family

__all__ = ["Family", "built_in", "load_family"]
