"""The public files: fetched from pinned addresses or read from `MWP_MIRROR`, and always checked."""

import json
import os
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mwplib import files, paths
from mwplib.errors import InputError

RETRIES = 2


class Source(NamedTuple):
    """A public file, its pinned address and its checksum."""

    file: str
    url: str | None
    bytes: int
    sha256: str


@cache
def manifest() -> dict[str, Source]:
    """Every public file that the library can fetch, by its path in a mirror."""
    entries = json.loads((paths.PACKAGE_DATA / "sources.json").read_text(encoding="utf-8"))
    return {entry["file"]: Source(**entry) for entry in entries}


def local(file: str) -> Path:
    """Where `file` is expected: in the mirror if there is one, and otherwise in `data/`."""
    mirror = os.environ.get("MWP_MIRROR")
    return (Path(mirror).expanduser().resolve() if mirror else paths.project() / "data") / file


def fetch(file: str) -> Path:
    """The path of a checked copy of `file`, which is downloaded if it is missing and there is no mirror."""
    import pooch
    from requests import RequestException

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
    pooch.get_logger().setLevel("WARNING")
    try:
        with files.replacing(path) as draft:
            store = pooch.create(
                draft.parent / "download",
                "",
                registry={file: source.sha256},
                urls={file: source.url},
                retry_if_failed=RETRIES,
            )
            try:
                downloaded = store.fetch(file)
            except RequestException as error:
                failed = error.response
                cause = type(error).__name__ if failed is None else f"HTTP {failed.status_code} {failed.reason}"
                raise InputError(
                    f"Could not download {file} from {source.url} in {RETRIES + 1} tries ({cause}). {advice}"
                ) from None
            shutil.copyfile(downloaded, draft)  # pooch's own copy can be read by its owner alone
    except InputError:
        raise
    except ValueError:
        raise InputError(
            f"{file} from {source.url} arrived with the wrong checksum, and was deleted. {advice}"
        ) from None
    return path
