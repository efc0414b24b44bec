"""What the puzzle and the coach's planner share. It needs no NumPy, which the planner starts faster without."""

from typing import Any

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
