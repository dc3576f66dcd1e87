"""Findings on the graph-to-tree model of Tran et al. 2021. Unless one says otherwise, a score is a mean over topics."""

from mwplib.evaluation.intervals import Estimate, paired
from mwplib.report.course import by_topic
from mwplib.report.evidence import Evidence, published, score
from mwplib.report.findings.finding import Claim, Figures, Finding
from mwplib.report.verdicts import compare, on_accuracy, on_gain

PAPER = published()["tran"]


def _value(evidence: Evidence, variant: str, split: str = "paper") -> Estimate | None:
    return by_topic(evidence.course(variant, split), "value")


def _gain(evidence: Evidence, better: str, worse: str, split: str = "paper") -> Estimate | None:
    return paired(evidence.course(better, split), evidence.course(worse, split), "value", "topic")


def wordings(evidence: Evidence) -> Finding:
    """The published accuracy, beside a lookup's, and in wordings that training did not hold."""
    levels = {
        f"{name} wordings: {system}": _value(evidence, variant, split)
        for name, split in (("seen", "paper"), ("new", "grouped"))
        for system, variant in (("graph-to-tree", "full"), ("lookup", "nearest-neighbour"))
    }
    seen, lookup, new, _ = levels.values()
    answer = [compare(_gain(evidence, "full", "nearest-neighbour"), "on seen wordings the model", "a lookup")]
    if seen and new:
        answer.insert(0, f"In new wordings, the graph-to-tree model goes from {seen.mean:.0f}% to {new.mean:.0f}%.")
    theirs, choices = PAPER["table1"]["mean"], by_topic(evidence.course("full"), "mcq")
    claims = [
        Claim(statement, str(figure), ours, on_accuracy(ours, figure, lookup))
        for statement, figure, ours in [
            ("Graph-to-tree answers course questions", theirs["value"], seen),
            ("… and multiple-choice ones", theirs["mcq"], choices),
        ]
    ]
    return Finding(
        "Does the graph-to-tree model read a question, or recognise it?",
        answer,
        "Value accuracy",
        levels,
        published={"seen wordings: graph-to-tree": theirs["value"]},
        claims=claims,
        headlines={"A lookup of the nearest course question": lookup, "Graph-to-tree, in new wordings": new},
    )


def graph_network(evidence: Evidence) -> Finding:
    """With and without the graph network: in the paper's model, and in the released one on less data."""
    pairs = {
        "the paper's model": ("full", "no-gnn", "paper"),
        "the paper's model, new wordings": ("full", "no-gnn", "grouped"),
        "the released model, 25 value sets": ("released-25", "released-25-no-gnn", "paper"),
        "the released model, 13 value sets": ("released-13", "released-13-no-gnn", "paper"),
    }
    levels: Figures = {}
    gains: Figures = {}
    claims: list[Claim] = []
    figure = PAPER["table5"]["mean"]["full"] - PAPER["table5"]["mean"]["no-gnn"]
    for name, (with_graphs, without, split) in pairs.items():
        levels[f"{name}: with"] = _value(evidence, with_graphs, split)
        levels[f"{name}: without"] = baseline = _value(evidence, without, split)
        gains[name] = gain = _gain(evidence, with_graphs, without, split)
        if split == "paper":  # the paper claims nothing of new wordings
            statement = f"… in {name}" if claims else "The graph network helps"
            claims.append(Claim(statement, f"{figure:.1f} points", gain, on_gain(gain, figure, [baseline])))
    answer = [compare(gain, f"in {name}, the graph network", "none") for name, gain in gains.items()]
    return Finding(
        "Does the graph network help?",
        answer,
        "Value accuracy",
        levels,
        {f"{name}: with − without": gain for name, gain in gains.items()},
        claims=claims,
    )


