"""Workers, kills and a full disk, with real processes. The runs are tiny graph-to-tree trainings."""

import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import Client

import mwplib
from mwplib.generators import toy_stories
from mwplib.models.hardware import Hardware
from mwplib.study import cluster
from mwplib.study.records import Results

PROFILE = """format = 1
corpus = "own.csv"
[[runs]]
kind = "graph2tree"
encoder = "random"
layers = 1
epochs = 6
learning_rate = 5e-3
[[runs]]
kind = "reference"
"""
TRAINING, LOOKUP = "full-arithmetic-seed0", "nearest-neighbour-arithmetic-seed0"
VARIABLES = os.environ | {"OMP_NUM_THREADS": "1", "MWP_SNAPSHOT_SECONDS": "0.2"}


@contextmanager
def started(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    options = {"env": VARIABLES, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def run(folder, out, *more):
    return started("mwplib.cli", "run", "--profile", folder / "mine.toml", "--out", out, "--only", "*", *more)


def until(condition):
    deadline = time.monotonic() + 240
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def outcome(folder, out):
    results = Results.open(folder / "mine.toml", out)
    return [results.read(name).model_dump(include={"loss", "predictions"}) for name in (TRAINING, LOOKUP)]


def gone(processes):
    return not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A profile on its own corpus, and a serial run of it."""
    folder = tmp_path_factory.mktemp("own")
    rows = [f"{each.text};{each.gold.substitute(each.values)}\n" for each in toy_stories.generate(300)]
    (folder / "own.csv").write_text("Question;Equation\n" + "".join(rows) + "What is 1 and 2?;1 +\n")
    (folder / "mine.toml").write_text(PROFILE)
    with run(folder, folder / "serial") as process:
        output = process.communicate()[0]
    assert (process.returncode, "row 302 is left out" in output, "own corpus" in output) == (0, True, True), output
    return folder


def test_a_changed_corpus_makes_its_runs_stale_and_a_moved_one_does_not(folder, tmp_path):
    for name in "mine.toml", "own.csv":
        (tmp_path / name).write_text((folder / name).read_text())
    assert set(mwplib.load_scores(tmp_path / "mine.toml", folder / "serial").test_set) == {"own"}
    (tmp_path / "own.csv").write_text((folder / "own.csv").read_text() + "Add 2 and 2.;2 + 2\n")
    assert mwplib.load_scores(tmp_path / "mine.toml", folder / "serial").empty


def test_a_corpus_that_is_edited_during_a_run_makes_it_stale(folder, tmp_path):
    for name in "mine.toml", "own.csv":
        (tmp_path / name).write_text((folder / name).read_text())
    results = Results.open(tmp_path / "mine.toml", tmp_path)
    (tmp_path / "own.csv").write_text("question,equation")
    record = results.save(results.profile.plan()[1], Hardware("cpu", "", "float32"), 0, [])
    assert Results.open(tmp_path / "mine.toml", tmp_path).staleness(record) == "its data has changed"


def test_a_scheduler_with_two_workers_of_which_one_is_killed(folder, tmp_path):
    file, snapshot = tmp_path / "scheduler.json", tmp_path / "mine" / "runs" / TRAINING / "unfinished.npz"
    common = "--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:
        stack.enter_context(started("distributed.cli.dask_scheduler", "--port", 0, *common))
        worker = "distributed.cli.dask_worker", "--no-nanny", "--nthreads", 1, *common
        workers = [psutil.Process(stack.enter_context(started(*worker)).pid) for _ in range(2)]
        with Client(scheduler_file=str(file), timeout=120) as client:
            client.wait_for_workers(2, 120)
            address = client.scheduler.address
        process = stack.enter_context(run(folder, tmp_path, "--scheduler", address))
        until(snapshot.exists)
        [busy] = [each for each in workers if any(TRAINING in str(child.cmdline()) for child in each.children())]
        orphans = busy.children(recursive=True)
        busy.kill()
        until(lambda: gone(orphans))
        assert process.wait(240) == 0, process.stdout.read()
    assert outcome(folder, tmp_path) == outcome(folder, folder / "serial")
    assert "Resuming after step" in next(snapshot.parent.glob("*.ipynb")).read_text() and not snapshot.exists()


def test_after_ctrl_c_two_runners_on_one_folder_finish_the_work(folder, tmp_path):
    with run(folder, tmp_path) as process:
        until((tmp_path / "mine" / "runs" / TRAINING / "unfinished.npz").exists)
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate()[0] and process.returncode == 130
    until(lambda: gone(children))
    assert Results.open(folder / "mine.toml", tmp_path).names() == []
    with run(folder, tmp_path, "--workers", 2) as first, run(folder, tmp_path) as second:
        assert (first.wait(240), second.wait(240)) == (0, 0), first.stdout.read() + second.stdout.read()
    assert outcome(folder, tmp_path) == outcome(folder, folder / "serial")


def test_a_full_disk_leaves_the_records_and_the_report_whole(folder, mwp, monkeypatch):
    def fills_up(path, text, **options):
        path.write_bytes(text[:10].encode())
        raise OSError(errno.ENOSPC, "No space left on device")

    def contents():
        return {path: path.read_bytes() for path in (folder / "serial").rglob("*") if path.is_file()}

    before = contents()
    monkeypatch.setattr(Path, "write_text", fills_up)
    status, _, messages = mwp("report", "--profile", folder / "mine.toml", "--out", folder / "serial")
    assert (status, "scores.csv: No space left on device." in messages) == (1, True)
    assert contents() == before


def test_each_worker_gets_a_gpu_of_its_own(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "2,5")
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    found = [(each["CUDA_VISIBLE_DEVICES"], each["OMP_NUM_THREADS"]) for each in cluster.environments(3)]
    assert found == [("2", "3"), ("5", "3"), ("2", "3")]
