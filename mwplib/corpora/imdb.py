"""Sentences for pre-training: the training half of IMDb (Maas et al. 2011), or any text file."""

import gzip
import re
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from mwplib.corpora.sources import fetch, local

ARCHIVE = "imdb/aclImdb_v1.tar.gz"
EXTRACT = "imdb/train_reviews.txt.gz"  # the same reviews, one a line: a mirror may hold this in the archive's place


def file() -> str:
    """The file to read the reviews from: the extract if it is at hand, and otherwise the archive."""
    return EXTRACT if local(EXTRACT).exists() else ARCHIVE


def read_archive(path: Path) -> Iterator[str]:
    """The labelled training reviews in the published archive."""
    with tarfile.open(path) as archive:
        for member in archive:
            if re.fullmatch(r"aclImdb/train/(pos|neg)/.*\.txt", member.name) and (
                review := archive.extractfile(member)
            ):
                yield review.read().decode()


def reviews() -> Iterable[str]:
    """The 25,000 training reviews."""
    path = fetch(file())
    return read_archive(path) if file() == ARCHIVE else gzip.decompress(path.read_bytes()).decode().split("\n")


def sentences(texts: Iterable[str]) -> list[str]:
    """The distinct sentences, sorted, so that the order of the texts does not matter."""
    pieces = (piece for text in texts for piece in re.split(r"(?<=[.!?])\s+|<br />", text))
    return sorted({" ".join(piece.split()) for piece in pieces} - {""})
