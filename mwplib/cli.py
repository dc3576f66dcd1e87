"""The `mwp` command. Each command imports what it needs, so that none waits for another's libraries."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from .errors import InputError

if TYPE_CHECKING:
    from .study.records import Results

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

ProfileOption = Annotated[str, typer.Option(help="quick, cpu, paper, or the path of a profile file.")]
OutOption = Annotated[Path | None, typer.Option(help="A folder that stands in for results/.", file_okay=False)]


@app.callback()
def _() -> None:
    """A reproducible study of neural math-word-problem solvers."""


@app.command()
def run(
    profile: ProfileOption = "quick",
    only: Annotated[str | None, typer.Option(help="A glob for the names of the runs, such as 'type3-*'.")] = None,
    out: OutOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the papermill commands and their cost.")] = False,
) -> None:
    """Make the unfinished runs of a profile, one notebook each, and then report."""
    from .report.writing import NOTEBOOKS
    from .study import runner
    from .study.records import Results

    results = Results.open(profile, out)
    chosen = runner.select(results, only)
    runs = runner.pending(results, chosen)
    cost = runner.duration(sum(run.seconds() for run in runs))
    messages.print(f"{len(set(chosen) - set(runs))} runs are finished. {len(runs)} to make: about {cost} on 2 cores.")
    if dry_run:
        for run in runs:
            print(f"{shlex.join(runner.job(results, run).command())}  # {run.name}: {runner.duration(run.seconds())}")
        return
    failed = runner.execute(results, runs, messages)
    if results.names():
        _report(results)
        for name in NOTEBOOKS if only is None else []:
            parameters = {"profile": results.profile.source, "out": results.folder.parent}
            if error := runner.Job(name, results.folder / f"{name}.ipynb", parameters).execute():
                messages.print(f"{name} failed. {error}", style="red")
                failed.append(name)
    if failed:
        messages.print(f"Failed: {', '.join(failed)}. The same command tries these again.", style="red")
        raise typer.Exit(1)


@app.command()
def report(profile: ProfileOption = "cpu", out: OutOption = None) -> None:
    """Make scores.csv, the tables and the figures from the records. Nothing is trained or downloaded."""
    from .study.records import Results

    results = Results.open(profile, out)
    if not results.names():
        raise InputError(f"{results.folder} holds no records. Make some with: mwp run --profile {shlex.quote(profile)}")
    _report(results)


def _report(results: "Results") -> None:
    from .report.writing import write_report
    from .study.frames import Survey

    survey = Survey.of(results)
    for name, reason in survey.left_out.items():
        messages.print(f"Left out {name}: {reason}", style="yellow")
    print(write_report(survey))
    messages.print(f"Scores, tables and figures from {len(survey.current)} runs are in {results.folder}")


def main() -> None:
    try:
        app()
    except InputError as error:
        messages.print(f"Error: {error}", style="red")
        sys.exit(2)
    except OSError as error:
        messages.print(f"Error: {error}", style="red")
        sys.exit(1)


if __name__ == "__main__":
    main()
