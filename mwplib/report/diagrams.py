"""Pictures of how a model sees a question."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch

from mwplib.report import style


def labels(tokens: Sequence[str]) -> list[str]:
    """Tokens as matplotlib can print them: without the mark of a word's start, and with no `$` to open mathematics."""
    return [(token.lstrip("▁") or "␣").replace("$", r"\$") for token in tokens]


def question_graphs(tokens: Sequence[str], graphs: np.ndarray) -> Figure:
    """The tokens on a line, with the graph of sizes as arrows above it and the graph of neighbours as arcs below."""
    size = (max(7, 0.3 * len(tokens)), 3.4)
    figure, axes = style.plot("Each quantity hears from the smaller ones, and from the tokens around it", size=size)
    for place, token in enumerate(labels(tokens)):
        box = {"boxstyle": "round", "facecolor": "#fbe8c2" if token.startswith("<n") else "white", "edgecolor": "#bbb"}
        axes.text(place, 0, token, rotation=90, ha="center", va="center", fontsize=8, bbox=box)
    for graph, side, colour, arrow in (graphs[0], 1, style.BLUE, "->"), (np.triu(graphs[1]), -1, style.ORANGE, "-"):
        for hearer, speaker in np.argwhere(graph & ~np.eye(len(tokens), dtype=bool)):
            bend = side * np.sign(hearer - speaker) * -min(0.9, 5 / abs(hearer - speaker))
            ends = (speaker, 0.3 * side), (hearer, 0.3 * side)
            arc = f"arc3,rad={bend}"
            axes.add_patch(
                FancyArrowPatch(*ends, connectionstyle=arc, arrowstyle=arrow, color=colour, mutation_scale=12)
            )
    axes.text(-0.5, 1.05, "by size: from smaller to larger", color=style.BLUE)
    axes.text(-0.5, -0.9, "within three tokens", color=style.RED)
    axes.set(xlim=(-1, len(tokens)), ylim=(-1, 1.2))
    axes.axis("off")
    return figure


def attention_graphs(graphs: Mapping[str, np.ndarray]) -> Figure:
    """Each graph as the matrix that is added, times a learnt weight, to the attention scores."""
    figure, whole = style.plot("Each graph tells attention which pairs of tokens belong together", size=(9, 2.9))
    whole.remove()
    panels = figure.subplots(1, len(graphs), sharey=True, squeeze=False)[0]
    for axes, (name, graph) in zip(panels, graphs.items(), strict=True):
        axes.imshow(graph, cmap="Blues", vmin=0, vmax=1.3)
        axes.set_title(name, fontsize=10)
        axes.set_xlabel("Token that is read")
    panels[0].set_ylabel("Token that reads")
    return figure
