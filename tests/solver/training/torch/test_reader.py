import torch

from mwplib.solver.api import SHIPPED, Solver
from mwplib.solver.reader.network import Network
from mwplib.solver.training.reader import mixture
from mwplib.solver.training.reader.model import export, restore


def test_a_restored_reader_exports_as_it_was(tmp_path):
    questions = mixture.kept_back("answerable", 12)
    model = restore(SHIPPED).eval()
    assert model([model.example(each) for each in questions]) < 3  # about 10 if it is untrained
    export(model, tmp_path)
    before, after = Solver(SHIPPED).formulas, Network(tmp_path, Solver(SHIPPED).network)
    for each in questions:
        for old, new in zip(before.run(each.problem), after.run(each.problem), strict=True):
            assert (torch.tensor(old) - torch.tensor(new)).abs().mean() < 0.3
