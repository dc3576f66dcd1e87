"""The commands that people wait for, each in a fresh process, on problems from our own generators."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import mwplib
from mwplib.corpora import duplicates
from mwplib.corpora.duplicates import near_matches
from mwplib.generators import world
from mwplib.problem import Problem
from mwplib.tutor.export import FORMATS

from .timing import each, seconds

# A process's peak memory starts at its parent's, so a small process stands between this one and the command.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


def python(*arguments: object) -> tuple[float, float]:
    """Seconds, and gigabytes at the peak."""
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", MEASURE, sys.executable, *map(str, arguments)])
    return time.perf_counter() - start, int(peak) / 1e9


def mwp(*arguments: object) -> tuple[float, float]:
    return python("-m", "mwplib.cli", *arguments)


def corpus(name: str, problems: Sequence[Problem]) -> str:
    with Path(name).open("w", encoding="utf-8", newline="") as stream:
        rows = ((each.text, each.gold.substitute(each.values), each.answer) for each in problems)
        csv.writer(stream).writerows([("question", "equation", "answer"), *rows])
    return name


def solving() -> dict[str, float]:
    """Half are arithmetic problems, and half course questions."""
    texts = [each.text for each in mwplib.quiz("arithmetic", 500) + mwplib.quiz(count=500)]
    Path("questions.txt").write_text("\n".join(texts), encoding="utf-8")
    whole, memory = mwp("solve", "--file", "questions.txt", "--json")
    return {
        "cold": median(mwp("solve", texts[0])[0] for _ in range(5)),
        "torch": median(python("-c", "import torch; from transformers import BertModel")[0] for _ in range(3)),
        "warm": each(mwplib.solve, texts[::2]),
        "rate": len(texts) / whole,
        "solving_memory": memory,
    }


def quizzes() -> dict[str, float]:
    calls = [("--format", name) for name in FORMATS] + [("--format", "html", "--topic", "arithmetic")]
    return {
        "quiz": max(
            mwp("quiz", "--count", 1000, "--kind", "choice", "--out", "quiz", "--force", *call)[0] for call in calls
        )
    }


def audits() -> dict[str, float]:
    problems = world.generate(100_000)
    (small, _), (large, memory) = (mwp("audit", corpus("corpus.csv", problems[:n])) for n in (10_000, 100_000))
    wordings = [problem.wording for problem in problems[:10_000]]
    ours, plain = seconds(lambda: near_matches(wordings)), seconds(lambda: duplicates.near_duplicates(wordings))
    return {"audit": large, "audit_memory": memory, "growth": large / small, "minhash": ours, "all_pairs": plain}


def scoring() -> dict[str, float]:
    """On the corpus that `audits` wrote. The explorer opens the committed records."""
    lines = Path("corpus.csv").read_text(encoding="utf-8").splitlines()
    times = []
    for count in 10_000, 100_000:
        Path("data.csv").write_text("\n".join(lines[: count + 1]), encoding="utf-8")
        answers = (f"{row},{line.rpartition(',')[2]}" for row, line in enumerate(lines[1 : count + 1], 2))
        Path("answers.csv").write_text("\n".join(["id,answer", *answers]), encoding="utf-8")
        times.append(mwp("evaluate", "data.csv", "--predictions", "answers.csv"))
    (small, _), (large, memory) = times
    explorer, _ = python("-c", "import mwplib; mwplib.Explorer()")
    return {"scoring": large, "scoring_memory": memory, "scoring_growth": large / small, "explorer": explorer}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print(json.dumps(solving() | quizzes() | audits() | scoring()))
