"""Runs each benchmark in a process of its own, since TensorFlow and torch must not share one."""

import json
import subprocess
import sys

from mwplib.corpora import course
from mwplib.models import hardware
from mwplib.report.tables import Table

from .timing import seconds


def measure(name: str) -> dict[str, float]:
    print(f"Measuring {name}", file=sys.stderr)
    done = subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def row(work: str, ours: float, beside: float, unit: str, target: float) -> dict[str, str]:
    figures = {"Ours": f"{ours:,.1f} {unit}", "Beside": f"{beside:,.1f}", "Ratio": f"{ours / beside:.2f}"}
    return {"Work": work, **figures, "Target": f"{target:g}, {'met' if ours / beside >= target else 'missed'}"}


def limit(work: str, ours: float, unit: str, most: float) -> dict[str, str]:
    return {"Work": work, "Ours": f"{ours:.1f} {unit}", "Target": f"under {most}, {'met' if ours < most else 'missed'}"}


if __name__ == "__main__":
    corpus = seconds(course.corpus)
    keras, plain, tree = map(measure, ["transformer", "plain_transformer", "graph2tree"])
    rows = [
        row("Type 2 training", keras["training"], plain["training"], "problems/s", 2),
        row("Type 1 training", keras["useful"] / 1e9, max(keras["product"], plain["product"]) / 1e9, "GFLOP/s", 0.6),
        row("Transformer decoding", keras["decoding"], keras["decoding_alone"], "problems/s", 30),
        row("Graph-to-tree training", tree["training"], tree["training_alone"], "problems/s", 5),
        row("Beam search", tree["search"], tree["search_alone"], "problems/s", 10),
        limit("Peak memory, Transformer", keras["gigabytes"], "GB", 4),
        limit("Peak memory, graph-to-tree", tree["gigabytes"], "GB", 4),
        limit("The 14,000 course questions", corpus, "s", 5),
    ]
    machine = hardware.choose("cpu", None)
    print(Table(f"{machine.name}, in {machine.precision}", rows).markdown())
