"""Findings on the Transformers of Griffith and Kalita 2019."""

import pandas as pd

from mwplib.evaluation.intervals import Estimate, paired
from mwplib.report.evidence import Evidence, pooled, published, score
from mwplib.report.findings.finding import Claim, Figures, Finding
from mwplib.report.verdicts import compare, on_accuracy, on_gain

NOTATIONS = {
    "postfix": "type3-postfix",
    "prefix": "type3-prefix",
    "canonical infix": "type3-canonical-infix",
    "the corpora's infix": "type3-infix",
}


def _published(variant: str) -> float:
    return published()["griffith-kalita"]["expression"][variant]["mean"]


def _gain(evidence: Evidence, better: str, worse: str, metric: str, split: str = "paper") -> Estimate | None:
    return paired(evidence.arithmetic(better, split), evidence.arithmetic(worse, split), metric)


def memory(evidence: Evidence) -> Finding:
    """The published accuracy, beside a lookup's, and without near-duplicates between training and test."""
    systems = {
        "Transformer": "type3-postfix",
        "graph-to-tree": "full",
        "lookup": "nearest-neighbour",
        "majority": "majority",
    }
    levels: Figures = {}
    gains: Figures = {}
    for split in "paper", "grouped":
        rows = {name: evidence.arithmetic(variant, split) for name, variant in systems.items()}
        each_problem_once = pd.concat(rows.values()).drop_duplicates(["seed", "id"]).assign(flagged=False)
        levels[f"{split} split: test problems also in training"] = pooled(each_problem_once, "seen")
        levels |= {f"{split} split: {name}": score(part, "value") for name, part in rows.items()}
        for name in "Transformer", "graph-to-tree":
            gains[f"{split} split: {name} − lookup"] = paired(rows[name], rows["lookup"], "value")

    before, after = levels["paper split: Transformer"], levels["grouped split: Transformer"]
    answer = [compare(gains["paper split: Transformer − lookup"], "on the paper's split the Transformer", "a lookup")]
    if before and after:
        answer.insert(0, f"Without near-duplicates, the Transformer goes from {before.mean:.0f}% to {after.mean:.0f}%.")
    best, figure = score(evidence.arithmetic("type2-postfix"), "expression"), _published("type2-postfix")
    verdict = on_accuracy(best, figure, score(evidence.arithmetic("nearest-neighbour"), "expression"))
    return Finding(
        "How much of the accuracy is memory?",
        answer,
        "Value accuracy",
        levels,
        gains,
        note="The share in training is of all test problems. Each accuracy is a mean over the corpora.",
        claims=[Claim("Type 2 postfix solves arithmetic problems", str(figure), best, verdict)],
        headlines={
            "Arithmetic test problems that are also in training": levels["paper split: test problems also in training"],
            "A lookup of the nearest training problem, by value": levels["paper split: lookup"],
            "Type 3 postfix, by value": before,
            "… with no near-duplicate in training": after,
        },
    )


def _by_notation(evidence: Evidence, split: str) -> Figures:
    return {
        f"{name}, by {metric}": score(evidence.arithmetic(variant, split), metric)
        for metric in ("expression", "value")
        for name, variant in NOTATIONS.items()
    }


def notation(evidence: Evidence) -> Finding:
    """The gain of postfix over infix, and whether it survives without spare brackets."""
    gain = _gain(evidence, "type3-postfix", "type3-infix", "expression")
    controls = {
        "by value": _gain(evidence, "type3-postfix", "type3-infix", "value"),
        "under canonical infix": _gain(evidence, "type3-postfix", "type3-canonical-infix", "expression"),
    }
    levels = _by_notation(evidence, "paper")
    figure = _published("type3-postfix") - _published("type3-infix")
    verdict = on_gain(gain, figure, [levels["the corpora's infix, by expression"]], controls)
    answer = [
        compare(controls["under canonical infix"], "postfix", "infix that has no spare brackets"),
        compare(gain, "by expression, postfix", "the corpora's infix"),
        compare(controls["by value"], "by value, it", "that infix"),
    ]
    differences = {"postfix − infix": gain} | {f"postfix − infix, {name}": each for name, each in controls.items()}
    return Finding(
        "Does postfix beat infix?",
        answer,
        "Accuracy",
        levels,
        differences,
        {f"{name}, by expression": _published(NOTATIONS[name]) for name in NOTATIONS if "canonical" not in name},
        claims=[Claim("Postfix beats infix (type 3)", f"{figure:.1f} points", gain, verdict)],
        headlines={"Postfix minus infix with no spare brackets, in points": controls["under canonical infix"]},
    )


