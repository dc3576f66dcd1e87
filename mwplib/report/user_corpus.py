"""The runs on a profile's own corpus."""

from mwplib.report.evidence import Evidence, score, shown
from mwplib.report.tables import INTERVALS, Table
from mwplib.userdata.problems import CORPUS


def table(evidence: Evidence) -> Table | None:
    """None if no run has read such a corpus."""
    found = evidence.predictions
    columns = {"Expression": "expression", "Value": "value", "Also in training": "seen"}
    rows = [
        {"Model": model, "Variant": variant, "Split": split, "n": len(part)}
        | {title: shown(score(part, metric)) for title, metric in columns.items()}
        for (model, variant, split), part in found[found.test_set == CORPUS].groupby(["model", "variant", "split"])
    ]
    return Table("Accuracy on the profile's own corpus", rows, [INTERVALS, evidence.source]) if rows else None
