"""Which device and precision to train in. Neither framework is imported here."""

import platform
from pathlib import Path
from typing import NamedTuple

from mwplib.errors import InputError


class Hardware(NamedTuple):
    """Where a run computes, as its record says."""

    device: str  # "cpu" or "gpu"
    name: str
    precision: str  # "float32", or "bfloat16" for products in bfloat16 with weights in float32


def choose(device: str, gpu: str | None) -> Hardware:
    """Resolve `auto`, `cpu` or `gpu`, given the name of the GPU that the framework sees, if any."""
    if device not in ("auto", "cpu", "gpu"):
        raise InputError(f"device is '{device}': use auto, cpu or gpu.")
    if gpu and device != "cpu":
        return Hardware("gpu", gpu, "float32")
    if device == "gpu":
        raise InputError(
            "device is 'gpu', but the framework sees none. Use 'auto', or install a CUDA build (docs/machines.md)."
        )
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    cpu = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    # bfloat16 doubles the speed where the processor has instructions for it, and is far slower where it has not.
    native = {"avx512_bf16", "amx_bf16"} & set(cpu.get("flags", "").split())
    return Hardware("cpu", cpu.get("model name", platform.machine()), "bfloat16" if native else "float32")
