"""A number for each seating of a crew, which tells seatings apart by who is in which cell (Zobrist's hashing)."""

import numpy as np

from dbpartition.core.boats import Ints
from dbpartition.core.compiled import inlined
from dbpartition.core.layout import Layout
from dbpartition.core.swaps import MAX_PLACES

CODES = np.random.default_rng(0).integers(2**63, size=(MAX_PLACES, MAX_PLACES))
"""A random number for each person in each cell."""


def seating_keys(people: Ints, layout: Layout) -> Ints:
    """``people`` is (boats, places), and has the number of the person in each."""
    return np.bitwise_xor.reduce(CODES[people, layout.cells], axis=1)


@inlined
def key_after(key: int, codes: Ints, one: int, other: int, one_cell: int, other_cell: int) -> int:
    """The key after two people change cells."""
    return (
        key
        ^ codes[one, one_cell]
        ^ codes[one, other_cell]
        ^ codes[other, one_cell]
        ^ codes[other, other_cell]
    )


def swapped_people(people: Ints, seats: Ints) -> Ints:
    """A copy with each row's two ``seats`` exchanged."""
    rows, people = np.arange(len(people))[:, None], people.copy()
    people[rows, seats] = people[rows, seats[:, ::-1]]
    return people
