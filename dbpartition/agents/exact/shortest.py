"""The fewest swaps to a seating that is good enough, in a puzzle of any size, as far as a budget allows.

It tries no swap, then one, then two. Each swap settles one place for good, so every order of the people is
met once. Whoever is barred has to move, so their place goes first, and since a swap mends at most two of
those, most branches end early. Masked swaps count too: the shortest way may need one.
"""

from typing import NamedTuple

import numpy as np

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.compiled import compiled, gauge_error, is_barred, lowest_bit, popcount
from dbpartition.core.layout import Board, Layout
from dbpartition.core.measures import NOISE
from dbpartition.core.swaps import Swaps


class Shortest(NamedTuple):
    """No way has fewer than ``at_least`` swaps. ``swaps`` is one with just so many, if that was found."""

    swaps: Swaps | None
    at_least: int


def shortest(layout: Layout, board: Board, boat: int, error: float, below: int, budget: int) -> Shortest:
    """Look for a way of fewer than ``below`` swaps to a legal seating of at most this ``error``.

    ``budget`` is how many swaps may be tried in all.
    """
    gauges = layout.levers, layout.hard, layout.rounded, board.tolerances[boat]
    for length in range(below):
        path = np.zeros((length, 2), np.int64)
        seating = (
            board.quantities[boat].take(layout.reads, axis=0),
            board.bars[boat].copy(),
            board.offsets[boat],
        )
        found, budget = _search(*gauges, *seating, error + NOISE, path, budget)
        if found:
            return Shortest([(first, second) for first, second in path.tolist()], length)
        if budget < 0:
            return Shortest(None, length)
    return Shortest(None, below)


@compiled
def _search(
    levers: Floats,
    hard: Flags,
    rounded: bool,
    tolerances: Floats,
    quantities: Floats,
    bars: Ints,
    start: Floats,
    enough: float,
    path: Ints,
    budget: int,
) -> tuple[bool, int]:
    """Whether a way of just ``len(path)`` swaps exists, which it then leaves in ``path``; and the budget left.

    At each depth it keeps, as bits, the places that are ``unsettled`` and ``misplaced``, those still to be tried
    as the swap's first, and the ``partners`` still to be tried for the present one.
    """
    gauges, places = levers.shape
    length = len(path)
    unsettled, misplaced = np.zeros(length + 1, np.int64), np.zeros(length + 1, np.int64)
    firsts, partners = np.zeros(length + 1, np.int64), np.zeros(length + 1, np.int64)
    offsets = np.zeros((length + 1, gauges))
    total = 0.0
    for gauge in range(gauges):
        offsets[0, gauge] = start[gauge]
        error = gauge_error(start[gauge], tolerances[gauge], rounded)
        total += np.inf if hard[gauge] and error > 0 else error
    for place in range(places):
        misplaced[0] |= is_barred(bars[place], place) << place
    if length == 0 or popcount(misplaced[0]) > 2 * length:
        return misplaced[0] == 0 and total <= enough, budget
    unsettled[0] = (1 << places) - 1
    firsts[0] = misplaced[0] & -misplaced[0] or unsettled[0]
    depth = 0
    while budget >= 0:
        left = length - depth - 1
        if partners[depth]:
            first, second = path[depth, 0], lowest_bit(partners[depth])
            partners[depth] &= partners[depth] - 1
            path[depth, 1] = second
            budget -= 1
            total = 0.0
            for gauge in range(gauges):
                difference = quantities[gauge, second] - quantities[gauge, first]
                offset = offsets[depth, gauge] + (levers[gauge, first] - levers[gauge, second]) * difference
                offsets[depth + 1, gauge] = offset
                if left == 0:
                    error = gauge_error(offset, tolerances[gauge], rounded)
                    total += np.inf if hard[gauge] and error > 0 else error
                    if total > enough:
                        break
            if left == 0:
                if total <= enough:
                    return True, budget
                continue
            still = misplaced[depth] & ~(1 << first | 1 << second) | is_barred(bars[first], second) << second
            unsettled[depth + 1], misplaced[depth + 1] = unsettled[depth], still
            depth += 1
            firsts[depth] = still & -still or unsettled[depth]
        elif firsts[depth]:
            first = path[depth, 0] = lowest_bit(firsts[depth])
            firsts[depth] &= firsts[depth] - 1
            unsettled[depth] &= ~(1 << first)
            able = 0
            for place in range(places):
                able |= (1 - is_barred(bars[place], first)) << place
            # A swap may mend its partner's place, and may spoil it. Each later swap mends two at most.
            spare = 2 * left - popcount(misplaced[depth] & ~(1 << first))
            mends, harmless = misplaced[depth] & ~bars[first], misplaced[depth] | ~bars[first]
            useful = -1 if spare > 0 else harmless if spare == 0 else mends if spare == -1 else 0
            partners[depth] = able & useful & unsettled[depth]
            budget -= 1
            continue
        elif depth == 0:
            break
        else:
            depth -= 1
            first, second = path[depth, 0], path[depth, 1]
        # On the way down this makes the swap, and on the way back it undoes it.
        bars[first], bars[second] = bars[second], bars[first]
        for gauge in range(gauges):
            quantities[gauge, first], quantities[gauge, second] = (
                quantities[gauge, second],
                quantities[gauge, first],
            )
    return False, budget
