"""Summaries of the gaps that today's swaps would close, each on one axis alone."""

import numpy as np

from dbpartition.core.boats import EITHER, NO_SEAT, Floats, Ints, Sides
from dbpartition.core.compiled import compiled, inlined, section

ACROSS, ALONG, LEVEL = range(3)
"""Swaps of either-side paddlers across the boat; swaps along one side; and those across that leave the trim."""

_REACH = 512.0  # Pounds of gap, which is up to twice the difference of weights.
_COARSE_BIN, _FINE_BIN = 16.0, 2.0
_COARSE_BINS, _FINE_BINS = int(2 * _REACH / _COARSE_BIN), int(2 * _REACH / _FINE_BIN)
_BELOW, _ABOVE = range(2)
_NONE = 1e4


@inlined
def squash(size: float, half: float) -> float:
    """From 0 towards 1, passing a half at ``half``."""
    return size / (size + half)


@inlined
def empty_tables() -> tuple[Floats, Floats]:
    return np.empty((2, _COARSE_BINS + 1)), np.empty((3, _FINE_BINS + 1, 2))


@compiled(error_model="numpy")
def tabulate(weights: Floats, sides: Sides, table: Ints, histograms: Floats, neighbours: Floats) -> None:
    """Fill a coarse histogram for each axis, and for each fine bin the nearest gaps below and above it."""
    histograms[:] = 0.0
    neighbours[:, :, _BELOW] = -_NONE
    neighbours[:, :, _ABOVE] = _NONE
    for action in range(len(table)):
        first, second = table[action, 0], table[action, 1]
        crosses = first % 2 != second % 2
        one, other = sides[first], sides[second]
        if max(one, other) == NO_SEAT or (crosses and not one == other == EITHER):
            continue
        lever = section(first, len(weights)) - section(second, len(weights))
        kind = ACROSS if crosses else ALONG
        gap = (2 if crosses else lever) * (weights[first] - weights[second])
        place, part = _coarse_bin(gap)
        histograms[kind, place] += 1 - part
        histograms[kind, place + 1] += part
        _note(neighbours, kind, gap)
        if crosses and lever == 0:
            _note(neighbours, LEVEL, gap)
    for kind in range(3):
        below, above = -_NONE, _NONE
        for place in range(_FINE_BINS + 1):
            below = neighbours[kind, place, _BELOW] = max(below, neighbours[kind, place, _BELOW])
            mirrored = _FINE_BINS - place
            above = neighbours[kind, mirrored, _ABOVE] = min(above, neighbours[kind, mirrored, _ABOVE])


@inlined
def crowding(histograms: Floats, kind: int, gap: float) -> float:
    """How common swaps are that would close about this gap."""
    place, part = _coarse_bin(gap)
    return squash((1 - part) * histograms[kind, place] + part * histograms[kind, place + 1], 2.0)


@inlined
def nearest(neighbours: Floats, kind: int, gap: float) -> float:
    """By how many pounds the nearest of today's swaps would miss this gap, to within a fine bin."""
    place = _fine_bin(gap)
    return min(abs(gap - neighbours[kind, place, _BELOW]), abs(neighbours[kind, place, _ABOVE] - gap))


@inlined
def _note(neighbours: Floats, kind: int, gap: float) -> None:
    place = _fine_bin(gap)
    neighbours[kind, place, _BELOW] = max(gap, neighbours[kind, place, _BELOW])
    neighbours[kind, place, _ABOVE] = min(gap, neighbours[kind, place, _ABOVE])


@inlined
def _coarse_bin(gap: float) -> tuple[int, float]:
    """The bin below a gap, and how far towards the next one it lies."""
    place = min(max(gap / _COARSE_BIN + _COARSE_BINS / 2, 0.0), _COARSE_BINS - 1e-3)
    return int(place), place - int(place)


@inlined
def _fine_bin(gap: float) -> int:
    return int(min(max((gap + _REACH) / _FINE_BIN + 0.25, 0.0), _FINE_BINS))
