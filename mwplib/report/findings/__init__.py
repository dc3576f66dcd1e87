"""The findings. Each is one function from the records to its answer, table, figure and verdicts."""

from collections.abc import Callable, Iterable

from mwplib.report.evidence import Evidence, with_n
from mwplib.report.findings import arithmetic, course, field
from mwplib.report.findings.finding import Finding
from mwplib.report.tables import INTERVALS, Table

FINDINGS: dict[str, Callable[[Evidence], Finding]] = {
    "memory": arithmetic.memory,
    "notation": arithmetic.notation,
    "notation-grouped": arithmetic.notation_without_copies,
    "authors-infix": arithmetic.authors_infix,
    "number-words": arithmetic.number_words,
    "pre-training": arithmetic.pretraining,
    "wordings": course.wordings,
    "graph-network": course.graph_network,
    "augmentations": course.augmentations,
    "recursion": course.recursion,
    "answer-key": course.answer_key,
    "standing": field.standing,
}


def claims(findings: Iterable[Finding], *notes: str) -> Table:
    """The papers' claims, each with its published figure, ours, and the verdict."""
    rows = [
        {"Claim": claim.statement, "Published": claim.published, "Ours": with_n(claim.ours), "Verdict": claim.verdict}
        for finding in findings
        for claim in finding.claims
    ]
    return Table("The papers' claims", rows, [INTERVALS, *notes])


def headlines(findings: Iterable[Finding], *notes: str) -> Table:
    """What we measured that neither paper did. These get no verdict."""
    rows = [{"Finding": name, "Ours": with_n(ours)} for each in findings for name, ours in each.headlines.items()]
    return Table("Our own findings", rows, [INTERVALS, *notes])