def notation_without_copies(evidence: Evidence) -> Finding:
    """The same comparison on the grouped split, where memory does not decide."""
    others = {name: variant for name, variant in NOTATIONS.items() if name != "postfix"}
    gains = {name: _gain(evidence, "type3-postfix", variant, "value", "grouped") for name, variant in others.items()}
    as_published = _gain(evidence, "type3-postfix", "type3-infix", "expression", "grouped")
    answer = [compare(gains["canonical infix"], "on new problems, by value, postfix", "canonical infix")]
    answer += [compare(gains[name], "it", name) for name in ("prefix", "the corpora's infix")]
    return Finding(
        "Does the notation matter where memory does not decide?",
        answer,
        "Accuracy",
        _by_notation(evidence, "grouped"),
        {f"postfix − {name}, by value": gain for name, gain in gains.items()}
        | {"postfix − the corpora's infix, by expression": as_published},
        headlines={"… by value, with no near-duplicate in training": gains["canonical infix"]},
    )


def authors_infix(evidence: Evidence) -> Finding:
    """How much of the gap between their infix and ours comes of their preparation of targets, and their scorer."""
    variants = {"our targets and scorer": "type3-infix", "the authors' targets and scorer": "type3-authors-infix"}
    levels = {name: score(evidence.arithmetic(variant), "expression") for name, variant in variants.items()}
    loss = _gain(evidence, "type3-infix", "type3-authors-infix", "expression")
    answer = [compare(loss, "infix as we prepare and score it", "infix as the authors do")]
    if loss and not loss.flagged and (ours := levels["our targets and scorer"]):
        gap = ours.mean - _published("type3-infix")
        answer.append(f"That accounts for {loss} of the {gap:.1f} points between us and them.")
    return Finding(
        "Why is the published infix so far below ours?",
        answer,
        "Expression accuracy",
        levels,
        {"ours − the authors'": loss},
        {"the authors' targets and scorer": _published("type3-infix")},
    )


def number_words(evidence: Evidence) -> Finding:
    """The authors tag digits only, and expect that tagging words would help."""
    variants = {"digits only": "type3-postfix", "digits and number words": "type3-postfix-number-words"}
    gain = _gain(evidence, "type3-postfix-number-words", "type3-postfix", "value")
    return Finding(
        "Does reading number words help?",
        [compare(gain, "tagging number words too", "tagging digits only")],
        "Value accuracy",
        {name: score(evidence.arithmetic(variant), "value") for name, variant in variants.items()},
        {"with words − without": gain},
    )


def pretraining(evidence: Evidence) -> Finding:
    """The paper's pre-training, and masked words, against training from scratch."""
    starts = {
        "from scratch": "type3-postfix",
        "the paper's pre-training": "type3-postfix-pretrained",
        "pre-training on masked words": "type3-postfix-masked",
    }
    levels = {name: score(evidence.arithmetic(variant), "expression") for name, variant in starts.items()}
    gains = {name: _gain(evidence, "type3-postfix", starts[name], "expression") for name in list(starts)[1:]}
    figure = _published("type3-postfix") - _published("type3-postfix-pretrained")
    by_value = {"by value": _gain(evidence, "type3-postfix", "type3-postfix-pretrained", "value")}
    gain = gains["the paper's pre-training"]
    verdict = on_gain(gain, figure, [levels["the paper's pre-training"]], by_value)
    losses = [f"{loss:.2f} {name}" for name in starts if (loss := evidence.last_loss(starts[name])) is not None]
    return Finding(
        "Does pre-training help?",
        [compare(each, "training from scratch", name) for name, each in gains.items()],
        "Expression accuracy",
        levels,
        {f"from scratch − {name}": each for name, each in gains.items()},
        {name: _published(starts[name]) for name in list(starts)[:2]},
        note=f"The last epoch's training loss: {', '.join(losses)}." if losses else "",
        claims=[Claim("Training from scratch beats pre-training (type 3)", f"{figure:.1f} points", gain, verdict)],
    )
