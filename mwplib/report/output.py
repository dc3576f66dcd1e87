"""Writes scores.csv, tables/ and figures/."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from mwplib import files
from mwplib.report import course, findings, notation, solver, user_corpus
from mwplib.report.evidence import Evidence
from mwplib.report.leaderboard import leaderboard
from mwplib.report.tables import Table
from mwplib.study.frames import RecordSet, scores

NOTEBOOKS = ("08_notation_results", "09_course_results", "10_what_holds")


def write_report(record_set: RecordSet) -> str:
    """Write every file anew. Returns the table that says most: of an own corpus, of claims, or the leaderboard."""
    plt.switch_backend("agg")
    evidence, folder = Evidence(record_set), record_set.results.folder
    files.write_text(folder / "scores.csv", files.to_csv(scores(record_set.predictions)))
    for name, table in (notation.TABLES | course.TABLES | solver.TABLES).items():
        _write_table(folder, name, table(evidence))
    for name, figure in (notation.FIGURES | course.FIGURES).items():
        _write_figure(folder, name, figure(evidence))
    found = {name: find(evidence) for name, find in findings.FINDINGS.items()}
    for name, finding in found.items():
        _write_table(folder, f"holds-{name}", finding.table(evidence.source))
        _write_figure(folder, f"holds-{name}", finding.figure())
    _write_table(folder, "findings", findings.headlines(found.values(), evidence.source))
    _write_table(folder, "claims", summary := findings.claims(found.values(), evidence.source))
    _write_table(folder, "leaderboard", ranking := leaderboard(evidence))
    if not any(claim.ours for finding in found.values() for claim in finding.claims):
        summary = ranking
    if theirs := user_corpus.table(evidence):
        _write_table(folder, "own-corpus", summary := theirs)
    else:  # it must not outlive its records
        for path in folder.glob("tables/own-corpus.*"):
            path.unlink()
    return summary.markdown()


def _write_table(folder: Path, name: str, table: Table) -> None:
    for suffix, text in ("md", table.markdown()), ("csv", table.csv()), ("tex", table.latex()):
        files.write_text(folder / "tables" / f"{name}.{suffix}", text)


def _write_figure(folder: Path, name: str, figure: Figure) -> None:
    """With no date in them, the same records give the same bytes."""
    for suffix, metadata in (
        ("png", {"Software": None}),
        ("pdf", {"CreationDate": None, "Creator": None, "Producer": None}),
    ):
        with files.replacing(folder / "figures" / f"{name}.{suffix}") as draft:
            figure.savefig(draft, dpi=120, metadata=metadata)
    plt.close(figure)
