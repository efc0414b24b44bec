"""The one error that stands for bad input."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause and needs no traceback."""


class NoLegalSeating(InputError):
    """A solver has proven that a boat's bars and hard gauges cannot all be met."""

    def __init__(
        self, message: str = "There is no legal seating: the hard gauges cannot be met together."
    ) -> None:
        super().__init__(message)


@contextmanager
def blamed_on(subject: str) -> Iterator[None]:
    """Report a failure of the user's own code or settings as bad input, with the line where it arose."""
    try:
        yield
    except (InputError, OSError, MemoryError):
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((f for f in reversed(frames[1:]) if "site-packages" not in f.filename), frames[-1])
        raise InputError(f"{subject}: {error!r} ({frame.filename}, line {frame.lineno})") from error
