"""The tables and figures of Griffith and Kalita 2019."""

from collections.abc import Callable
from statistics import fmean

import pandas as pd
from matplotlib.figure import Figure

from mwplib.report import style
from mwplib.report.evidence import ARITHMETIC, Evidence, pooled, published, score, shown
from mwplib.report.tables import INTERVALS, Table

PAPER = published()["griffith-kalita"]
VARIANTS = list(PAPER["expression"])
SETS = {"ai2": "AI2", "cc": "CC", "il": "IL", "mawps": "MAWPS", "generated": "Generated", "mean": "Mean"}
SUMMARIES: dict[str, Callable[[str], bool]] = {
    "all": lambda variant: True,
    "pre-trained": lambda variant: variant.endswith("pretrained"),
    "not-pre-trained": lambda variant: not variant.endswith("pretrained"),
}


def _members(summary: str) -> list[str]:
    return list(filter(SUMMARIES.get(summary, lambda variant: summary in variant.split("-")), VARIANTS))


def table1(evidence: Evidence) -> Table:
    """BLEU-2 of each of the 18 models."""
    rows = []
    for variant in VARIANTS:
        found = evidence.arithmetic(variant)
        ours = {"Ours": shown(score(found, "bleu2")), "Seeds": found.seed.nunique(), "n": len(found)}
        rows.append({"Model": variant, "Published": f"{PAPER['bleu2'][variant]:.2f}", **ours})
    return Table("Table I. BLEU-2, as a mean over the test sets", rows, [INTERVALS, evidence.source])


def _summary(evidence: Evidence, metric: str, title: str) -> Table:
    rows = []
    for name, figure in PAPER["summary"][metric].items():
        found = evidence.arithmetic(_members(name))
        run = sorted(set(found.variant))
        theirs = [PAPER[metric][variant] if metric == "bleu2" else PAPER[metric][variant]["mean"] for variant in run]
        rows.append(
            {
                "Models": name,
                "Published": f"{figure:.2f}",
                "Run here": f"{len(run)} of {len(_members(name))}",
                "Published, for those": f"{fmean(theirs):.1f}" if run else "",
                "Ours": shown(score(found.assign(cell=found.variant + found.test_set), metric, "cell")),
                "n": len(found),
            }
        )
    note = f"{INTERVALS} Each model that was run counts once."
    if set(evidence.arithmetic(VARIANTS).variant) != set(VARIANTS):
        note += " Some are missing, so compare ours with the published mean beside it, and not with another row."
    return Table(title, rows, [note, evidence.source])


def table2(evidence: Evidence) -> Table:
    """BLEU-2, as means over groups of models."""
    return _summary(evidence, "bleu2", "Table II. BLEU-2 by notation, pre-training and size")


def _by_set(found: pd.DataFrame, metric: str) -> dict[str, str]:
    parts = {name: found[found.test_set == name] for name in ARITHMETIC if name in set(found.test_set)}
    cells = {SETS[name]: shown(score(part, metric)) for name, part in parts.items()}
    return cells | {"Mean": shown(score(found, metric)), "n": " + ".join(str(len(part)) for part in parts.values())}


def table3(evidence: Evidence) -> Table:
    """Expression accuracy of each model on each corpus, under its published row."""
    everything = evidence.arithmetic(VARIANTS)
    columns = [SETS[name] for name in SETS if name != "generated" or name in set(everything.test_set)]

    def theirs(model: str, figures: dict[str, float]) -> dict[str, str]:
        cells = {SETS[name]: f"{value:.1f}" for name, value in figures.items()}
        return {"Model": model, "Source": "published"} | {column: cells.get(column, "") for column in columns}

    rows = [theirs(*system) for system in PAPER["earlier"].items()]
    for variant in VARIANTS:
        rows += [theirs(variant, PAPER["expression"][variant])]
        loss = evidence.last_loss(variant)
        fit = {} if loss is None else {"Loss": f"{loss:.2f}"}
        rows += [{"Source": "ours", **_by_set(evidence.arithmetic(variant), "expression"), **fit}]
    once = everything.drop_duplicates(["seed", "id"])
    seen = _by_set(once.assign(flagged=False), "seen")
    rows.append({"Model": "Test problems also in training", "Source": "ours", **seen})
    notes = [
        f"{INTERVALS} Loss is the last epoch's training loss. Each mean is over the corpora.",
        "The earlier systems' means are over the figures present. Wang et al.'s three average 75.8, not 75.4.",
        evidence.source,
    ]
    return Table("Table III. Expression accuracy by test set", rows, notes)


def table4(evidence: Evidence) -> Table:
    """Expression accuracy, as means over groups of models."""
    return _summary(evidence, "expression", "Table IV. Expression accuracy by notation, pre-training and size")


def accuracy(evidence: Evidence) -> Figure:
    """Each model's accuracy beside the published one."""
    order = ["postfix", "prefix", "infix"]  # the paper's main comparison, and then the size and the start
    variants = sorted(VARIANTS, key=lambda variant: (order.index(variant.split("-")[1]), variant))
    ours = [score(evidence.arithmetic(variant), "expression") for variant in variants]
    theirs = [PAPER["expression"][variant]["mean"] for variant in variants]
    above = [result.mean >= figure for result, figure in zip(ours, theirs, strict=True) if result]
    title = f"Of the {len(above)} models run, {sum(above)} reach their published accuracy."
    return style.dots(title, "Expression accuracy, % (95% interval)", variants, {"ours": ours, "published": theirs})


def _matched(evidence: Evidence) -> dict[str, pd.DataFrame]:
    """Each notation's predictions, less the sizes, starts and seeds that another notation with runs lacks."""
    found = {name: evidence.arithmetic(_members(name)) for name in ("prefix", "postfix", "infix")}
    setups = {name: rows.run.str.replace(name, "") for name, rows in found.items()}
    made = [set(runs) for runs in setups.values() if len(runs)]
    shared = set.intersection(*made) if made else set()
    return {name: rows[setups[name].isin(shared)] for name, rows in found.items()}


def errors(evidence: Evidence) -> Figure:
    """For each notation, the share of all predictions that has each kind of error."""
    found = _matched(evidence)
    counts = pd.concat(found.values()).error.value_counts().drop("", errors="ignore")
    kinds = sorted(counts.index, key=lambda kind: (-counts[kind], kind))
    series = {
        f"{name}, n = {len(rows):,}": [
            pooled(rows.assign(hit=(rows.error == kind).astype(int)), "hit") for kind in kinds
        ]
        for name, rows in found.items()
    }
    title = f"The commonest departure from the gold is “{kinds[0]}”." if kinds else "No error is on record."
    return style.dots(title, "Share of predictions, % (95% interval)", kinds or ["errors"], series if kinds else {})


TABLES = {"notation-1": table1, "notation-2": table2, "notation-3": table3, "notation-4": table4}
FIGURES = {"notation-accuracy": accuracy, "notation-errors": errors}
