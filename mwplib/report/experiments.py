"""The experiments that test the papers' claims. Each gives its figures, and a verdict that is computed from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd
from matplotlib.figure import Figure

from mwplib.evaluation.intervals import Estimate, paired
from mwplib.report import style
from mwplib.report.course import by_topic
from mwplib.report.evidence import NOT_RUN, Evidence, published, score, with_n
from mwplib.report.tables import INTERVALS, Table

Figures = dict[str, Estimate | None]


@dataclass(frozen=True)
class Finding:
    verdict: str
    measure: str
    levels: Mapping[str, Estimate | None]
    differences: Mapping[str, Estimate | None] = field(default_factory=dict)  # paired, in points
    published: Mapping[str, float] = field(default_factory=dict)  # beside the level of the same name
    note: str = ""  # such as whose the published figures are

    def table(self, question: str, *notes: str) -> Table:
        rows = [
            {self.measure: name, "Ours": with_n(result)}
            | ({"Published": self.published.get(name, "")} if self.published else {})
            for name, result in {**self.levels, **self.differences}.items()
        ]
        return Table(
            f"{question} {self.verdict}", rows, [f"{INTERVALS} Differences are paired. {self.note}".strip(), *notes]
        )

    def figure(self) -> Figure:
        series: dict[str, Sequence[Estimate | float | None]] = {"ours": list(self.levels.values())}
        if self.published:
            series["published"] = [self.published.get(name) for name in self.levels]
        return style.dots(self.verdict, f"{self.measure}, % (95% interval)", list(self.levels), series)


def judge(difference: Estimate | None, subject: str) -> str:
    """A difference counts only if its interval leaves out zero."""
    if difference is None:
        return f"{subject}: {NOT_RUN}."
    if not difference.excludes_zero:
        return f"{subject}: no difference that these data can show."
    return f"{subject}: {abs(difference.mean):.1f} points {'better' if difference.mean > 0 else 'worse'}."


def _against(evidence: Evidence, base: str, others: Mapping[str, str], metric: str) -> Finding:
    """Transformers that differ from `base` in one thing each."""
    rows = {variant: evidence.arithmetic(variant) for variant in (base, *others)}
    gains = {variant: paired(rows[variant], rows[base], metric) for variant in others}
    return Finding(
        " ".join(judge(gains[variant], subject) for variant, subject in others.items()),
        f"{metric.capitalize()} accuracy",
        {variant: score(part, metric) for variant, part in rows.items()},
        {f"{variant} − {base}": gain for variant, gain in gains.items()},
    )


def memory(evidence: Evidence) -> Finding:
    systems = {"Transformer": "type3-postfix", "graph-to-tree": "full", "lookup": "nearest-neighbour"}
    levels: Figures = {}
    gains: Figures = {}
    for split in "paper", "grouped":
        rows = {
            name: evidence.arithmetic(variant, split) for name, variant in (systems | {"majority": "majority"}).items()
        }
        once = pd.concat(rows.values()).drop_duplicates(["seed", "id"])
        levels[f"{split} split: test problems also in training"] = score(once, "seen")
        levels |= {f"{split} split: {name}": score(part, "value") for name, part in rows.items()}
        gains |= {
            f"{split} split: {name} − lookup": paired(rows[name], rows["lookup"], "value") for name in list(systems)[:2]
        }
    before, after = levels["paper split: Transformer"], levels["grouped split: Transformer"]
    verdict = judge(
        gains["paper split: Transformer − lookup"], "The Transformer against a lookup, on the paper's split"
    )
    if before and after:
        verdict += f" Without near-duplicates it goes from {before.mean:.0f}% to {after.mean:.0f}%."
    return Finding(verdict, "Value accuracy", levels, gains)


def notation(evidence: Evidence) -> Finding:
    others = {"type3-prefix": "Prefix", "type3-postfix": "Postfix", "type3-canonical-infix": "Canonical infix"}
    subjects = {variant: f"{name} against the corpora's infix" for variant, name in others.items()}
    return _against(evidence, "type3-infix", subjects, "expression")


def number_words(evidence: Evidence) -> Finding:
    return _against(evidence, "type3-postfix", {"type3-postfix-number-words": "Reading number words"}, "value")


def pretraining(evidence: Evidence) -> Finding:
    others = {"type3-postfix-pretrained": "The paper's pre-training", "type3-postfix-masked": "Masked words"}
    finding = _against(evidence, "type3-postfix", others, "expression")
    losses = [f"{loss:.2f} for {name}" for name in finding.levels if (loss := evidence.last_loss(name)) is not None]
    return replace(finding, note=f"The last epoch's training loss is {', '.join(losses)}." if losses else "")


def graph_network(evidence: Evidence) -> Finding:
    levels: Figures = {}
    gains, verdicts = {}, []
    for split, name in ("paper", "seen wordings"), ("grouped", "new wordings"):
        rows = {variant: evidence.course(variant, split) for variant in ("full", "no-gnn", "nearest-neighbour")}
        levels |= {f"{name}: {variant}": by_topic(part, "value") for variant, part in rows.items()}
        gain = gains[f"{name}: full − no-gnn"] = paired(rows["full"], rows["no-gnn"], "value", "topic")
        verdicts.append(judge(gain, f"The graph network, on {name}"))
    return Finding(" ".join(verdicts), "Value accuracy", levels, gains)


def augmentations(evidence: Evidence) -> Finding:
    rows = {variant: evidence.course(variant) for variant in ("full", "aug-3", "aug-3-equal-steps")}
    gains = {f"full − {variant}": paired(rows["full"], rows[variant], "value", "topic") for variant in list(rows)[1:]}
    subjects = "100 value sets against 3, at equal epochs", "At equal steps"
    sweep = published()["tran"]["table6"]["mean"]
    levels = {variant: by_topic(part, "value") for variant, part in rows.items()}
    verdict = " ".join(map(judge, gains.values(), subjects))
    theirs = {"full": sweep["100"], "aug-3": sweep["3"]}
    note = "Published: Tran et al. 2021, on their corpus."
    if len(equal := rows["aug-3-equal-steps"]):
        for seen, name in (1, "in training"), (0, "new"):
            levels[f"equal steps, tagged text {name}"] = score(equal[equal.wording_seen == seen], "value")
        note += " Tagged texts are compared without their case and punctuation."
        note += " Their rows are means over questions, and the others are means over topics."
    return Finding(verdict, "Value accuracy", levels, gains, theirs, note)


def recursion(evidence: Evidence) -> Finding:
    """By expression: a running maximum that skips an input often has the right value by luck."""
    names = {0: "as long as the longest in training", 1: "1 step longer", 2: "2 steps longer", 4: "4 steps longer"}
    rows = {name: evidence.rows("full", f"recursion/{extra}", "outside") for extra, name in names.items()}
    levels = {name: score(part, "expression") for name, part in rows.items()}
    levels |= {f"{name}, by value": score(part, "value") for name, part in rows.items()}
    known, longer = levels[names[0]], levels[names[1]]
    verdict = f"Longer recurrences: {NOT_RUN}."
    if known and longer:
        verdict = f"One step past training, the share of right trees goes from {known.mean:.0f}% to {longer.mean:.0f}%."
    return Finding(verdict, "Expression accuracy", levels)


def answer_key(evidence: Evidence) -> Finding:
    systems = {"published-answers": "the authors' answers", "full": "our model"}
    keys = {"ml-2800-published-key": "published key", "ml-2800": "corrected key"}
    levels = {
        f"{system}, {key}": score(evidence.rows(variant, test_set, "outside"), "value")
        for variant, system in systems.items()
        for test_set, key in keys.items()
    }
    theirs, ours = list(levels.values())[:2]
    verdict = f"Grading on both keys: {NOT_RUN}."
    if theirs and ours:
        verdict = (
            f"The authors' answers score {theirs.mean:.1f}% on their key, and {ours.mean:.1f}% on the corrected one."
        )
    return Finding(verdict, "Value accuracy", levels)


def standing(evidence: Evidence) -> Finding:
    levels, theirs = {}, {}
    systems = published()["field"]
    reference = systems["Graph2Tree (Patel et al. 2021)"] | systems["Graph2Tree on RoBERTa (Patel et al. 2021)"]
    for corpus, split in ("mawps", "standard"), ("asdiv-a", "standard"), ("svamp", "outside"):
        for variant, test_set in [
            *(("full", corpus), ("full", f"{corpus}/no-question"), ("nearest-neighbour", corpus), ("majority", corpus))
        ]:
            levels[f"{test_set}: {variant}"] = score(evidence.rows(variant, test_set, split), "value")
            if variant == "full" and test_set in reference:
                theirs[f"{test_set}: {variant}"] = reference[test_set]
    scores = [
        f"{result.mean:.0f}% on {name}"
        for name in ("MAWPS", "ASDiv-A", "SVAMP")
        if (result := levels[f"{name.lower()}: full"])
    ]
    verdict = (
        f"The graph-to-tree model scores {', '.join(scores)}." if scores else f"The graph-to-tree model: {NOT_RUN}."
    )
    credit = "Published: Graph2Tree in Patel et al. 2021. For the whole tests it is their version on RoBERTa."
    return Finding(verdict, "Value accuracy", levels, published=theirs, note=credit)


EXPERIMENTS: dict[str, tuple[str, Callable[[Evidence], Finding]]] = {
    "memory": ("How much of the accuracy is memory?", memory),
    "notation": ("Do prefix and postfix beat infix?", notation),
    "number-words": ("Does reading number words help?", number_words),
    "pre-training": ("Does pre-training help?", pretraining),
    "graph-network": ("Does the graph network help?", graph_network),
    "augmentations": ("Do more augmentations help, or only more steps?", augmentations),
    "recursion": ("Does it handle recursion?", recursion),
    "answer-key": ("Is the second paper's key right?", answer_key),
    "standing": ("Where do these models stand in the field?", standing),
}
