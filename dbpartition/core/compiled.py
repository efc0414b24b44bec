"""The rules again, compiled for Numba loops from the very same functions."""

from numba import njit

from dbpartition.core import rules

axis_error = njit(rules.axis_error, inline="always")
on_wrong_side = njit(rules.on_wrong_side, inline="always")
standing = njit(rules.standing, inline="always")
strands = njit(rules.strands, inline="always")


@njit(inline="always")
def quadrant(seat: int, paddlers: int) -> int:
    """0 front left, 1 front right, 2 back left, 3 back right."""
    return 2 * (2 * seat >= paddlers) + seat % 2


@njit(inline="always")
def shift(first: int, second: int, difference: float, paddlers: int) -> tuple[float, float]:
    """How a swap moves the two gaps, where ``difference`` is the second's weight minus the first's."""
    across = second % 2 - first % 2
    along = int(2 * second >= paddlers) - int(2 * first >= paddlers)
    return 2 * difference * across, 2 * difference * along


@njit(inline="always")
def wrong_side_change(first_side: int, second_side: int, first: int, second: int) -> int:
    """How a swap changes the number of paddlers on a wrong side."""
    after = int(on_wrong_side(first_side, second)) + int(on_wrong_side(second_side, first))
    return after - int(on_wrong_side(first_side, first)) - int(on_wrong_side(second_side, second))


@njit(inline="always")
def popcount(bits: int) -> int:
    bits = bits - ((bits >> 1) & 0x55555555)
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    return ((((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101) & 0xFFFFFFFF) >> 24
