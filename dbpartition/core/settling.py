"""A quick random search for a good seating, by which race boats get their lineups. It counts no swaps."""

import numpy as np

from dbpartition.core.boats import Boats, Flags, Ints
from dbpartition.core.compiled import axis_error, barred_change, compiled, inlined, is_barred, lowest_bit
from dbpartition.core.layout import Board, Layout
from dbpartition.core.moves import make_swap
from dbpartition.core.rules import Rules

_TRIES_FOR_LEGAL = 500
_TRIES_FOR_BALANCE = 4000
_PATIENCE = 7
"""After so many swaps that did not help, one that doubles the error will do."""


def settled(rng: np.random.Generator, boats: Boats, rules: Rules, balance: bool) -> tuple[Boats, Flags]:
    """The boats reseated, and which of them are now legal. With ``balance``, nearly all of those are solved."""
    tries = _TRIES_FOR_LEGAL, _TRIES_FOR_BALANCE if balance else 0
    orders, legal = np.empty(boats.weights.shape, np.int64), np.zeros(len(boats), bool)
    _settle(
        orders, legal, np.empty(boats.places, np.int64), rng, rules.layout(boats), rules.board(boats), *tries
    )
    return boats.reseated(orders), legal


@compiled(_nrt=False)
def _settle(
    orders: Ints,
    legal: Flags,
    order: Ints,
    rng: np.random.Generator,
    layout: Layout,
    board: Board,
    tries_for_legal: int,
    tries_for_balance: int,
) -> None:
    """Try random swaps. Until the boat is legal only its faults count, and from then on it stays legal.

    It fills ``orders`` with each boat's best, and ``legal``. ``order`` is room for the one under way.
    """
    quantities, bars, offsets, tolerances = board
    levers, reads, hard = layout.levers, layout.reads, layout.hard
    count, places = bars.shape
    everywhere = (1 << places) - 1
    for boat in range(count):
        misplaced = 0
        for place in range(places):
            orders[boat, place] = order[place] = place
            misplaced |= is_barred(bars[boat, place], place) << place
        hard_error = error = least = np.inf
        tries, stale = tries_for_legal, 0
        first = second = np.uint8(0)  # A swap of nobody comes first, and measures the boat as it is.
        while tries > 0 and least > 0:
            change = barred_change(bars[boat, first], bars[boat, second], first, second)
            if change <= 0:
                new_hard_error = new_error = 0.0
                for gauge in range(len(reads)):
                    read = np.uint8(reads[gauge])
                    difference = quantities[boat, read, second] - quantities[boat, read, first]
                    offset = (
                        offsets[boat, gauge] + (levers[gauge, first] - levers[gauge, second]) * difference
                    )
                    own = axis_error(offset, tolerances[boat, gauge])
                    new_error += own
                    new_hard_error += own * hard[gauge]
                stale += 1
                slack = 1 + stale * (1 / _PATIENCE)
                if legal[boat]:
                    better = new_hard_error == 0 and new_error < error * slack
                else:
                    better = change < 0 or new_hard_error <= hard_error * (slack if stale > _PATIENCE else 1)
                if better:
                    make_swap(layout, board, boat, first, second)
                    order[first], order[second] = order[second], order[first]
                    for seat in (first, second):
                        misplaced = misplaced & ~(1 << seat) | is_barred(bars[boat, seat], seat) << seat
                    stale *= new_error == error  # As between two reserves, where nothing has changed.
                    hard_error, error = new_hard_error, new_error
                    if misplaced == 0 and hard_error == 0 and error < least:
                        tries = tries if legal[boat] else tries_for_balance
                        legal[boat], least = True, error
                        for place in range(places):
                            orders[boat, place] = order[place]
            tries -= 1
            # Someone goes to a place that they may have. Half of the time it is someone misplaced, if anyone is.
            bits = int(rng.random() * 2**48)
            first = _one_of(misplaced * (bits >> 32 & 1) or everywhere, (bits & 0xFFFF) * places >> 16)
            second = _one_of(
                everywhere & ~bars[boat, first] or everywhere, (bits >> 16 & 0xFFFF) * places >> 16
            )


@inlined
def _one_of(choices: int, start: int) -> np.uint8:
    """The first place among the bits of ``choices``, going round from ``start``."""
    return np.uint8(lowest_bit(choices >> start << start or choices))
