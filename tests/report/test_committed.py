"""The committed tables and the README against the committed records."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from mwplib import paths
from mwplib.corpora import arithmetic
from mwplib.evaluation.metrics import grade_all
from mwplib.report import course, findings, notation
from mwplib.report.evidence import Evidence
from mwplib.report.findings.course import augmentations
from mwplib.report.leaderboard import leaderboard
from mwplib.study import data
from mwplib.study.checksums import digest
from mwplib.study.runs import KINDS

RESULTS = paths.results("cpu")
REPORT = """
import sys
from mwplib.cli import app
app(["report", "--out", sys.argv[1]], standalone_mode=False)
assert not {"torch", "tensorflow", "keras", "pooch"} & set(sys.modules)
"""


@pytest.fixture(scope="module")
def evidence():
    return Evidence.open("cpu")


def test_every_committed_record_is_whole_and_current(evidence):
    assert evidence.record_set.current
    assert evidence.record_set.left_out == {}


def test_the_report_is_rebuilt_with_no_corpus_and_no_framework(tmp_path):
    shutil.copytree(RESULTS / "runs", tmp_path / "cpu" / "runs", ignore=shutil.ignore_patterns("*.npz", "*.ipynb"))
    subprocess.run([sys.executable, "-c", REPORT, tmp_path], env=os.environ | {"MWP_MIRROR": str(tmp_path)}, check=True)
    for pattern in "scores.csv", "tables/*", "figures/*":
        ours, committed = (sorted(folder.glob(pattern)) for folder in (tmp_path / "cpu", RESULTS))
        assert [path.name for path in ours] == [path.name for path in committed] != []
        if pattern != "figures/*":
            assert [path.read_bytes() for path in ours] == [path.read_bytes() for path in committed]


def test_the_readme_has_the_table_of_claims(evidence):
    found = [find(evidence) for find in findings.FINDINGS.values()]
    for table in findings.claims(found), findings.headlines(found):
        assert table.grid() in (paths.project() / "README.md").read_text(encoding="utf-8")


def test_the_leaderboard_has_every_system_and_labels_the_published_rows(evidence):
    table = leaderboard(evidence).frame
    listed = {name.split(" (")[0].split()[-1] for name in table.System[table.Source != "published"]}
    assert listed == set(evidence.predictions.variant)
    svamp = table[table.Test == "SVAMP"].set_index("System")
    assert svamp.Source["Graph2Tree (MWPToolkit)"] == "published"
    assert svamp.Lookup["graph2tree full"] == svamp.Accuracy["nearest-neighbour"].split()[0]


def test_a_run_that_did_not_fit_is_flagged_in_every_table(evidence):
    assert "aug-3-seed0" in evidence.misfits
    tables = [course.table6(evidence), leaderboard(evidence), augmentations(evidence).table()]
    assert all("†" in table.grid() for table in tables)
    assert "†" not in course.table1(evidence).grid()


@pytest.mark.parametrize(
    "name",
    [
        *(
            "type2-postfix-seed0",
            "type3-infix-seed1",
            "type3-postfix-number-words-seed2",
            "type3-postfix-grouped-seed0",
        ),
        *("full-seed0", "full-mawps-fold0-seed0", "full-asdiv-a-fold1-seed0", "full-svamp-seed0"),
    ],
)
def test_a_record_holds_the_test_that_the_code_would_set_today(mirror, evidence, name):
    """Checksums cover the files. This covers the code that tags, repairs and splits them."""
    record = evidence.record_set.results.read(name)
    run = KINDS[record.kind](**record.parameters)
    if record.kind == "transformer":
        split, written = data.transformer_split(run), run.notation
        train, test = split.train, split.test
    else:
        dataset, written = data.dataset(run), "postfix"
        train, test = dataset.train, [problem for part in dataset.tests.values() for problem in part]
    recorded = evidence.record_set.results.rows(name)
    now = grade_all(test, recorded.predicted, written, train, "")
    columns = ["id", "gold", "value", "seen", "wording_seen"]
    assert len(train) == record.trained_on
    assert recorded[columns].to_numpy().tolist() == now[columns].to_numpy().tolist()


@pytest.mark.parametrize(("number_words", "checksum"), [(False, "40a6577717dda48e"), (True, "76de70ed21bb0178")])
def test_the_training_problems_have_the_tags_that_the_records_were_made_with(mirror, number_words, checksum):
    """A record lists its test problems alone. If these tags must change, make every arithmetic record again."""
    problems = arithmetic.load(number_words)
    assert digest(f"{each.tagged} {each.values} {each.target('infix')}" for each in problems)[:16] == checksum


def test_the_last_loss_is_of_the_papers_split_alone(evidence):
    losses = [evidence.record_set.results.read(f"type3-postfix-seed{seed}").loss[-1] for seed in range(3)]
    assert evidence.last_loss("type3-postfix") == pytest.approx(sum(losses) / 3)
    assert evidence.last_loss("no-such-variant") is None


def only(evidence, *names):
    return Evidence(replace(evidence.record_set, current=[evidence.record_set.results.read(name) for name in names]))


def test_table_three_gives_the_loss_of_each_model_that_was_run(evidence):
    table = notation.table3(only(evidence, "type3-postfix-pretrained-seed0")).frame
    (row,) = table.index[table.Loss != ""]
    assert table.Model[row - 1] == "type3-postfix-pretrained"
    assert table.Loss[row] == f"{evidence.record_set.results.read('type3-postfix-pretrained-seed0').loss[-1]:.2f}"


def test_a_mean_over_models_warns_only_while_some_are_missing(evidence, monkeypatch):
    one = only(evidence, "type3-postfix-seed0")
    assert "Some are missing" in notation.table4(one).markdown()
    monkeypatch.setattr(notation, "VARIANTS", ["type3-postfix"])
    assert "Some are missing" not in notation.table4(one).markdown()


def test_errors_compare_notations_on_the_same_models(evidence):
    def legend(*runs):
        return [text.get_text() for text in notation.errors(only(evidence, *runs)).legends[0].texts]

    postfix = "type3-postfix-seed0", "type3-postfix-seed1", "type2-postfix-seed0"
    assert legend(*postfix) == ["postfix, n = 585"]
    assert legend(*postfix, "type3-prefix-seed0") == ["prefix, n = 195", "postfix, n = 195"]


def test_the_equal_steps_control_is_split_by_what_training_held(evidence):
    rows, levels = evidence.course("aug-3-equal-steps"), augmentations(evidence).levels
    known, new = (levels[f"equal steps, tagged text {name}"] for name in ("in training", "new"))
    assert (known.n, new.n) == (rows.wording_seen.sum(), len(rows) - rows.wording_seen.sum())
    assert known.mean * known.n + new.mean * new.n == pytest.approx(100 * rows.value.sum())
