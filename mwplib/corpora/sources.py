"""The public files: fetched from pinned addresses or read from `MWP_MIRROR`, and always checked."""

import json
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .. import paths
from ..errors import InputError


class Source(NamedTuple):
    file: str
    url: str | None
    bytes: int
    sha256: str


@cache
def manifest() -> dict[str, Source]:
    entries = json.loads((paths.PACKAGE_DATA / "sources.json").read_text(encoding="utf-8"))
    return {entry["file"]: Source(**entry) for entry in entries}


def local(file: str) -> Path:
    """Where `file` is expected: in the mirror if there is one, and otherwise in `data/`."""
    mirror = os.environ.get("MWP_MIRROR")
    return (Path(mirror).expanduser().resolve() if mirror else paths.project() / "data") / file


def fetch(file: str) -> Path:
    """The path of a checked copy of `file`, which is downloaded if it is missing and there is no mirror."""
    import pooch

    source, path = manifest()[file], local(file)
    if path.is_file():
        if (found := pooch.file_hash(str(path))) != source.sha256:
            raise InputError(
                f"{path} has the wrong checksum: its SHA-256 is {found}, not {source.sha256}. It is damaged or another "
                f"version. Replace it with {source.url or 'a whole copy'}, or delete it and run without MWP_MIRROR."
            )
        return path
    if os.environ.get("MWP_MIRROR"):
        raise InputError(f"MWP_MIRROR has no {file}. Save {source.url} as {path}, or unset MWP_MIRROR to download it.")
    advice = f"Save it by other means as {path}, or set MWP_MIRROR to a folder that holds {file}."
    try:
        pooch.get_logger().setLevel("WARNING")
        return Path(pooch.retrieve(source.url, source.sha256, fname=path.name, path=path.parent))
    except OSError as error:
        cause = f"{type(error).__name__}: {error.strerror}" if error.strerror else type(error).__name__
        raise InputError(
            f"Could not download {file} from {source.url} ({cause}). Check the network. {advice}"
        ) from None
    except ValueError:
        raise InputError(
            f"{file} from {source.url} arrived with the wrong checksum, and was deleted. {advice}"
        ) from None
