"""Loading pretrained models from the Hugging Face hub or from a folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from transformers.utils import logging

from mwplib.errors import InputError

# A model on the hub can change under its name, so the study's own are pinned. Any other comes from its main branch.
REVISIONS = {
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}


@contextmanager
def loading(name: str) -> Iterator[str]:
    """Gives the revision to load, and turns a failure inside the block into an `InputError`."""
    logging.set_verbosity_error()  # it would list the layers that are dropped on purpose
    logging.disable_progress_bar()
    try:
        yield REVISIONS.get(name, "main")
    except OSError as error:
        raise InputError(
            f"Could not load the model '{name}': {str(error).splitlines()[0]} Check the network, or name a folder that "
            "holds the model in a profile file."
        ) from None
