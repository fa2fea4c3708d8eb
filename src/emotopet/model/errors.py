"""The one error that users are meant to see."""

BAD_INPUT_STATUS = 2


class InputError(Exception):
    """Something given to EmotoPet, or missing from the machine, makes the work impossible.

    The message names the cause and the cure. A command prints it and exits with status 2. When it
    is about one sensor message, a node reports it on `/diagnostics` and carries on.
    """
