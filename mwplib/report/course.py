"""The tables and figures of Tran et al. 2021. Ours follow the paper's protocol, on our corpus."""

import pandas as pd
from matplotlib.figure import Figure

from mwplib.evaluation.intervals import Estimate
from mwplib.generators.course import TOPICS
from mwplib.report import style
from mwplib.report.evidence import Evidence, published, score, shown
from mwplib.report.tables import INTERVALS, Table

PAPER = published()["tran"]
SHORT = {"Convolutional neural networks": "CNNs", "Recurrent neural networks": "RNNs", "mean": "Mean over topics"}
LINES = {topic: SHORT.get(topic, topic) for topic in (*TOPICS, "mean")}
SWEEP = {size: "full" if size == "100" else f"aug-{size}" for size in PAPER["table6"]["mean"]}
PROTOCOL = "Ours are the paper's protocol, on our corpus; the published figures are on the authors' own."


def _of(rows: pd.DataFrame, topic: str) -> pd.DataFrame:
    return rows if topic == "mean" else rows[rows.topic == topic]


def by_topic(rows: pd.DataFrame, metric: str, topic: str = "mean") -> Estimate | None:
    """The score on one topic, or the mean of the topics' scores."""
    return score(_of(rows, topic), metric, "topic")


def _beside(table: str, columns: dict[str, tuple[str, pd.DataFrame, str]]) -> list[dict[str, object]]:
    """A row a topic. Each of `columns` gives the published column's key, our rows and their metric."""
    lines = []
    for topic, label in LINES.items():
        line: dict[str, object] = {"Topic": label}
        for name, (key, rows, metric) in columns.items():
            if key:
                line[f"{name}, published"] = PAPER[table][topic][key]
            line[f"{name}, ours"] = shown(by_topic(rows, metric, topic))
        sizes = dict.fromkeys(len(_of(rows, topic)) for _, rows, _ in columns.values() if len(rows))
        lines.append(line | {"n": " or ".join(map(str, sizes))})
    return lines


def table1(evidence: Evidence) -> Table:
    """Expression, value and multiple choice, by topic."""
    rows = evidence.course("full")
    names = {"expression": "Expression", "value": "Value", "mcq": "Multiple choice"}
    lines = _beside("table1", {name: (metric, rows, metric) for metric, name in names.items()})
    remark = "The paper's text gives both 94 and 96 for open response; its table stands here."
    return Table("Table 1. Accuracy by topic", lines, [INTERVALS, PROTOCOL, remark, evidence.source])


def choices(evidence: Evidence) -> Table:
    """Open response beside the two ways to rank a question's options."""
    measures = {
        "Open response, value": "value",
        "Multiple choice by dropout samples, credit": "mcq",
        "Multiple choice by dropout samples, first try": "mcq_first",
        "Multiple choice by beam, credit": "mcq_beam",
        "Multiple choice by beam, first try": "mcq_beam_first",
        "Topic named": "topic_right",
    }
    splits = {"Seen wordings": evidence.course("full"), "New wordings": evidence.course("full", "grouped")}
    lines: list[dict[str, object]] = [
        {"Measure": name} | {split: shown(by_topic(rows, metric)) for split, rows in splits.items()}
        for name, metric in measures.items()
    ]
    for line, metric in zip(lines, measures.values(), strict=True):
        if metric in ("mcq", "mcq_first"):  # no run measures these, so they are not "not run"
            line["New wordings"] = ""
    lines.append({"Measure": "n"} | {split: len(rows) for split, rows in splits.items()})
    remark = "Each is a mean over topics. Guessing earns a credit of 50. Only the paper's split is sampled."
    return Table("Ways of answering, for `full`", lines, [f"{INTERVALS} {remark}", evidence.source])


def table5(evidence: Evidence) -> Table:
    """With and without the graph network, and a language model, on 120 questions."""

    def sampled(variant: str) -> pd.DataFrame:
        return (rows := evidence.course(variant))[rows.sampled == 1]

    systems = {"Full": ("full", "full"), "No GNN": ("no-gnn", "no-gnn"), "Language model": ("gpt-3", "language-model")}
    lines = _beside("table5", {name: (key, sampled(variant), "value") for name, (key, variant) in systems.items()})
    remark = (
        "The published language model is GPT-3. Ours is SmolLM2-135M-Instruct with four solved examples, and says "
        "nothing about large ones. The paper's text gives 90 and 87 where its table has 94 and 83."
    )
    return Table("Table 5. Value accuracy on 120 questions", lines, [INTERVALS, PROTOCOL, remark, evidence.source])


def table6(evidence: Evidence) -> Table:
    """Accuracy by the number of value sets in training."""
    lines = _beside("table6", {size: (size, evidence.course(variant), "value") for size, variant in SWEEP.items()})
    return Table("Table 6. Value accuracy by value sets a wording", lines, [INTERVALS, PROTOCOL, evidence.source])


def figure3(evidence: Evidence) -> Figure:
    """Table 1 as a picture, with the students' score."""
    rows = evidence.course("full")
    series = {
        "open response, ours": [by_topic(rows, "value", topic) for topic in LINES],
        "multiple choice, ours": [by_topic(rows, "mcq", topic) for topic in LINES],
        "open response, published": [PAPER["table1"][topic]["value"] for topic in LINES],
        "multiple choice, published": [PAPER["table1"][topic]["mcq"] for topic in LINES],
    }
    above = sum(bool(result and result.mean > PAPER["students"]) for result in series["open response, ours"][:-1])
    title = f"On seen wordings, {above} of 12 topics lie above the students' published {PAPER['students']}% (dashed)."
    figure = style.dots(title, "Accuracy or credit, % (95% interval)", list(LINES.values()), series)
    figure.axes[0].axvline(PAPER["students"], color=style.GREY, linestyle="--")
    return figure


def wordings(evidence: Evidence) -> Figure:
    """Each topic in seen wordings and in new ones."""
    splits = {"seen wordings": evidence.course("full"), "new wordings": evidence.course("full", "grouped")}
    series = {
        f"{name}, n = {len(rows):,}": [by_topic(rows, "value", topic) for topic in LINES]
        for name, rows in splits.items()
    }
    seen, new = (results[-1] for results in series.values())
    title = "New wordings have not been tested."
    if seen and new:
        title = f"In new wordings, accuracy goes from {seen.mean:.1f}% to {new.mean:.1f}%."
    return style.dots(title, "Value accuracy, % (95% interval)", list(LINES.values()), series)


TABLES = {"course-1": table1, "course-choices": choices, "course-5": table5, "course-6": table6}
FIGURES = {"course-figure-3": figure3, "course-wordings": wordings}
