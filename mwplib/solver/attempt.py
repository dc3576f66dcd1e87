"""What the solver's models make of a question, before any threshold."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mwplib.problem import Problem
from mwplib.solver import ranking
from mwplib.solver.reader import network as reader_network
from mwplib.solver.reader.slots import Filled


class Attempt(NamedTuple):
    """The best that the solver can do, before any threshold."""

    problem: Problem
    kind: str = ""  # the likeliest of those that have a topic
    ranked: Sequence[ranking.Candidate] = ()  # the likeliest first
    evidence: dict[str, float] | None = None
    doubt: str = "unsure"  # the reason to give if it is declined
    detail: str = ""  # fills the braces in that reason
    exact: bool = False  # the parser worked it out, and no model did
    filled: Filled | None = None  # the formula reader's reading, if `best` comes from that
    reader: reader_network.Settings | None = None  # its calibration and threshold then replace the tree decoder's

    @property
    def best(self) -> ranking.Candidate | None:
        """The likeliest candidate."""
        return self.ranked[0] if self.ranked else None

    def confidence(self, calibration: Mapping[str, float]) -> float:
        """The estimated chance that `best` is right."""
        if self.exact:
            return 1.0
        weights = self.reader.calibration if self.reader else calibration
        return ranking.confidence(self.evidence, weights) if self.evidence else 0.0

    def threshold(self, decoders: float) -> float:
        """The default least confidence, given that of the tree decoder."""
        return self.reader.min_confidence if self.reader else decoders

    def stands(self, confidence: float, least: float) -> bool:
        """Whether `best` is given as the answer, at the threshold `least`."""
        return self.best is not None and confidence >= least and (self.doubt == "unsure" or least == 0)
