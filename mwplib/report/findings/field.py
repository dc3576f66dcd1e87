"""Where the study's models stand on the field's standard tests."""

from mwplib.corpora.registry import CORPORA, TRAINABLE
from mwplib.report.evidence import Evidence, published, score
from mwplib.report.findings.finding import Figures, Finding

SYSTEMS = {"graph-to-tree": "full", "Transformer": "type3-postfix", "lookup": "nearest-neighbour"}


def standing(evidence: Evidence) -> Finding:
    """Our models beside the published plain Graph2Tree and Transformer."""
    field = published()["field"]
    theirs = {
        "graph-to-tree": field["Graph2Tree (MWPToolkit)"] | field["Graph2Tree (Patel et al. 2021)"],
        "Transformer": field["Transformer (MWPToolkit)"],
    }
    levels: Figures = {}
    figures, scores = {}, []
    for corpus in "mawps", "asdiv-a", "svamp":
        title = CORPORA[corpus].title
        rows = [(system, corpus, "") for system in SYSTEMS]
        rows.insert(1, ("graph-to-tree", f"{corpus}/no-question", ", question removed"))
        for system, test_set, remark in rows:
            name = f"{title}: {system}{remark}"
            levels[name] = score(evidence.rows(SYSTEMS[system], test_set, TRAINABLE[corpus].name), "value")
            if test_set in theirs.get(system, {}):
                figures[name] = theirs[system][test_set]
        if ours := levels[f"{title}: graph-to-tree"]:
            scores.append(f"{ours.mean:.0f}% on {title} (published: {theirs['graph-to-tree'][corpus]:.0f}%)")
    answer = f"scores {', '.join(scores)}" if scores else "has not been run on the standard tests"
    note = (
        "Published: plain Graph2Tree, from Patel et al. 2021 and, on SVAMP, from MWPToolkit; the Transformer, from "
        "MWPToolkit, whose MAWPS has 1,987 problems. Patel et al.'s code picks its best epoch on the test data."
    )
    return Finding(
        "Where do these models stand in the field?",
        [f"Our graph-to-tree model {answer}."],
        "Value accuracy",
        levels,
        published=figures,
        note=note,
    )
