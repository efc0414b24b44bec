"""The rules again, compiled for Numba loops from the very same functions."""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit, typeof

from dbpartition.core import bars, measures, rules, swaps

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
    options |= {"no_cfunc_wrapper": True, "error_model": "numpy"}  # Each spares time in compiling.
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename).parent)}"
    try:
        return njit(function, cache=True, **options)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return njit(function, **options)


inlined: Any = partial(njit, inline="always", error_model="numpy")


def helper(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """For a function that compiled code calls. Python calls it uncompiled, which spares compiling a wrapper."""
    if function is None:
        return partial(helper, **options)
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    wrapperless = njit(function, **options)
    # Numba asks an object that it does not know for this type, which refers to its dispatcher only weakly.
    vars(function).update(_numba_type_=typeof(wrapperless), dispatcher=wrapperless)
    return function


lean: Any = partial(helper, _nrt=False)
"""A :func:`helper` that makes no array. It counts no references either, which is quicker to compile and to run."""

axis_error = inlined(measures.axis_error)
on_wrong_side = inlined(rules.on_wrong_side)
standing = inlined(rules.standing)
rounded = inlined(rules.rounded)
is_barred = inlined(bars.is_barred)
strands = inlined(bars.strands)
barred_change = inlined(bars.barred_change)
section = inlined(swaps.section)


@inlined
def gauge_error(offset: float, tolerance: float, is_rounded: bool) -> float:
    error = axis_error(offset, tolerance)
    return rounded(error) if is_rounded else error


@lean
def cell(seat: int, paddlers: int) -> int:
    """A seat's side and section, which are all that the thesis's puzzle knows of it: a quadrant, or a middle seat."""
    along = section(seat, paddlers)
    return (FRONT_LEFT if along > 0 else BACK_LEFT if along < 0 else MIDDLE_LEFT) + seat % 2


@inlined
def shift(first: int, second: int, difference: float, paddlers: int) -> tuple[float, float]:
    """How a swap moves the thesis's two gaps, where ``difference`` is the second's weight minus the first's."""
    across = 2 * (second % 2 - first % 2)
    along = section(first, paddlers) - section(second, paddlers)
    return difference * across, difference * along


@lean
def popcount(bits: int) -> int:
    """How many of the 64 bits are set. The compiler knows this form, and makes one instruction of it."""
    count = np.uint64(bits)
    count -= (count >> np.uint64(1)) & np.uint64(0x5555555555555555)
    count = (count & np.uint64(0x3333333333333333)) + (
        (count >> np.uint64(2)) & np.uint64(0x3333333333333333)
    )
    count = (count + (count >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((count * np.uint64(0x0101010101010101)) >> np.uint64(56))  # type: ignore[return-value]


@lean
def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return popcount((bits & -bits) - 1)


@inlined
def exchanged(bits: int, first: int, second: int) -> int:
    """With two of the bits swapped."""
    differ = ((bits >> first) ^ (bits >> second)) & 1
    return bits ^ (differ << first) ^ (differ << second)
