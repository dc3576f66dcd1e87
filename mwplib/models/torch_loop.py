"""The training loop of both torch models."""

import math
import os
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import torch
from tqdm import tqdm

from mwplib.models import hardware
from mwplib.models.snapshots import Snapshots

Model = TypeVar("Model", bound=torch.nn.Module)


def set_up(device: str, seed: int) -> hardware.Hardware:
    """Choose the device and the precision, and seed the initial weights and dropout. Call it before making a model."""
    torch.manual_seed(seed)
    chosen = hardware.choose(device, torch.cuda.get_device_name() if torch.cuda.is_available() else None)
    if chosen.device == "gpu":
        make_deterministic()
    return chosen


def make_deterministic() -> None:
    """On CUDA the gradients of `gather` and `index_select` otherwise vary between runs."""
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # cuBLAS is deterministic only with this
    torch.use_deterministic_algorithms(True)


def place(model: Model, chosen: hardware.Hardware) -> Model:
    """Move `model` to the device, and tell it the precision to compute in."""
    model.in_bfloat16 = chosen.precision == "bfloat16"  # type: ignore[assignment]
    return model.to("cuda" if chosen.device == "gpu" else "cpu")


def minimise(
    model: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    steps: int,
    backward_at: Callable[[int], float],
    share_at: Callable[[int], float],
    snapshots: Snapshots | None = None,
) -> list[float]:
    """Each step's loss. The batch and the share of the learning rate follow from the step's number alone.

    `backward_at` works out the gradients of a step's batch, and returns its loss.
    """
    rates = [group.setdefault("initial_lr", group["lr"]) for group in optimizer.param_groups]
    arrays, losses = snapshots.load() if snapshots else ({}, [])
    if arrays:
        _restore(model, optimizer, arrays)
    model.train()
    for step in tqdm(range(len(losses), steps), initial=len(losses), total=steps, unit="step", mininterval=10):
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share_at(step)
        optimizer.zero_grad()
        losses.append(backward_at(step))
        if not math.isfinite(losses[-1]):
            raise FloatingPointError(f"The loss is {losses[-1]} at step {step + 1}. Lower the learning rate.")
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        optimizer.step()
        if snapshots and snapshots.due():
            snapshots.save(_state(model, optimizer), losses)
    return losses


def _state(model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> dict[str, np.ndarray]:
    tensors = {f"model/{name}": weight.data for name, weight in model.named_parameters() if weight.requires_grad}
    for index, moments in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": moment for name, moment in moments.items()}
    tensors["random/cpu"] = torch.get_rng_state()
    if next(model.parameters()).is_cuda:
        tensors["random/gpu"] = torch.cuda.get_rng_state()
    return {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}


def _restore(model: torch.nn.Module, optimizer: torch.optim.Optimizer, arrays: dict[str, np.ndarray]) -> None:
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for key, array in arrays.items():
        match key.split("/"), torch.tensor(array):
            case ["model", name], weight:
                model.get_parameter(name).data.copy_(weight)
            case ["optimizer", index, name], moment:
                moments.setdefault(int(index), {})[name] = moment
            case ["random", device], state:
                (torch.set_rng_state if device == "cpu" else torch.cuda.set_rng_state)(state)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
