"""The shipped solver against its targets."""

import pandas as pd

from mwplib.report.evidence import Evidence, pooled, shown, with_n
from mwplib.report.tables import INTERVALS, Table

NEW = ["new-arithmetic", "new-course"]
TARGETS = [  # the test, its sets, its metric and its target. A negative target is a ceiling
    ("SVAMP", ["svamp"], "value", 55),
    ("`ml-2800`, corrected key", ["ml-2800"], "value", 90),
    ("New arithmetic problems", NEW[:1], "value", 70),
    ("The second paper's questions in new wording", NEW[1:], "value", 85),
    ("Common course calculations: right", ["course-common"], "right", 65),
    ("… answered wrongly", ["course-common"], "wrong", -3),
    ("Rare formulas that look like common ones: answered wrongly", ["course-rare"], "wrong", -5),
    ("Course questions with no numeric answer: answered", ["course-no-number"], "answered", -5),
    ("Out-of-scope questions declined", ["out-of-scope"], "declined", 80),
    ("Unseen GSM8K problems answered wrongly", ["gsm8k"], "wrong", -10),
]


def _variant(evidence: Evidence) -> str:
    profile = evidence.record_set.results.profile
    run = profile.reader() or profile.solver()
    return run.label if run else "solver"


def _rows(evidence: Evidence, sets: list[str], split: str) -> pd.DataFrame:
    rows = evidence.rows(_variant(evidence), sets, split)
    answered = rows.get("answered", rows.value)  # there is no such column before a solver has run
    derived = {"precision": rows.value.where(answered == 1), "wrong": answered * (1 - rows.value)}
    return rows.assign(declined=1 - answered, right=answered * rows.value, **derived)


def targets(evidence: Evidence) -> Table:
    """Each test of the profile's last solver, against its target."""
    rows = []
    for name, sets, metric, target in TARGETS:
        found = pooled(_rows(evidence, sets, "outside"), metric)
        met = found and (found.mean >= target if target > 0 else found.mean <= -target)
        verdict = "" if not found else ", met" if met else ", **missed**"
        wanted = f"at most {-target}" if target < 0 else str(target)
        rows.append({"Test": name, "Ours": with_n(found), "Target": wanted + verdict})
    note = "The first four rows force an answer. The others use the default confidence."
    return Table("The solver, from raw text through its int8 weights", rows, [INTERVALS, note])


def by_set(evidence: Evidence) -> Table:
    """Its accuracy, the share that it answers and its precision, on every set."""
    found, rows = evidence.predictions[lambda rows: rows.variant == _variant(evidence)], []
    for split, name in sorted(set(zip(found.split, found.test_set, strict=True)), reverse=True):
        part = _rows(evidence, [name], split)
        columns = {"Right if forced": "value", "Answered": "answered", "Right when it answers": "precision"}
        cells = {title: str(pooled(part, metric) or "") for title, metric in columns.items()}
        rows.append({"Split": split, "Set": name, "n": f"{len(part):,}", **cells})
    return Table("The solver on each set", rows or [{"Set": shown(None)}], [INTERVALS])


TABLES = {"solver-targets": targets, "solver-sets": by_set}
