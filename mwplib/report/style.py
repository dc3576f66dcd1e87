"""One look for every plot. The colours are Okabe and Ito's, which readers with colour blindness can tell apart."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwplib.evaluation.intervals import FLAG, Estimate

BLUE, ORANGE, GREEN, RED, PURPLE, SKY, YELLOW, GREY = PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#F0E442", "#666666"),
)


def plot(title: str, x: str = "", y: str = "", size: tuple[float, float] = (7, 3.2)) -> tuple[Figure, Axes]:
    """An empty plot, with a title that should state the finding."""
    figure, axes = plt.subplots(figsize=size, dpi=90, layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", fontsize=11, fontweight="bold", wrap=True)
    axes.set(xlabel=x, ylabel=y)
    axes.set_prop_cycle(color=PALETTE)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return figure, axes


def loss_curve(loss: Sequence[float], epochs: int, opening: str = "The") -> Figure:
    """The mean loss of each part of a training. `opening` begins the title."""
    title = f"{opening} training loss goes from {loss[0]:.2g} to {loss[-1]:.2g}."
    figure, axes = plot(title, "Epoch", "Mean cross-entropy", (7, 2.6))
    axes.plot([epochs * (index + 1) / len(loss) for index in range(len(loss))], loss, marker=".")
    axes.set_ylim(bottom=0)
    return figure


def _labelled(label: str, results: Sequence[Estimate | float | None]) -> str:
    ours = [result for result in results if isinstance(result, Estimate)]
    if not ours:
        return f"{label} (not run)"
    return f"{label} {FLAG} (did not fit)" if any(result.flagged for result in ours) else label


def dots(title: str, x: str, labels: Sequence[str], series: Mapping[str, Sequence[Estimate | float | None]]) -> Figure:
    """A row a label. An `Estimate` is a dot with its interval; a plain number is a published figure, and a diamond."""
    height = 1.5 + len(labels) * (0.14 + 0.1 * len(series))
    figure, axes = plot(title, x, size=(8, height))
    for index, ((name, results), colour) in enumerate(zip(series.items(), cycle(PALETTE))):
        shift = 0.7 * ((index + 0.5) / len(series) - 0.5)
        ours = [(row + shift, result) for row, result in enumerate(results) if isinstance(result, Estimate)]
        theirs = [(result, row + shift) for row, result in enumerate(results) if isinstance(result, int | float)]
        if ours:
            axes.hlines(*zip(*[(row, each.low, each.high) for row, each in ours], strict=True), color=colour)
            axes.plot([each.mean for _, each in ours], [row for row, _ in ours], "o", color=colour, ms=5, label=name)
        if theirs:
            axes.plot(*zip(*theirs, strict=True), "D", color=colour, markerfacecolor="white", ms=5, label=name)
    rows = [[results[row] for results in series.values()] for row in range(len(labels))]
    axes.set_yticks(range(len(labels)), list(map(_labelled, labels, rows)))
    axes.set_ylim(len(labels) - 0.5, -0.5)
    for row in range(0, len(labels), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f4f4f4", zorder=0)
    axes.grid(axis="x", color="#ddd")
    if len(series) > 1 and axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside lower center", ncols=min(3, len(series)), frameon=False)
    return figure
