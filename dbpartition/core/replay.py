"""Checking an agent's answer before anyone believes it."""

from operator import index
from typing import Any

from dbpartition.core.errors import InputError
from dbpartition.core.swaps import MAX_SWAPS, Swaps


def checked_swaps(answer: Any, paddlers: int) -> Swaps:
    """The answer for one boat as plain pairs of seats, if it is a list of real swaps within the limit."""
    try:
        swaps = [(index(first), index(second)) for first, second in answer]
    except (TypeError, ValueError):
        raise InputError(f"The answer {answer!r:.60} is not a list of pairs of seats.") from None
    if len(swaps) > MAX_SWAPS:
        raise InputError(f"The answer has {len(swaps)} swaps, and an episode ends at {MAX_SWAPS}.")
    for first, second in swaps:
        if first == second or not (0 <= first < paddlers and 0 <= second < paddlers):
            raise InputError(f"({first}, {second}) is not a swap of two seats from 0 to {paddlers - 1}.")
    return swaps
