"""The runs on a profile's own corpus."""

from ..corpora.own import CORPUS
from .evidence import Evidence, score, shown
from .tables import INTERVALS, Table


def table(evidence: Evidence) -> Table | None:
    found = evidence.survey.predictions
    columns = {"Expression": "expression", "Value": "value", "Also in training": "seen"}
    rows = [
        {"Model": model, "Variant": variant, "Split": split, "n": len(part)}
        | {title: shown(score(part, metric)) for title, metric in columns.items()}
        for (model, variant, split), part in found[found.test_set == CORPUS].groupby(["model", "variant", "split"])
    ]
    return Table("Accuracy on the profile's own corpus", rows, [INTERVALS, evidence.source]) if rows else None
