"""Label the practice groups with the shipped formula reader, after a change to them or to the catalogue."""

from mwplib.solver.api import SHIPPED, Solver
from mwplib.solver.training.reader import practice

if __name__ == "__main__":
    reader = Solver(SHIPPED).formulas
    assert reader, "The shipped solver has no formula reader."
    practice.store(practice.labelled(reader, practice.groups(short=True)))
