"""Runs each benchmark in a process of its own, since TensorFlow and torch must not share one."""

import json
import subprocess
import sys

from mwplib.generators import course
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


def commands() -> list[dict[str, str]]:
    found = measure("commands")
    rate = {"Ours": f"{found['rate']:.0f} questions/s", "Target": f"100, {'met' if found['rate'] >= 100 else 'missed'}"}
    return [
        limit("`mwp solve`, from a cold start", found["cold"], "s", 2)
        | {"Beside": f"{found['torch']:.1f} s to import torch and transformers"},
        limit("One question, once loaded", found["warm"] * 1000, "ms", 30),
        {"Work": "`mwp solve --file`, 1,000 questions", **rate},
        limit("Peak memory, solving", found["solving_memory"], "GB", 1),
        limit("`mwp quiz`, 1,000 choice questions, slowest case", found["quiz"], "s", 5),
        limit("`mwp audit`, 100,000 problems", found["audit"], "s", 60)
        | {"Beside": f"{found['growth']:.1f} times the cost of 10,000"},
        limit("Peak memory, auditing", found["audit_memory"], "GB", 2),
        limit("`mwp evaluate`, 100,000 predictions", found["scoring"], "s", 30)
        | {"Beside": f"{found['scoring_growth']:.1f} times the cost of 10,000"},
        limit("Peak memory, scoring", found["scoring_memory"], "GB", 2),
        limit("Opening the explorer", found["explorer"], "s", 5),
        {"Work": "Near-duplicates among 10,000", "Ours": f"{found['minhash']:.1f} s"}
        | {"Beside": f"{found['all_pairs']:.1f} s to compare every pair"},
    ]


def training() -> list[dict[str, str]]:
    corpus = seconds(course.corpus)
    keras, plain, tree = map(measure, ["transformer", "plain_transformer", "graph2tree"])
    return [
        row("Type 2 training", keras["training"], plain["training"], "problems/s", 2),
        row("Type 1 training", keras["useful"] / 1e9, max(keras["product"], plain["product"]) / 1e9, "GFLOP/s", 0.6),
        row("Transformer decoding", keras["decoding"], keras["decoding_alone"], "problems/s", 30),
        row("Graph-to-tree training", tree["training"], tree["training_alone"], "problems/s", 5),
        row("Beam search", tree["search"], tree["search_alone"], "problems/s", 10),
        limit("Peak memory, Transformer", keras["gigabytes"], "GB", 4),
        limit("Peak memory, graph-to-tree", tree["gigabytes"], "GB", 4),
        limit("The 14,000 course questions", corpus, "s", 5),
    ]


if __name__ == "__main__":
    machine = hardware.choose("cpu", None)
    for group in commands, training:
        if group.__name__ in sys.argv or len(sys.argv) == 1:
            print(Table(f"{machine.name}, in {machine.precision}", group()).markdown())
