"""The opening paragraph of a results notebook. Its figures are computed, so that they cannot go stale."""

from dataclasses import dataclass

from mwplib.evaluation.intervals import paired
from mwplib.report.course import by_topic
from mwplib.report.evidence import Evidence, published, score, with_n
from mwplib.report.experiments import judge


@dataclass(frozen=True, repr=False)
class Summary:
    points: list[str]

    def __repr__(self) -> str:
        return "\n".join(f"- {point}" for point in self.points)

    def _repr_markdown_(self) -> str:
        return repr(self)


def arithmetic(evidence: Evidence) -> Summary:
    theirs = published()["griffith-kalita"]["expression"]["type2-postfix"]["mean"]
    best, postfix = evidence.arithmetic("type2-postfix"), evidence.arithmetic("type3-postfix")
    points = [
        f"The paper's best model, type 2 in postfix, has a published accuracy of {theirs}. "
        f"Ours: **{with_n(score(best, 'expression'))}**.",
        f"The share of those test problems that also occur in training: **{with_n(score(best, 'seen'))}**.",
    ]
    for other, subject in [
        ("type3-infix", "Postfix against infix, at type 3"),
        ("type3-postfix-pretrained", "Training from scratch against pre-training, at type 3"),
    ]:
        points.append(judge(paired(postfix, evidence.arithmetic(other), "expression"), subject))
    return Summary(points)


def course(evidence: Evidence) -> Summary:
    theirs = published()["tran"]["table1"]["mean"]
    seen, new = evidence.course("full"), evidence.course("full", "grouped")
    return Summary(
        [
            f"Open response, as a mean over topics: published {theirs['value']}, "
            f"ours **{with_n(by_topic(seen, 'value'))}**.",
            f"Multiple choice: published {theirs['mcq']}, ours **{with_n(by_topic(seen, 'mcq'))}**.",
            f"Open response in wordings that the model has not met: **{with_n(by_topic(new, 'value'))}**.",
            judge(paired(seen, evidence.course("no-gnn"), "value", "topic"), "The graph network, on seen wordings"),
        ]
    )
