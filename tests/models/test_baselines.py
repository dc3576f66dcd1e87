from dataclasses import replace

from mwplib import Problem, parse
from mwplib.models import baselines


def test_lookup_follows_the_wording_and_majority_does_not():
    solved = [("Add 1 and 2.", "n1 + n2"), ("Add 5 and 6.", "n1 + n2"), ("Share 8 figs among 2.", "n1 / n2")]
    train = [replace(Problem.unsolved(text), expression=parse(gold)) for text, gold in solved]
    test = [Problem.unsolved("Share 9 kites among 3.")]
    assert baselines.nearest_neighbour(train, test) == [parse("n1 / n2")]
    assert baselines.majority(train, test) == [parse("n1 + n2")]
