"""Loading pretrained models from the Hugging Face hub or from a folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from transformers.utils import logging

from ..errors import InputError


@contextmanager
def loading(name: str) -> Iterator[None]:
    logging.set_verbosity_error()  # it would list the layers that are dropped on purpose
    logging.disable_progress_bar()
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Could not load the model '{name}': {str(error).splitlines()[0]} Check the network, or name a folder that "
            "holds the model in a profile file."
        ) from None
