"""What the puzzle and the coach's planner share. It needs no NumPy, which the planner starts faster without."""

from typing import Any, NamedTuple

LB_PER_KG = 1 / 0.45359237
MAX_WEIGHT = 1000.0

NOISE = 1e-6
"""Weights that differ by less than this are equal: sums of decimals are not exact in binary."""


def axis_error(offset: Any, tolerance: Any) -> Any:
    """How far an axis lies outside its tolerance, given its gap minus its target, as numbers or arrays."""
    excess = abs(offset) - tolerance
    return abs(excess) * (excess > NOISE)


def seat_name(seat: int) -> str:
    """Seat 0 is ``1L`` and seat 19 is ``10R``."""
    return f"{seat // 2 + 1}{'LR'[seat % 2]}"


class Levers(NamedTuple):
    """How much a weight counts towards the trim, in whole numbers that are to be divided by ``divisor``.

    ``rows`` runs from the bow. The drummer's lever is ``end``, and the steer's is minus that.
    """

    rows: tuple[int, ...]
    end: int
    divisor: int


def trim_levers(rows: int, balance: str) -> Levers:
    """By ``sums``, each half of the boat counts alike, and a middle row not at all.

    By ``moments``, a lever is the distance from the middle. The divisor makes the gap the weight that would
    have the same moment in the middle of the front half.
    """
    half_rows = range(rows - 1, -rows, -2)
    if balance == "sums":
        return Levers(tuple((lever > 0) - (lever < 0) for lever in half_rows), end=1, divisor=1)
    return Levers(tuple(half_rows), end=rows + 2, divisor=(rows + 1) // 2)
