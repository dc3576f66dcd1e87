"""The error that a user can mend."""


class InputError(ValueError):
    """A wrong call or a bad file. The message names the cause and says what to do; `mwp` exits with status 2.

    >>> import mwplib
    >>> mwplib.quiz(count=0)
    Traceback (most recent call last):
    mwplib.errors.InputError: The count is 0, and must be from 1 to 10,000.
    """
