"""The `mwp` command. Each command imports what it needs, so that none waits for another's libraries."""

import gc
import io
import json
import os
import re
import shlex
import sys
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.text import Text

from mwplib import paths
from mwplib.errors import InputError
from mwplib.text.normalise import printable

if TYPE_CHECKING:
    from mwplib.study.frames import RecordSet
    from mwplib.study.records import Results


class Messages(Console):
    """A message may quote a user's file, and must not hand the terminal that file's control characters."""

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text), **options)


app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
messages = Messages(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

ProfileOption = Annotated[str, typer.Option(help="quick, cpu, paper, or the path of a profile file.")]
OutOption = Annotated[Path | None, typer.Option(help="A folder that stands in for results/.", file_okay=False)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ModelOption = Annotated[Path | None, typer.Option(help="The folder of a trained solver, in place of the shipped one.")]
ConfidenceOption = Annotated[float | None, typer.Option(help="Decline below this, from 0 to 1. 0 forces an answer.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace what is at --out.")]
QUESTION = {"ignore_unknown_options": True}  # a question may begin with a minus sign


@app.callback()
def _() -> None:
    """Solve math word problems, make hints and quizzes, and rerun a study of neural solvers."""


def _question(words: list[str]) -> str:
    """A question may be typed without quotes, and a misspelt option must not become part of it."""
    if options := [word for word in words if word.startswith("--") and " " not in word]:
        raise InputError(f"There is no option {options[0]}. --help lists the options.")
    return " ".join(words)


@app.command(context_settings=QUESTION)
def solve(
    question: Annotated[list[str] | None, typer.Argument(help="In single quotes, so that a $ stays a $.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="CSV, .xlsx, JSON, or a question a line. - reads the input.")
    ] = None,
    as_json: JsonOption = False,
    min_confidence: ConfidenceOption = None,
    model: ModelOption = None,
) -> None:
    """Answer an arithmetic word problem or a course question, or decline with a reason."""
    from mwplib.solver import api

    text = _question(question or [])
    if (question is None) == (file is None):
        raise InputError(
            "Give either a question or --file, as in: mwp solve 'Mia has 12 eggs and breaks 5. How many are left?'"
        )
    if file is None:
        solution = api.solve(text, min_confidence, model)
        return print(json.dumps(solution.to_dict()) if as_json else solution)
    from mwplib.userdata.read import read_rows

    rows = read_rows(file, plain=True)
    for row, solution in zip(rows, api.load(model).solve_rows(rows, min_confidence), strict=True):
        if row.fault:
            messages.print(f"{file}: row {row.number}: {row.fault}.", style="yellow")
        if as_json:
            print(json.dumps(({"id": row.id} if row.id else {}) | solution.to_dict()))
        else:
            print(f"{f'Row {row.number}':<12}{printable(row.question)}\n{solution}\n")


@app.command(context_settings=QUESTION)
def hints(
    question: Annotated[list[str], typer.Argument(help="In single quotes, so that a $ stays a $.")],
    as_json: JsonOption = False,
    min_confidence: ConfidenceOption = None,
    model: ModelOption = None,
) -> None:
    """Give a question's topic, its expression, the values of its parts, and a worked example."""
    from mwplib.tutor import exercises

    found = exercises.hints(_question(question), min_confidence, model)
    print(json.dumps(found.to_dict()) if as_json else found)


@app.command()
def quiz(
    topic: Annotated[list[str] | None, typer.Option(help="A topic or a family; may be repeated. All, if none.")] = None,
    count: Annotated[int, typer.Option(help="The number of questions.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed gives the same quiz.")] = 0,
    kind: Annotated[str, typer.Option(help="numeric or choice.")] = "numeric",
    format: Annotated[str | None, typer.Option(help="moodle, gift, qti (a zip file, for Canvas) or html.")] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write. - prints the quiz.", dir_okay=False)] = None,
    families: Annotated[
        list[Path] | None, typer.Option(help="Your own family file or folder; may be repeated.")
    ] = None,
    grade: Annotated[int | None, typer.Option(help="Only the skills of this school grade, from 1 to 7.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="Show the topics and their families.")] = False,
    force: ForceOption = False,
) -> None:
    """Make a quiz with its key, hints and feedback. The key comes from formulas, and never from a model."""
    from mwplib.tutor import exercises, export, selection

    if listing:
        print(selection.listing(selection.topics(families or ())))
        return
    if format not in export.FORMATS or out is None:
        raise InputError(f"Give --format ({', '.join(export.FORMATS)}) and --out, as in: --format html --out quiz.html")
    if out.suffix == ".toml":
        raise InputError(f"--out is {out}, which looks like a family's file. Name the quiz to write.")
    made = exercises.quiz(topic or (), count, seed, kind, families or (), grade)
    if str(out) == "-":
        if format == "qti" and sys.stdout.isatty():
            raise InputError("A QTI quiz is a zip file, which a terminal cannot show. Name a file, or use a pipe.")
        sys.stdout.buffer.write(export.quiz_file(made, format))
        return
    export.export_quiz(made, format, out, force)
    messages.print(f"Wrote {count:,} {'question' if count == 1 else 'questions'} to {out}")


@app.command()
def exam(
    file: Annotated[Path, typer.Argument(help="The exam's TOML file, with its title and its questions.")],
    format: Annotated[str, typer.Option(help="html (to print), moodle, gift or qti (for Canvas).")],
    out: Annotated[Path, typer.Option(help="The folder to write into.", file_okay=False)],
    force: ForceOption = False,
) -> None:
    """Make the parallel versions of an exam, and its key."""
    from mwplib.tutor import exam_files, exams

    written = exam_files.write(exams.load_exam(file), format, out, force)
    messages.print(f"Wrote {', '.join(written)} in {out}")


@app.command()
def audit(
    file: Annotated[Path, typer.Argument(help="Problems, with the columns question, equation and answer.")],
    against: Annotated[Path | None, typer.Option(help="A second file, to look for leakage into.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Find wrong answers, missing numbers, duplicates, near-duplicates and leakage in a corpus."""
    from mwplib.userdata.audit import Audit
    from mwplib.userdata.problems import read_entries

    read = {path: read_entries(path) for path in (file, against) if path}
    for path, entries in read.items():
        for entry in entries:
            if entry.fault and (path == file or entry.problem is None):
                messages.print(f"{path}: row {entry.row}: {entry.fault}.", style="yellow")
    found = Audit.of(read[file], read[against] if against else None)
    if unchecked := found.problems - found.checked:
        lack = "lack a usable 'equation' or 'answer', so their answers were not checked"
        messages.print(f"{file}: {unchecked:,} of {found.problems:,} problems {lack}.", style="yellow")
    print(json.dumps(found.to_dict()) if as_json else found)


@app.command()
def evaluate(
    data: Annotated[str, typer.Argument(help="A file of problems, or svamp, asdiv, asdiv-a, mawps, gsm8k or ml-2800.")],
    model: Annotated[
        list[Path] | None, typer.Option(help="The folder of a trained solver, or of a run; may be repeated.")
    ] = None,
    predictions: Annotated[
        list[Path] | None, typer.Option(help="A file with id or question, and answer or expression; may be repeated.")
    ] = None,
    min_confidence: ConfidenceOption = None,
    show: Annotated[int, typer.Option(help="Print so many problems on which each pair of systems differ.", min=0)] = 0,
    as_json: JsonOption = False,
) -> None:
    """Score the shipped solver, a trained model or anyone's predictions, and compare them."""
    from mwplib.bench import evaluation, recorded
    from mwplib.corpora.registry import CORPORA

    if missing := [folder for folder in model or [] if not folder.is_dir() and not recorded.is_record(folder)]:
        raise InputError(f"--model {missing[0]} is no folder. Name that of a trained solver, or of a run.")
    systems: list[Path | None] = [*(model or []), *(predictions or [])]
    if not systems and data in CORPORA and CORPORA[data].note:
        messages.print(CORPORA[data].note, style="yellow")
    scored = evaluation.evaluate_all(systems or [None], data, min_confidence, partial(messages.print, style="yellow"))
    for each in scored:
        for remark in each.remarks():
            messages.print(remark, style="yellow")
        print(json.dumps(each.to_dict()) if as_json else f"{each}\n")
    for first, second in combinations(scored, 2):
        gain = first.compare(second)
        if as_json:
            figures = dict(zip(["difference", "low", "high"], (round(each, 1) + 0.0 for each in gain[:3]), strict=True))
            print(json.dumps({"pair": [first.system, second.system], **figures}))
            continue
        print(printable(f"{first.system} minus {second.system}: {gain} points"))
        if show:
            print(evaluation.describe_differences(first, second, show))


@app.command()
def train(
    file: Annotated[Path, typer.Argument(help="Problems, with the columns question and equation.")],
    out: Annotated[Path, typer.Option(help="The folder for the new solver.", file_okay=False)],
    model: ModelOption = None,
    epochs: Annotated[int | None, typer.Option(help="2 to 10 by the file's size, if not given.", min=1)] = None,
    seed: Annotated[int, typer.Option(help="Sets the held-out part and the batches.", min=0, max=2**31 - 1)] = 0,
    force: ForceOption = False,
) -> None:
    """Fine-tune the solver on your own problems, and score it on a part that is held out."""
    from mwplib.extras import require
    from mwplib.solver.api import SHIPPED
    from mwplib.solver.network import check_replaceable
    from mwplib.userdata.problems import solved_problems

    require("train", "torch", "onnx")
    check_replaceable(out, force)
    problems = solved_problems(file, messages.print)
    from mwplib.solver.training.fine_tuning import fine_tune

    tuned = fine_tune(problems, model or SHIPPED, out.resolve(), epochs, seed, force, messages.print)
    print(tuned)
    messages.print(f"Use it with: mwp solve --model {shlex.quote(str(out))} QUESTION")


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.", file_okay=False)],
    update: Annotated[
        bool, typer.Option("--update", help="Bring an earlier study's folder up to date. Edits and records are kept.")
    ] = False,
) -> None:
    """Copy the notebooks and the committed results to a working folder."""
    from mwplib.study import scaffold

    if update:
        for note in scaffold.update_study(folder):
            messages.print(note, style="yellow")
    else:
        scaffold.copy_study(folder)
    messages.print(f"The study is in {folder}. Next: cd {shlex.quote(str(folder))} && mwp run")


@app.command()
def run(
    profile: ProfileOption = "quick",
    only: Annotated[str | None, typer.Option(help="A glob for the names of the runs, such as 'type3-*'.")] = None,
    out: OutOption = None,
    workers: Annotated[int | None, typer.Option(help="Make so many runs at once on this machine.", min=1)] = None,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler, for a cluster.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the papermill commands and their cost.")] = False,
) -> None:
    """Make the unfinished runs of a profile, one notebook each, and then report."""
    from mwplib.extras import require
    from mwplib.report.output import NOTEBOOKS
    from mwplib.study import runner, scaffold
    from mwplib.study.records import Results

    if workers and scheduler:
        raise InputError("Give either --workers or --scheduler. A scheduler has workers of its own.")
    results = Results.open(profile, out)
    if scaffold.outdated_notebooks(paths.project()):
        advice = f"Bring them up to date with: {scaffold.update_command(paths.project())}"
        messages.print(f"The notebooks here were written for another version of mwplib. {advice}", style="yellow")
    chosen = runner.select(results, only)
    runs = runner.pending(results, chosen)
    cost = runner.duration(sum(run.seconds() for run in runs))
    messages.print(f"{len(set(chosen) - set(runs))} runs are finished. {len(runs)} to make: about {cost} on 2 cores.")
    if dry_run:
        for run in runs:
            print(f"{shlex.join(runner.job(results, run).command())}  # {run.name}: {runner.duration(run.seconds())}")
        return
    require("study", "papermill", "ipykernel", *{module for run in runs for module in run.frameworks})
    if workers or scheduler:
        require("study", "distributed")
        from mwplib.study import cluster

        failed = cluster.execute(results, runs, messages, workers or 1, scheduler)
    else:
        failed = runner.execute(results, runs, messages)
    if (record_set := _record_set(results)).current:
        with results.lock():
            _report(record_set)
            failed += runner.execute_results_notebooks(results, NOTEBOOKS if only is None else (), messages)
    if failed:
        messages.print(f"Failed: {', '.join(failed)}. The same command tries these again.", style="red")
        raise typer.Exit(1)


@app.command()
def report(profile: ProfileOption = "cpu", out: OutOption = None) -> None:
    """Make scores.csv, the tables and the figures from the records. Nothing is trained or downloaded."""
    from mwplib.study.records import Results

    results = Results.open(profile, out)
    if not results.names():
        raise InputError(f"{results.folder} holds no records. Make some with: mwp run --profile {shlex.quote(profile)}")
    record_set = _record_set(results)
    if not record_set.current:
        raise InputError(f"No record in {results.folder} can be used, so its scores and tables are left as they are.")
    with results.lock():
        _report(record_set)


def _record_set(results: "Results") -> "RecordSet":
    from mwplib.study.frames import RecordSet

    record_set = RecordSet.of(results)
    for name, reason in record_set.left_out.items():
        messages.print(f"Left out {name}: {reason}", style="yellow")
    return record_set


def _report(record_set: "RecordSet") -> None:
    from mwplib.report.output import write_report

    print(write_report(record_set))
    messages.print(f"Scores, tables and figures from {len(record_set.current)} runs are in {record_set.results.folder}")


def main() -> None:
    """Run `mwp`. A fault that the user can mend gets a message, and no traceback."""
    gc.set_threshold(2_000_000)  # a large file makes millions of objects, and no cycles to collect
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # θ in a terminal that lacks it
    try:
        try:
            app()
        finally:
            sys.stdout.flush()  # here, where a closed pipe can still be caught
            gc.freeze()  # or Python searches them all for cycles as it ends
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it ends
        sys.exit(1)
    except InputError as error:
        messages.print(f"Error: {error}", style="red")
        sys.exit(2)
    except MemoryError as error:
        error.__traceback__ = None  # which frees what the command held
        messages.print("Error: there is not enough memory. Split the file, or use a larger machine.", style="red")
        sys.exit(1)
    except (OSError, FloatingPointError) as error:
        cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
        messages.print(f"Error: {cause}", style="red")
        sys.exit(1)


if __name__ == "__main__":
    main()
