"""Test sets as their authors wrote them, with no number masked: SVAMP, ASDiv, and GSM8K's test part."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree

from mwplib.corpora import checking, duplicates, layouts
from mwplib.corpora.sources import fetch
from mwplib.problem import Problem

SVAMP = "svamp/SVAMP.json"
ASDIV = "asdiv/ASDiv.xml"
ASDIV_A = [f"asdiv/asdiv-a-fold{fold}.txt" for fold in range(5)]  # lists of ids
GSM8K = "gsm8k/test.jsonl"


def _problems(records: Iterable[Mapping[str, Any]], corpus: str) -> list[Problem]:
    rows = enumerate(map(layouts.read, records), 1)
    return [
        replace(checking.check(row).with_stated_key(), id=row.id or str(number), corpus=corpus) for number, row in rows
    ]


def svamp() -> list[Problem]:
    """All 1,000, in groups of near-duplicates."""
    return duplicates.with_groups(_problems(json.loads(fetch(SVAMP).read_text(encoding="utf-8")), "svamp"))


def asdiv() -> list[Problem]:
    """All 2,305. Where the key is a name, a time or several numbers, the answer is NaN."""
    return duplicates.with_groups(_problems(layouts.xml_records(ElementTree.parse(fetch(ASDIV)).getroot()), "asdiv"))


def asdiv_a() -> list[Problem]:
    """The 1,218 of ASDiv that need only the four operations."""
    listed = {id for file in ASDIV_A for id in fetch(file).read_text(encoding="utf-8").split()}
    return [replace(problem, corpus="asdiv-a") for problem in asdiv() if problem.id in listed]


def gsm8k() -> list[Problem]:
    """The 1,319 of its test part."""
    lines = fetch(GSM8K).read_text(encoding="utf-8").strip().split("\n")
    return duplicates.with_groups(_problems(map(json.loads, lines), "gsm8k"))
