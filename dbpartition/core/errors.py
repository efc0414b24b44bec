"""The one error that stands for bad input."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause and needs no traceback."""
