"""A solver run that trains another's weights further."""

import json

import pytest

from mwplib import InputError
from mwplib.models.hardware import Hardware
from mwplib.study import runner
from mwplib.study.records import Results

PROFILE = """format = 1
[settings.solver]
generated = 200
seed = 3
epochs = 1
[[runs]]
kind = "solver"
variant = "second"
continues = "solver"
mix = { sums = 5 }
[[runs]]
kind = "solver"
problems = 100
"""


def opened(folder, text=PROFILE):
    (folder / "mine.toml").write_text(text)
    return Results.open(folder / "mine.toml", folder)


def record(results, run):
    results.save(run, Hardware("cpu", "any", "float32"), 1, [1.0])


def test_it_waits_for_the_first_runs_weights(tmp_path):
    results = opened(tmp_path)
    first, second = results.profile.plan()
    assert (first.name, first.problems, second.name) == ("solver-seed3", 100, "second-seed3")
    record(results, first)
    assert runner.pending(results, [second]) == [first, second]
    with pytest.raises(InputError, match="07_train_solver"):
        results.starting_checkpoint(second)
    (weights := results.of(first.name) / "solver").mkdir()
    assert runner.pending(results, [second]) == [second]
    assert results.starting_checkpoint(second) == weights


def test_it_is_stale_when_the_first_run_changes_and_not_when_a_setting_is_added(tmp_path):
    results = opened(tmp_path)
    record(results, second := results.profile.plan()[1])
    older = json.loads((path := results.of(second.name) / "run.json").read_text())
    del older["starts_from"]["varied"], older["starts_from"]["mix"][-1]
    path.write_text(json.dumps(older))
    assert results.finished(second)
    changed = opened(tmp_path, PROFILE.replace("problems = 100", "problems = 200"))
    assert changed.staleness(changed.read(second.name)) == "the run that it starts from has changed"


@pytest.mark.parametrize("variant", ["second", "absent"])
def test_it_cannot_continue_itself_or_a_run_that_is_not_listed(tmp_path, variant):
    with pytest.raises(InputError, match=f"second-seed3 continues '{variant}'"):
        opened(tmp_path, PROFILE.replace('continues = "solver"', f'continues = "{variant}"')).profile.plan()
