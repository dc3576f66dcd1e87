"""The error that a user can mend."""


class InputError(ValueError):
    """A wrong call or a bad file. The message names the cause and says what to do; `mwp` exits with status 2."""
