"""A trained model's weights, in a safetensors file. Neither framework is imported here."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from mwplib import files


def save(path: Path, weights: Mapping[str, np.ndarray]) -> None:
    """Write named arrays to `path`."""
    save_file({name: np.array(weight, order="C") for name, weight in weights.items()}, path)


def load(path: Path) -> dict[str, np.ndarray]:
    """What `save` wrote."""
    return load_file(path)


def migrate(path: Path) -> Path:
    """Returns `path`, after making it from the `.npz` file beside it, in which version 0.1 stored a checkpoint."""
    old = path.with_suffix(".npz")
    if old.exists() and not path.exists():
        with np.load(old) as stored, files.replacing(path) as draft:
            save(draft, dict(stored))
    return path
