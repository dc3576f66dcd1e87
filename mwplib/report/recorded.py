"""One committed run, for a training notebook to show beside its own small one."""

from matplotlib.figure import Figure

from mwplib.report import style
from mwplib.report.evidence import pooled
from mwplib.report.tables import INTERVALS, Table
from mwplib.study.records import Results

METRICS = {"Expression": "expression", "Value": "value", "Multiple choice": "mcq", "Answered": "answered"}


def curve(name: str) -> Figure:
    """The training loss of the `cpu` profile's run of that name."""
    record = Results.committed().read(name)
    return style.loss_curve(record.loss, record.parameters["epochs"], f"In the real run {name}, the")


def scores(name: str) -> Table:
    """Its scores on each test set."""
    lines = []
    for (split, test_set), rows in Results.committed().rows(name).groupby(["split", "test_set"], sort=False):
        measured = {title: pooled(rows, metric) for title, metric in METRICS.items()}
        cells = {title: str(result) for title, result in measured.items() if result}
        lines.append({"Split": split, "Test set": test_set, "n": f"{len(rows):,}", **cells})
    return Table(f"The real run {name}", lines, [INTERVALS])
