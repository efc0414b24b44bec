"""The seatings one swap away, for the searches."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dbpartition.agents.rollout import in_phase
from dbpartition.core.boats import Boats, Flags, Floats, Ints, Sides
from dbpartition.core.compiled import axis_error, cell, compiled, on_wrong_side, shift, standing, strands
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_PADDLERS, swap_table

_CODES = np.random.default_rng(0).integers(2**63, size=(MAX_PADDLERS, 6))
"""A random number for each paddler in each cell (Zobrist's hashing)."""


class Children(NamedTuple):
    """Each is (boats, actions). A masked action has an infinite standing.

    ``keys`` tell seatings of one crew apart by who is in which cell. ``at_least`` is a floor on the
    swaps that an unsolved one still needs, from its wrong sides and from which axes are off.
    """

    standings: Floats
    keys: Ints
    at_least: NDArray[np.int8]


def seating_keys(people: Ints) -> Ints:
    """A number for each seating; ``people`` is (boats, seats) of paddlers' numbers."""
    return np.bitwise_xor.reduce(_CODES[people, _cells(people.shape[1])], axis=1)


@cache
def _cells(paddlers: int) -> Ints:
    return np.array([cell(seat, paddlers) for seat in range(paddlers)])


def children(boats: Boats, people: Ints, keys: Ints, rules: Rules) -> Children:
    goals = rules.offsets(boats), rules.tolerances(boats)
    table, allowed = swap_table(boats.paddlers), in_phase(boats.paddlers, rules)
    return Children(*_children(boats.weights, boats.sides, people, keys, *goals, table, allowed, _CODES))


def swapped_people(people: Ints, seats: Ints) -> Ints:
    """A copy with each row's two ``seats`` exchanged."""
    rows, people = np.arange(len(people))[:, None], people.copy()
    people[rows, seats] = people[rows, seats[:, ::-1]]
    return people


@compiled
def _children(
    weights: Floats,
    sides: Sides,
    people: Ints,
    keys: Ints,
    offsets: Floats,
    tolerances: Floats,
    table: Ints,
    allowed: Flags,
    codes: Ints,
) -> tuple[Floats, Ints, NDArray[np.int8]]:
    count, paddlers = weights.shape
    shape = count, len(table)
    standings = np.full(shape, np.inf)
    next_keys = np.zeros(shape, np.int64)
    at_least = np.zeros(shape, np.int8)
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
            across, along = across + offsets[boat, 0], along + offsets[boat, 1]
            heel, pitch = axis_error(across, tolerances[boat, 0]), axis_error(along, tolerances[boat, 1])
            standings[boat, action] = standing(left + right, heel + pitch)
            # One swap moves one axis, or both by the same amount, or with the middle row the trim by half
            # as much. Only one across the boat mends a side.
            alike = axis_error(abs(across) - abs(along), tolerances[boat, 0] + tolerances[boat, 1]) == 0
            if paddlers % 4:
                alike |= (
                    axis_error(abs(across) - 2 * abs(along), tolerances[boat, 0] + 2 * tolerances[boat, 1])
                    == 0
                )
            one_may_do = alike or pitch == 0 or (heel == 0 and left + right == 0)
            at_least[boat, action] = max(left, right, 1 if one_may_do else 2)
            key = keys[boat]
            for person in (people[boat, first], people[boat, second]):
                key ^= codes[person, cell(first, paddlers)] ^ codes[person, cell(second, paddlers)]
            next_keys[boat, action] = key
    return standings, next_keys, at_least