def augmentations(evidence: Evidence) -> Finding:
    """More value sets a wording also mean more steps. One control keeps the steps equal."""
    variants = {
        "100 value sets": "full",
        "3, at equal steps": "aug-3-equal-steps",
        "3, at equal epochs": "aug-3",
        "the released model: 25": "released-25",
        "the released model: 13": "released-13",
        "the released model: 3": "released-3",
    }
    levels = {name: _value(evidence, variant) for name, variant in variants.items()}
    equal_steps = evidence.course("aug-3-equal-steps")
    for seen, name in (1, "in training"), (0, "new"):
        levels[f"equal steps, tagged text {name}"] = score(equal_steps[equal_steps.wording_seen == seen], "value")
    gains = {f"100 − {name}": _gain(evidence, "full", variants[name]) for name in list(variants)[1:3]}
    at_equal_steps, at_equal_epochs = gains.values()
    sweep = PAPER["table6"]["mean"]
    figure = sweep["100"] - sweep["3"]
    verdict = on_gain(at_equal_epochs, figure, [levels["3, at equal epochs"]], {"at equal steps": at_equal_steps})
    theirs = {"100 value sets": sweep["100"], "3, at equal epochs": sweep["3"]}
    return Finding(
        "Do more augmentations help, or only more steps?",
        [
            compare(at_equal_steps, "at equal steps, training on 100 value sets", "training on 3"),
            compare(at_equal_epochs, "at equal epochs, it", "training on 3"),
        ],
        "Value accuracy",
        levels,
        gains,
        theirs | {f"the released model: {size}": sweep[size] for size in ("25", "13", "3")},
        note="Published: Tran et al. 2021, on their corpus. Tagged texts are compared without their case and "
        "punctuation, and their two rows are means over questions.",
        claims=[Claim("100 value sets a wording beat 3", f"{figure:.1f} points", at_equal_epochs, verdict)],
        headlines={"100 value sets minus 3, at equal steps, in points": at_equal_steps},
    )


def recursion(evidence: Evidence) -> Finding:
    """Judged by expression: a running maximum that skips an input often has the right value by luck."""
    names = {0: "as long as the longest in training", 1: "1 step longer", 2: "2 steps longer", 4: "4 steps longer"}
    rows = {name: evidence.rows("full", f"recursion/{extra}", "outside") for extra, name in names.items()}
    levels = {name: score(part, "expression") for name, part in rows.items()}
    levels |= {f"{name}, by value": score(part, "value") for name, part in rows.items()}
    known, longer = levels[names[0]], levels[names[1]]
    answer = "Longer recurrences have not been tested."
    if known and longer:
        answer = f"One step past training, the share of right trees goes from {known.mean:.0f}% to {longer.mean:.0f}%."
    return Finding("Does it handle recursion?", [answer], "Expression accuracy", levels)


def answer_key(evidence: Evidence) -> Finding:
    """The authors' released answers to their own test questions, under their key and under the corrected one."""
    systems = {"published-answers": "the authors' answers", "full": "our model"}
    keys = {"ml-2800-published-key": "published key", "ml-2800": "corrected key"}
    levels = {
        f"{system}, {key}": score(evidence.rows(variant, test_set, "outside"), "value", "topic")
        for variant, system in systems.items()
        for test_set, key in keys.items()
    }
    on_theirs, on_ours = list(levels.values())[:2]
    answer = "The authors' answers have not been graded."
    if on_theirs and on_ours:
        scores = f"{on_theirs.mean:.1f}% on their key, and {on_ours.mean:.1f}% on the corrected one"
        answer = f"The authors' answers score {scores}."
    figure = PAPER["table1"]["mean"]["value"]
    statement = "The authors' published answers, regraded here on their own key"
    return Finding(
        "Is the second paper's key right?",
        [answer],
        "Value accuracy",
        levels,
        published={"the authors' answers, published key": figure},
        claims=[Claim(statement, str(figure), on_theirs, on_accuracy(on_theirs, figure))],
        headlines={"The authors' own answers, on the corrected key": on_ours},
    )
