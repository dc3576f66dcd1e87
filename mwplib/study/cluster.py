"""Executes a plan with Dask: a task is one run, and so one papermill process. Workers share the results folder."""

import logging
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from distributed import Client, Future, LocalCluster, as_completed, get_worker
from rich.console import Console

from mwplib.errors import InputError
from mwplib.study import runner
from mwplib.study.records import Results
from mwplib.study.runs import Run

THREADS = ("OMP_NUM_THREADS", "TF_NUM_INTRAOP_THREADS")  # torch's and TensorFlow's


def gpus() -> list[str]:
    """Found without loading a framework."""
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [each for each in visible.split(",") if each.strip() not in ("", "-1")]
    try:
        return subprocess.check_output(["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"], text=True).split()
    except (OSError, subprocess.CalledProcessError):
        return []


def environments(workers: int) -> list[dict[str, str]]:
    """For each worker of this machine, a GPU and a share of the cores, unless the threads are set already."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = os.environ.get(THREADS[0], str(max(1, cores // workers)))
    shared, devices = {name: os.environ.get(name, threads) for name in THREADS}, gpus()
    own = [{"CUDA_VISIBLE_DEVICES": devices[index % len(devices)]} if devices else {} for index in range(workers)]
    return [shared | {"TF_FORCE_GPU_ALLOW_GROWTH": "true"} | each for each in own]


def _task(results: Results, run: Run, job: runner.Job, local: list[dict[str, str]], *_after: str) -> str:
    worker = get_worker()

    def tick() -> None:
        if worker.status.name.startswith("clos"):  # leaving the block ends papermill
            raise InterruptedError("its worker was stopped")

    if not job.project.is_dir():
        return f"Its worker cannot see {job.project}. The study's folder must be on a shared disk."
    return runner.make(results, run, job, tick, local[int(str(worker.name))] if local else None)


@contextmanager
def _client(workers: int, scheduler: str | None) -> Iterator[Client]:
    if scheduler:
        try:
            client = Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
        with client:
            yield client
        return
    # The work is done in child processes, so threads serve as workers, and no port is opened for them.
    options = {"processes": False, "dashboard_address": None, "memory_limit": None, "silence_logs": logging.ERROR}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **options) as local, Client(local) as client:
        yield client


def execute(results: Results, runs: list[Run], console: Console, workers: int, scheduler: str | None) -> list[str]:
    """Like `runner.execute`. The run of a worker that dies goes to another, which resumes it."""
    runner.prepare(results, runs, console)
    local, failed = [] if scheduler else environments(workers), []
    with _client(workers, scheduler) as client:
        if runs and not client.nthreads():
            console.print("The scheduler has no workers yet. The runs begin when one joins.")
        futures: dict[Run, Future] = {}
        for run in runs:
            after = [futures[needed]] if (needed := run.prerequisite(results.profile)) and needed in futures else []
            job = runner.job(results, run)
            futures[run] = client.submit(_task, results, run, job, local, *after, pure=False, priority=run.seconds())
        names = {future.key: run.name for run, future in futures.items()}
        for number, future in enumerate(as_completed(futures.values(), loop=client.loop), 1):
            try:
                error = future.result()
            except Exception as lost:  # whatever one worker raises, the others' runs go on
                error = f"{type(lost).__name__}: {lost}"
            name = names[future.key]
            if error:
                console.print(f"[{number}/{len(runs)}] {name} failed. {error}", style="red")
                failed.append(name)
            else:
                console.print(f"[{number}/{len(runs)}] {name}")
    return failed
