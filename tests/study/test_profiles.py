import math
from ast import literal_eval
from collections import Counter

import papermill
import pytest

from mwplib import InputError
from mwplib.corpora import splits
from mwplib.generators import course
from mwplib.report.notation import VARIANTS
from mwplib.solver.training import mixture
from mwplib.study import data, runner
from mwplib.study.profiles import load_profile
from mwplib.study.records import Results
from mwplib.study.runs import Graph2TreeRun, SolverRun, TransformerRun


def test_cpu_plans_all_18_configurations_with_their_seeds():
    seeds = Counter(run.label for run in load_profile("cpu").plan() if not run.where)
    assert len(VARIANTS) == 18
    assert {variant: seeds[variant] for variant in VARIANTS} == {v: 1 if "type1" in v else 3 for v in VARIANTS}


def test_type_1_has_its_own_rate_whether_or_not_the_profile_lists_the_run():
    cpu = load_profile("cpu")
    listed, unlisted = (cpu.run(TransformerRun, size=1, pretraining="paper", seed=seed) for seed in (0, 7))
    assert [run.learning_rate for run in (listed, unlisted, listed.prerequisite(cpu))] == [3e-4] * 3
    assert cpu.run(TransformerRun, size=2).learning_rate == 1e-3
    assert cpu.run(TransformerRun, size=1, learning_rate=1e-3).learning_rate == 1e-3


@pytest.mark.parametrize("name", ["quick", "cpu", "paper"])
def test_a_run_comes_after_the_one_that_it_needs(name):
    profile = load_profile(name)
    plan = profile.plan()
    needs = [(run.prerequisite(profile), place) for place, run in enumerate(plan) if run.prerequisite(profile)]
    assert needs
    assert all(needed in plan[:place] for needed, place in needs)


def test_quick_has_every_kind_of_run_and_downloads_nothing():
    plan = load_profile("quick").plan()
    assert {run.kind for run in plan} == {
        "pretrain",
        "transformer",
        "graph2tree",
        "solver",
        "reader",
        "reference",
        "custom",
    }
    assert not any(run.files() or getattr(run, "encoder", "random") != "random" for run in plan)


def test_a_tuning_run_meets_no_test_problem():
    quick = load_profile("quick")
    real, tuning = (data.transformer_split(quick.run(TransformerRun, tune=tune)) for tune in (False, True))
    assert not {p.id for p in real.test} & {p.id for p in [*tuning.train, *tuning.test]}
    real, tuning = (data.dataset(quick.run(Graph2TreeRun, tune=tune)) for tune in (False, True))
    assert {p.id for part in (tuning.train, *tuning.tests.values()) for p in part} == {p.id for p in real.train}


@pytest.mark.parametrize("kind", ["transformer", "graph2tree", "solver", "reference"])
def test_a_notebook_tunes_when_the_profile_says_so(kind, tmp_path):
    grid = f"[[runs]]\nkind = '{kind}'\nlearning_rate = 0.01\n" + "layers = 1\n" * (kind == "graph2tree")
    grids = f"{grid}epochs = 1\n{grid}epochs = 2\n" if kind != "reference" else "[[runs]]\nkind = 'reference'\n" * 2
    (tmp_path / "mine.toml").write_text(f"format = 1\n{grids}tune = true")
    results = Results.open(tmp_path / "mine.toml", tmp_path)
    assert [run.tune for run in results.profile.plan()] == [False, True]
    for run in results.profile.plan():
        job = runner.job(results, run)
        cell = papermill.inspect_notebook(job.command()[1])
        assert literal_eval(cell["tune"]["default"]) is None  # or plain papermill would override the profile
        given = {name: job.parameters.get(name, literal_eval(each["default"])) for name, each in cell.items()}
        assert results.profile.run(type(run), **{name: given[name] for name in given.keys() & dict(run).keys()}) == run


def test_a_file_may_not_take_a_built_in_profiles_results(tmp_path):
    (tmp_path / "cpu.toml").write_text("format = 1")
    with pytest.raises(InputError, match="Rename the file"):
        load_profile(tmp_path / "cpu.toml")


def test_fine_tuning_rehearses_the_mix_of_the_shipped_solver():
    for variant, mix in ("solver-drilled", mixture.SHIPPED_MIX), ("solver-school", mixture.SCHOOL_MIX):
        assert dict(load_profile("cpu").run(SolverRun, variant=variant).mix) == mix


def test_the_sweep_thins_the_training_part_alone():
    full, thin = (data.dataset(load_profile("quick").run(Graph2TreeRun, variant=name)) for name in ("full", "aug-3"))
    assert thin.tests == full.tests
    assert len(thin.train) == pytest.approx(0.3 * len(full.train), rel=0.1)


def test_equal_steps_counts_batches_and_not_problems():
    def steps(variant, problems):
        run = load_profile("cpu").run(Graph2TreeRun, variant=variant)
        return run.passes * math.ceil(len(problems) / run.batch_size)

    whole = splits.at_random(course.corpus(), 0.2, 0).train
    for kept in 3, 6, 50:
        thin = steps(f"aug-{kept}-equal-steps", course.thinned(whole, kept))
        assert thin == pytest.approx(steps("full", whole), rel=0.01)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[runs]]\nkind = 'transformer'\nepochs = 1\nnotation = 'polish'", "number 1: notation: .*'postfix'"),
        ("[[runs]]\nkind = 'transformer'\nepoch = 1", "epoch: there is no such field"),
        ("[[runs]]\nkind = 'lstm'", "kind: use one of"),
        ("[[runs]]\nkind = 'reference'\ncorpus = 'mawps'", "need a fold"),
        ("[[runs]]\nkind = 'transformer'\nepochs = [1, 2]", "listed twice"),
        ("[settings.transformers]", "no such kind"),
        ("[[runs]]\nkind = 'solver'\nepochs = 1\nmix = 3", "mix: this must be a table"),
        ("[[runs]", "not valid TOML"),
    ],
)
def test_a_faulty_profile_names_the_file_and_the_cause(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(f"format = 1\n{text}")
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load_profile(tmp_path / "mine.toml")
