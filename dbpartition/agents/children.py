"""The seatings one swap away, for the searches."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from dbpartition.agents.rollout import Ints, in_phase
from dbpartition.core.boats import Boats, Floats, Sides
from dbpartition.core.compiled import axis_error, on_wrong_side, quadrant, shift, standing, strands
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import swap_table


class Children(NamedTuple):
    """Each is (boats, actions). A masked action has an infinite standing.

    ``keys`` tell seatings of one crew apart by who is in which quadrant, and ``to_clean`` is the
    least number of swaps that would still be needed to put everyone on a side they can paddle.
    """

    standings: Floats
    keys: Ints
    to_clean: NDArray[np.int8]


def seating_keys(people: Ints) -> Ints:
    """Two bits a paddler for their quadrant; ``people`` is (boats, seats) of paddlers' numbers."""
    return (np.array([quadrant(seat, people.shape[1]) for seat in range(people.shape[1])]) << 2 * people).sum(
        axis=1
    )


def children(boats: Boats, people: Ints, keys: Ints, rules: Rules) -> Children:
    goals = rules.offsets(boats), rules.tolerances(boats)
    table, allowed = swap_table(boats.paddlers), in_phase(boats.paddlers, rules)
    return Children(*_children(boats.weights, boats.sides, people, keys, *goals, table, allowed))


def swapped_people(people: Ints, seats: Ints) -> Ints:
    """A copy with each row's two ``seats`` exchanged."""
    rows, people = np.arange(len(people))[:, None], people.copy()
    people[rows, seats] = people[rows, seats[:, ::-1]]
    return people


@njit(cache=True)
def _children(
    weights: Floats,
    sides: Sides,
    people: Ints,
    keys: Ints,
    offsets: Floats,
    tolerances: Floats,
    table: Ints,
    allowed: NDArray[np.bool_],
) -> tuple[Floats, Ints, NDArray[np.int8]]:
    count, paddlers = weights.shape
    shape = count, len(table)
    standings, next_keys, to_clean = (
        np.full(shape, np.inf),
        np.zeros(shape, np.int64),
        np.zeros(shape, np.int8),
    )
    for boat in range(count):
        wrong_left = wrong_right = 0
        for seat in range(0, paddlers, 2):
            wrong_left += on_wrong_side(sides[boat, seat], seat)
            wrong_right += on_wrong_side(sides[boat, seat + 1], seat + 1)
        for action in range(len(table)):
            first, second = table[action, 0], table[action, 1]
            one, other = sides[boat, first], sides[boat, second]
            if not allowed[action] or strands(one, other, first, second):
                continue
            # A swap across the boat names its left seat first.
            crosses = first % 2 != second % 2
            left = wrong_left - (crosses and on_wrong_side(one, first))
            right = wrong_right - (crosses and on_wrong_side(other, second))
            across, along = shift(first, second, weights[boat, second] - weights[boat, first], paddlers)
            error = axis_error(offsets[boat, 0] + across, tolerances[boat, 0])
            error += axis_error(offsets[boat, 1] + along, tolerances[boat, 1])
            standings[boat, action], to_clean[boat, action] = standing(left + right, error), max(left, right)
            change = quadrant(first, paddlers) ^ quadrant(second, paddlers)
            next_keys[boat, action] = (
                keys[boat] ^ (change << 2 * people[boat, first]) ^ (change << 2 * people[boat, second])
            )
    return standings, next_keys, to_clean
