"""The solver's optimisers: AdamW, alone or with Muon for the layers' matrices."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor, nn

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # five rounds of this polynomial take a singular value to about 1
ADAM_RMS = 0.2  # the usual size of AdamW's update. Muon's is scaled to it, so that the two share a learning rate


def orthogonalised(matrix: Tensor) -> Tensor:
    """With the same singular vectors, and singular values of about 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    x = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


class Optimiser(torch.optim.AdamW):
    """AdamW, but a group marked `muon` steps along its orthogonalised momentum (Jordan et al. 2024).

    torch's own Muon always works in bfloat16, which many processors lack, and takes one matrix at a time.
    """

    def __init__(self, groups: list[dict[str, Any]], in_bfloat16: bool) -> None:
        super().__init__(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        self.precision = torch.bfloat16 if in_bfloat16 else torch.float32

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        """Muon uses up its matrices' gradients, and AdamW takes the rest."""
        groups = (group for group in self.param_groups if group["muon"])
        matrices = [(weight, group) for group in groups for weight in group["params"] if weight.grad is not None]
        with ThreadPoolExecutor(2) as workers:
            list(workers.map(lambda pair: self._muon_step(*pair), matrices))
        super().step()

    @torch.no_grad()
    def _muon_step(self, weight: Tensor, group: dict[str, Any]) -> None:
        assert weight.grad is not None
        if not (state := self.state[weight]):
            state["step"] = torch.zeros(())  # unused, but AdamW loads no state without it
            state["momentum"] = torch.zeros_like(weight)
        memory, rate = group["betas"][0], group["lr"]
        state["momentum"].lerp_(weight.grad, 1 - memory)
        nesterov = weight.grad.lerp(state["momentum"], memory)
        weight.mul_(1 - rate * group["weight_decay"])
        weight.sub_(orthogonalised(nesterov.to(self.precision)), alpha=rate * ADAM_RMS * max(weight.shape) ** 0.5)
        weight.grad = None


def optimiser(model: nn.Module, learning_rate: float, muon: bool = False) -> Optimiser:
    """`learning_rate` is the pretrained layers'. New weights learn faster, and the graphs' few weights fastest."""
    groups: dict[tuple[int, bool], list[nn.Parameter]] = {}
    for name, weight in model.named_parameters():
        pretrained = name.startswith("encoder") and "marks" not in name
        pace = 1 if pretrained else 3
        if name.endswith("links"):
            pace = 40
        is_matrix = ".layers." in name and name.endswith("weight") and weight.ndim == 2
        if weight.requires_grad:
            groups.setdefault((pace, muon and is_matrix), []).append(weight)
    paced = [{"params": each, "lr": pace * learning_rate, "muon": by_muon} for (pace, by_muon), each in groups.items()]
    return Optimiser(paced, in_bfloat16=bool(model.in_bfloat16))
