"""Executes a plan, one papermill process a run."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from mwplib import paths
from mwplib.corpora.sources import fetch
from mwplib.errors import InputError
from mwplib.study import scaffold
from mwplib.study.records import Results
from mwplib.study.runs import Run
from mwplib.userdata.problems import solved_problems


@dataclass(frozen=True)
class Job:
    """One execution of a notebook."""

    notebook: str
    output: Path
    parameters: Mapping[str, object]
    project: Path = field(default_factory=lambda: paths.project())

    def command(self) -> list[str]:
        """The papermill command that does it."""
        own_profile = Path(str(self.parameters["profile"])).is_absolute()  # it may lie in any folder
        source = scaffold.notebook_to_run(self.project, self.notebook, anywhere=own_profile)
        # papermill reads braces in these two paths as parameters, and -p would turn a folder named 1 into a number.
        command = ["papermill", *(str(path).replace("{", "{{").replace("}", "}}") for path in (source, self.output))]
        for key, value in self.parameters.items():
            command += ["-r" if key in ("profile", "out", "system", "variant") else "-p", key, str(value)]
        return command

    def execute(self, tick: Callable[[], None] = lambda: None, environment: Mapping[str, str] | None = None) -> str:
        """Returns the error, or the empty string. `tick` is called every second."""
        self.output.parent.mkdir(parents=True, exist_ok=True)
        self.output.unlink(missing_ok=True)
        log = self.output.with_suffix(".log")
        command = [sys.executable, "-m", "mwplib.study.papermill_process", *self.command()[1:], "--no-progress-bar"]
        variables = os.environ | dict(environment or {})
        if variables.get("MWP_MIRROR"):
            variables["MWP_MIRROR"] = str(Path(variables["MWP_MIRROR"]).expanduser().resolve())
        options: dict[str, Any] = {"stdin": subprocess.PIPE, "cwd": self.project, "env": variables}
        with log.open("w") as stream, subprocess.Popen(command, stdout=stream, stderr=stream, **options) as process:
            while process.returncode is None:
                try:
                    process.wait(timeout=1)
                except subprocess.TimeoutExpired:
                    tick()
        if process.returncode == 0:
            log.unlink()
            return ""
        try:
            cells = json.loads(self.output.read_text(encoding="utf-8"))["cells"]
        except (OSError, ValueError):  # it was killed, or the disk is full
            cells = []
        errors = [output for cell in cells for output in cell.get("outputs", []) if output["output_type"] == "error"]
        if errors:
            cause = f"{errors[0]['ename']}: {errors[0]['evalue'].strip()[:500]}"
            return f"{cause}\n  The error is in {self.output}, and its traceback in {log}"
        return f"papermill ended with status {process.returncode}.\n  The notebook is {self.output}, and the log {log}"


def job(results: Results, run: Run) -> Job:
    """Only the run's identity and `tune` are passed: the notebook takes the rest from the profile."""
    parameters = {"profile": results.profile.source, "out": results.folder.parent}
    identity = {key: getattr(run, key) for key in run.identity if getattr(run, key) is not None}
    if run.tunable:  # a profile may list a run both ways
        identity["tune"] = run.tune
    return Job(run.notebook, results.of(run.name) / f"{run.notebook}.ipynb", parameters | identity)


def select(results: Results, only: str | None) -> list[Run]:
    """The planned runs whose name or variant matches the glob `only`."""
    plan = results.profile.plan()
    chosen = [run for run in plan if only is None or fnmatchcase(run.name, only) or fnmatchcase(run.label, only)]
    if only is not None and not chosen:
        raise InputError(f"No run of profile '{results.profile.name}' matches '{only}'. --dry-run lists their names.")
    return chosen


def pending(results: Results, chosen: list[Run]) -> list[Run]:
    """Those of `chosen` that are not finished, each after the run that makes a checkpoint which it lacks."""
    runs: list[Run] = []
    for run in chosen:
        if not results.finished(run):
            run.check()
            needed = run.prerequisite(results.profile)
            runs += [needed, run] if needed and not _provides(results, needed) else [run]
    return list(dict.fromkeys(runs))


def _provides(results: Results, run: Run) -> bool:
    return results.finished(run) and (not run.starts_others or results.checkpoint(run).exists())


def duration(seconds: float) -> str:
    """In seconds, minutes or hours, whichever reads best."""
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def prepare(results: Results, runs: list[Run], console: Console) -> None:
    """Whatever is missing should show now, and not hours in."""
    for run in runs:
        job(results, run).command()
        if (results.of(run.name) / "run.json").exists() and not results.finished(run):
            console.print(f"The record of {run.name} is stale or damaged. It will be kept beside the new one.")
    for file in dict.fromkeys(file for run in runs for file in run.files()):
        fetch(file)
    for path in filter(None, {run.own_corpus for run in runs}):
        console.print(f"{path} has {len(solved_problems(path, console.print)):,} problems to use.")
    for warning in dict.fromkeys(warning for run in runs for warning in run.warnings()):
        console.print(warning)


def execute(results: Results, runs: list[Run], console: Console) -> list[str]:
    """Make `runs` in order, going on after a failure. Returns the names of those that failed."""
    prepare(results, runs, console)
    failed: list[str] = []
    spent = estimated = 0.0
    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn(), TextColumn("{task.fields[left]}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=1, left="")

        def show(start: float, cost: float, later: float) -> None:
            done, total = spent + min(time.monotonic() - start, cost), spent + cost + later
            progress.update(task, completed=done / total, left=f"about {duration(total - done)} left")

        for number, run in enumerate(runs, 1):
            pace = (spent + 60) / (estimated + 60)  # this machine against the estimates, learnt as runs end
            start, cost = time.monotonic(), pace * run.seconds()
            later = pace * sum(other.seconds() for other in runs[number:])
            console.print(f"[{number}/{len(runs)}] {run.name}; about {duration(cost + later)} left")
            progress.update(task, description=run.name)
            if error := make(results, run, job(results, run), partial(show, start, cost, later)):
                console.print(f"{run.name} failed. {error}", style="red")
                failed.append(run.name)
            else:
                spent, estimated = spent + time.monotonic() - start, estimated + run.seconds()
    return failed


def make(
    results: Results,
    run: Run,
    work: Job,
    tick: Callable[[], None] = lambda: None,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Returns the error, or the empty string."""
    needed = run.prerequisite(results.profile)
    if needed and not _provides(results, needed):
        return f"It starts from {needed.name}, which did not finish."
    with results.lock(run):  # another `mwp run` on this folder may be making it
        if _provides(results, run):
            return ""
        results.make_room(run)  # before its executed notebook is replaced
        return work.execute(tick, environment) or (
            "" if results.finished(run) else f"{work.output} left no current record."
        )


def execute_results_notebooks(results: Results, notebooks: Sequence[str], console: Console) -> list[str]:
    """Execute the results notebooks on this folder's records. Returns the names of those that failed."""
    failed = []
    for name in notebooks:
        parameters = {"profile": results.profile.source, "out": results.folder.parent}
        if error := Job(name, results.folder / f"{name}.ipynb", parameters).execute():
            console.print(f"{name} failed. {error}", style="red")
            failed.append(name)
    return failed
