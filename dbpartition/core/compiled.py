"""The rules again, compiled for Numba loops from the very same functions."""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from dbpartition.core import measures, rules, swaps

FRONT_LEFT, FRONT_RIGHT, BACK_LEFT, BACK_RIGHT, MIDDLE_LEFT, MIDDLE_RIGHT = range(6)


@cache
def _digest(folder: Path) -> str:
    """Of the sources that compiled code in ``folder`` may draw on: its neighbours', and those of ``core``."""
    paths = sorted({*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]


def compiled(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """``njit``, cached on disk where there is a folder to write in.

    Numba watches only a function's own file, and not the rules that it inlines. Its cache files go by the
    function's name, so that name is made to change with them.
    """
    if function is None:
        return partial(compiled, **options)
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename).parent)}"
    try:
        return njit(function, cache=True, **options)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return njit(function, **options)


inlined: Any = partial(njit, inline="always", error_model="numpy")

axis_error = inlined(measures.axis_error)
on_wrong_side = inlined(rules.on_wrong_side)
standing = inlined(rules.standing)
strands = inlined(rules.strands)
section = inlined(swaps.section)


@inlined
def cell(seat: int, paddlers: int) -> int:
    """A seat's side and section, which are all that balance knows of it: a quadrant, or a middle seat."""
    along = section(seat, paddlers)
    return (FRONT_LEFT if along > 0 else BACK_LEFT if along < 0 else MIDDLE_LEFT) + seat % 2


@inlined
def shift(first: int, second: int, difference: float, paddlers: int) -> tuple[float, float]:
    """How a swap moves the two gaps, where ``difference`` is the second's weight minus the first's."""
    across = 2 * (second % 2 - first % 2)
    along = section(first, paddlers) - section(second, paddlers)
    return difference * across, difference * along


@inlined
def wrong_side_change(first_side: int, second_side: int, first: int, second: int) -> int:
    """How a swap changes the number of paddlers on a wrong side."""
    after = int(on_wrong_side(first_side, second)) + int(on_wrong_side(second_side, first))
    return after - int(on_wrong_side(first_side, first)) - int(on_wrong_side(second_side, second))


@inlined
def popcount(bits: int) -> int:
    """How many of the 64 bits are set. The compiler knows this form, and makes one instruction of it."""
    count = np.uint64(bits)
    count -= (count >> np.uint64(1)) & np.uint64(0x5555555555555555)
    count = (count & np.uint64(0x3333333333333333)) + (
        (count >> np.uint64(2)) & np.uint64(0x3333333333333333)
    )
    count = (count + (count >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((count * np.uint64(0x0101010101010101)) >> np.uint64(56))  # type: ignore[return-value]
