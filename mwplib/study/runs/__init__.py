"""The kinds of run, a file each. A run is its settings: they give its name, notebook, data, checkpoint and cost."""

from mwplib.study.runs.base import AnyCorpusRun, CorpusRun, Run
from mwplib.study.runs.custom import CustomRun
from mwplib.study.runs.graph2tree import Graph2TreeRun
from mwplib.study.runs.pretrain import PretrainRun
from mwplib.study.runs.reader import ReaderRun
from mwplib.study.runs.reference import ReferenceRun
from mwplib.study.runs.solver import SolverRun
from mwplib.study.runs.transformer import TransformerRun

__all__ = [
    "KINDS",
    "AnyCorpusRun",
    "CorpusRun",
    "CustomRun",
    "Graph2TreeRun",
    "PretrainRun",
    "ReaderRun",
    "ReferenceRun",
    "Run",
    "SolverRun",
    "TransformerRun",
]

KINDS: dict[str, type[Run]] = {
    kind.kind: kind
    for kind in (PretrainRun, TransformerRun, Graph2TreeRun, SolverRun, ReaderRun, ReferenceRun, CustomRun)
}
