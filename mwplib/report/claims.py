"""The one table of the README: each claim, its published figure, ours, and the verdict."""

from mwplib.evaluation.intervals import Estimate, paired
from mwplib.report.course import by_topic
from mwplib.report.evidence import NOT_RUN, Evidence, published, score, with_n
from mwplib.report.tables import INTERVALS, Table


def _reaches(ours: Estimate | None, figure: float) -> str:
    if ours is None:
        return NOT_RUN
    return "holds" if ours.low >= figure else "does not hold" if ours.high < figure else "consistent"


def _exceeds(gain: Estimate | None, figure: float) -> str:
    """A published gain holds if ours is surely above zero and not surely below half of it."""
    if gain is None:
        return NOT_RUN
    if gain.low > 0:
        return "holds" if gain.high >= figure / 2 else "holds, but is far smaller"
    return "does not hold" if gain.high < figure / 2 else "cannot tell"


def claims(evidence: Evidence) -> Table:
    first, second = published()["griffith-kalita"], published()["tran"]
    arithmetic, course = evidence.arithmetic, evidence.course
    rows = []

    def level(claim: str, figure: float, ours: Estimate | None) -> None:
        rows.append({"Claim": claim, "Published": figure, "Ours": with_n(ours), "Verdict": _reaches(ours, figure)})

    def context(label: str, ours: Estimate | None) -> None:
        rows.append({"Claim": label, "Ours": with_n(ours)})

    def gain(claim: str, figure: float, ours: Estimate | None) -> None:
        verdict = _exceeds(ours, figure)
        rows.append({"Claim": claim, "Published": f"{figure:.1f} points", "Ours": with_n(ours), "Verdict": verdict})

    def accuracy_gain(claim: str, better: str, worse: str) -> None:
        figure = first["expression"][better]["mean"] - first["expression"][worse]["mean"]
        gain(claim, figure, paired(arithmetic(better), arithmetic(worse), "expression"))

    best, small = arithmetic("type2-postfix"), first["expression"]["type3-postfix"]["mean"]
    level(
        "Type 2 postfix solves arithmetic problems",
        first["expression"]["type2-postfix"]["mean"],
        score(best, "expression"),
    )
    context("… share of its test problems that are also in training", score(best, "seen"))
    context("… a lookup of the nearest training problem", score(arithmetic("nearest-neighbour"), "expression"))
    grouped = score(arithmetic("type3-postfix", "grouped"), "expression")
    level("Type 3 postfix generalises: no near-duplicate in training", small, grouped)
    accuracy_gain("Postfix beats infix (type 3)", "type3-postfix", "type3-infix")
    accuracy_gain("Training from scratch beats pre-training (type 3)", "type3-postfix", "type3-postfix-pretrained")

    table1 = second["table1"]["mean"]
    level("Graph-to-tree answers course questions", table1["value"], by_topic(course("full"), "value"))
    level("… and multiple-choice ones", table1["mcq"], by_topic(course("full"), "mcq"))
    context("… a lookup of the nearest training question", by_topic(course("nearest-neighbour"), "value"))
    level("Graph-to-tree generalises: new wordings", table1["value"], by_topic(course("full", "grouped"), "value"))
    table5, table6 = second["table5"]["mean"], second["table6"]["mean"]
    graphs, augmentations = table5["full"] - table5["no-gnn"], table6["100"] - table6["3"]
    for claim, figure, worse, split in [
        ("The graph network helps", graphs, "no-gnn", "paper"),
        ("… on new wordings, where there is room to gain", graphs, "no-gnn", "grouped"),
        ("100 value sets a wording beat 3", augmentations, "aug-3", "paper"),
        ("… at an equal number of steps", augmentations, "aug-3-equal-steps", "paper"),
    ]:
        gain(claim, figure, paired(course("full", split), course(worse, split), "value", "topic"))
    corrected = score(evidence.rows("published-answers", "ml-2800", "outside"), "value", "topic")
    level("The authors' own answers are right: corrected key, mean over topics", table1["value"], corrected)
    return Table("What holds", rows, [INTERVALS, evidence.source])
