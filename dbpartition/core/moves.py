"""What each swap would do, for any puzzle, in compiled loops."""

from typing import NamedTuple

import numpy as np

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.compiled import (
    barred_change,
    compiled,
    gauge_error,
    is_barred,
    lean,
    standing,
    strands,
)
from dbpartition.core.layout import Board, Layout


class Moves(NamedTuple):
    """Room for :func:`look` to describe one seating's unmasked ``actions``.

    For each, it notes how many people are then ``barred``, the ``errors`` (gauges, actions), and the standing.
    """

    actions: Ints
    barred: Ints
    errors: Floats
    standings: Floats

    @classmethod
    def room_for(cls, layout: Layout) -> "Moves":
        count = len(layout.swaps)
        return cls(*np.empty((2, count), np.int64), np.empty(layout.shifts.shape), np.empty(count))  # type: ignore[call-arg]


@compiled
def action_masks(bars: Ints, swaps: Ints) -> Flags:
    """True for the ``swaps`` that strand nobody in a barred place, (boats, actions). A row may be all false."""
    masks = np.empty((len(bars), len(swaps)), np.bool_)
    for boat in range(len(bars)):
        for action in range(len(swaps)):
            first, second = np.uint8(swaps[action, 0]), np.uint8(swaps[action, 1])
            masks[boat, action] = not strands(bars[boat, first], bars[boat, second], first, second)
    return masks


@lean
def look(layout: Layout, board: Board, boat: int, start: int, stop: int, moves: Moves) -> int:
    """Describe a boat's unmasked actions from ``start`` to ``stop`` in ``moves``, and return how many there are."""
    swaps, bars = layout.swaps, board.bars
    actions, barred, errors, standings = moves
    barred_now = count = 0
    for place in range(bars.shape[1]):
        barred_now += is_barred(bars[boat, place], place)
    for action in range(start, stop):
        # Unsigned indices spare the test for one that counts from the end.
        first, second = np.uint8(swaps[action, 0]), np.uint8(swaps[action, 1])
        actions[count] = action
        barred[count] = barred_now + barred_change(bars[boat, first], bars[boat, second], first, second)
        count += 1 - strands(bars[boat, first], bars[boat, second], first, second)
    for move in range(count):
        standings[move] = 0
    for gauge in range(len(layout.reads)):
        read, hard = layout.reads[gauge], layout.hard[gauge]
        offset, tolerance = board.offsets[boat, gauge], board.tolerances[boat, gauge]
        for move in range(count):
            action = np.uint16(actions[move])  # type: ignore[assignment]
            first, second = np.uint8(swaps[action, 0]), np.uint8(swaps[action, 1])
            difference = board.quantities[boat, read, second] - board.quantities[boat, read, first]
            errors[gauge, move] = offset + layout.shifts[gauge, action] * difference
        for move in range(count):
            error = errors[gauge, move] = gauge_error(errors[gauge, move], tolerance, layout.rounded)
            standings[move] += standing(hard & (error > 0), error)
    for move in range(count):
        standings[move] = standing(barred[move], standings[move])
    return count


@lean(forceinline=True)
def make_swap(layout: Layout, board: Board, boat: int, first: int, second: int) -> None:
    """Swap two of a boat's people in place. Doing it again undoes it."""
    quantities, bars = board.quantities, board.bars
    for gauge in range(len(layout.reads)):
        read = layout.reads[gauge]
        shift = layout.levers[gauge, first] - layout.levers[gauge, second]
        board.offsets[boat, gauge] += shift * (quantities[boat, read, second] - quantities[boat, read, first])
    for read in range(quantities.shape[1]):
        kept = quantities[boat, read, first]
        quantities[boat, read, first] = quantities[boat, read, second]
        quantities[boat, read, second] = kept
    bars[boat, first], bars[boat, second] = bars[boat, second], bars[boat, first]
