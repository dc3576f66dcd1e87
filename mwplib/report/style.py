"""One look for every plot. The colours are Okabe and Ito's, which readers with colour blindness can tell apart."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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


def loss_curve(loss: Sequence[float], epochs: int) -> Figure:
    title = f"The training loss goes from {loss[0]:.2g} to {loss[-1]:.2g}"
    figure, axes = plot(title, "Epoch", "Mean cross-entropy", (7, 2.6))
    axes.plot([epochs * (index + 1) / len(loss) for index in range(len(loss))], loss, marker=".")
    axes.set_ylim(bottom=0)
    return figure
