"""Spelling out the mathematics that an encoder's vocabulary lacks: T5 has no Greek letter, brace, backslash or ^."""

import re
import unicodedata

SPELLINGS = {
    **{"−": "-", "·": "*", "×": "*", "÷": "/", "‖": "||", "{": "(", "}": ")", "\\": " "},
    **{"^": " power ", "²": " squared ", "³": " cubed ", "<": " less than ", "~": " "},
}


def _spell(match: re.Match[str]) -> str:
    character = match[0]
    if character in SPELLINGS:
        return SPELLINGS[character]
    name = unicodedata.name(character, "")
    if name.startswith("GREEK"):
        return f" {name.split()[-1].lower().replace('lamda', 'lambda')} "
    return f" {name.lower()} " if unicodedata.category(character) == "Sm" else character


def spell_out(text: str) -> str:
    """`θ₀²` becomes `theta 0 squared`."""
    return " ".join(unicodedata.normalize("NFKC", re.sub(r"[^ -~]|[{}\\^<~]", _spell, text)).split())
