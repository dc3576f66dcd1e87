"""Writes scores.csv, tables/ and figures/."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from .. import files
from ..study.frames import Survey, scores
from . import course, notation, own, solver
from .claims import claims
from .evidence import Evidence
from .experiments import EXPERIMENTS
from .tables import Table

NOTEBOOKS = ("08_notation_results", "09_course_results", "10_what_holds")


def write_report(survey: Survey) -> str:
    """Returns the table of claims, or that of a profile's own corpus. Every file is written anew."""
    plt.switch_backend("agg")
    evidence, folder = Evidence(survey), survey.results.folder
    files.write_text(folder / "scores.csv", files.to_csv(scores(survey.predictions)))
    for name, table in (notation.TABLES | course.TABLES | solver.TABLES).items():
        _write_table(folder, name, table(evidence))
    for name, figure in (notation.FIGURES | course.FIGURES).items():
        _write_figure(folder, name, figure(evidence))
    for name, (question, experiment) in EXPERIMENTS.items():
        finding = experiment(evidence)
        _write_table(folder, f"holds-{name}", finding.table(question, evidence.source))
        _write_figure(folder, f"holds-{name}", finding.figure())
    _write_table(folder, "claims", summary := claims(evidence))
    if theirs := own.table(evidence):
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
