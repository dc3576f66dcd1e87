"""Where things are."""

from pathlib import Path

PACKAGE_DATA = Path(__file__).parent / "data"


def bundled() -> Path:
    """The notebooks and results that came with the library: a wheel's copy of them, or the checkout."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled" / "notebooks").is_dir() else package.parent


def project() -> Path:
    """The folder that holds `notebooks/`, `data/` and `results/`: the nearest one above us, or else the checkout."""
    here = Path.cwd()
    candidates = [here, *here.parents, Path(__file__).resolve().parents[1]]
    return next((folder for folder in candidates if (folder / "notebooks" / "00_start_here.ipynb").exists()), here)


def results(profile: str, out: str | Path | None = None) -> Path:
    """A profile's folder of results. `out` stands in for `results/`."""
    return (Path(out).expanduser().resolve() if out else project() / "results") / profile
