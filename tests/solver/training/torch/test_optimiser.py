import pytest
import torch

from mwplib.solver.training.model import SolverModel
from mwplib.solver.training.optimiser import Optimiser, optimiser


@pytest.mark.parametrize("shape", [(8, 24), (24, 8)])
def test_a_matrix_steps_as_under_torchs_muon_and_a_bias_as_under_adamw(shape):
    torch.manual_seed(0)
    start, gradients = torch.randn(shape), torch.randn(3, *shape)
    matrix, bias, their_matrix, their_bias = (torch.nn.Parameter(start.clone()) for _ in range(4))
    groups = [{"params": [matrix], "lr": 0.1, "muon": True}, {"params": [bias], "lr": 0.1, "muon": False}]
    optimisers = [
        Optimiser(groups, in_bfloat16=False),
        torch.optim.Muon([their_matrix], 0.1, weight_decay=0.01, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([their_bias], 0.1, betas=(0.9, 0.98), weight_decay=0.01),
    ]
    for gradient in gradients:
        for weight in matrix, bias, their_matrix, their_bias:
            weight.grad = gradient.clone()
        for each in optimisers:
            each.step()
    assert (matrix - their_matrix).norm() < 0.05 * (matrix - start).norm()  # theirs rounds to bfloat16
    assert torch.allclose(bias, their_bias, atol=1e-6)


def test_muon_takes_the_matrices_of_the_layers_alone():
    model = SolverModel.untrained("random")
    taken = {
        weight
        for group in optimiser(model, 1e-3, muon=True).param_groups
        if group["muon"]
        for weight in group["params"]
    }
    layers = [*model.encoder.layers.modules(), *model.decoder.layers.modules()]
    assert taken == {each.weight for each in layers if isinstance(each, torch.nn.Linear)}
    assert not any(group["muon"] for group in optimiser(model, 1e-3).param_groups)
