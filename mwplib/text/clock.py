"""Times of day, and the minutes from one to another."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mwplib.expression import Expression
from mwplib.text.quantities import Quantity

MORNING, AFTERNOON = r"a\.?m\b\.?|in the morning", r"p\.?m\b\.?|in the (?:afternoon|evening)|at night"
TIME = re.compile(
    r"(?i)(?<![\w:.])(?P<hour>[01]?\d|2[0-4])"
    rf"(?=:[0-5]\d(?![\d:])| ?[ap]\.?m\b| o'clock| noon| midnight)(?::(?P<minute>\d\d))?(?: o'clock)?"
    rf"(?: ?(?:(?P<morning>{MORNING}|midnight)|(?P<afternoon>{AFTERNOON}|noon|midday)))?"
    r"|\b(?P<word>noon|midday|midnight)\b"
)
SHIFTED = re.compile(r"(?i)\b(?:half|quarter|minutes|five|ten|twenty) (?:past|to|after|before) $|\d past $")


def _constant(value: int) -> Expression:
    return Expression(Fraction(value))


class Time(NamedTuple):
    """A time as the text gives it."""

    hour: Expression
    minute: Expression | None
    minutes: int  # since midnight, or since noon if that is as likely
    is_certain: bool  # of its half of the day


def times(text: str, quantities: Sequence[Quantity]) -> list[Time]:
    """In the order of the text."""
    leaves, found = {each.start: Expression(each.name) for each in quantities}, []
    matches = list(TIME.finditer(text))
    is_24_hours = any(int(match["hour"] or 0) > 12 for match in matches)
    for match in matches:
        if SHIFTED.search(text, 0, match.start()):  # as in "half past 2 pm", whose minutes are not read
            return []
        if match["word"]:
            found.append(Time(_constant(12), None, 0 if match["word"].lower() == "midnight" else 720, True))
        elif match.start() in leaves and (not match["minute"] or match.start("minute") in leaves):
            hour = int(match["hour"])
            has_half = bool(match["morning"] or match["afternoon"])
            is_certain = has_half or is_24_hours
            if has_half:
                hour = hour % 12 + 12 * bool(match["afternoon"])
            minutes = 60 * hour + int(match["minute"] or 0)
            found.append(Time(leaves[match.start()], leaves.get(match.start("minute")), minutes, is_certain))
    return found


def elapsed(start: Time, end: Time, values: dict[str, Fraction]) -> Expression:
    """The minutes from `start` until the clock next shows `end`."""
    cycle = 24 * 60 if start.is_certain and end.is_certain else 12 * 60

    def with_hours_added(added: int) -> Expression:
        hour = Expression("+", (end.hour, _constant(added))) if added > 0 else end.hour
        hours = Expression("-", (hour, start.hour))
        hours = Expression("-", (hours, _constant(-added))) if added < 0 else hours
        tree = Expression("*", (hours, _constant(60)))
        for sign, minute in ("+", end.minute), ("-", start.minute):
            if minute and minute.value(values):
                tree = Expression(sign, (tree, minute))
        return tree

    lacking = (end.minutes - start.minutes) % cycle - with_hours_added(0).value(values)
    return with_hours_added(int(lacking / 60))
