"""The score that leads every table and learning curve."""

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import FAULT_COST

SPARE_SWAPS = 2


def at_best(standings: Floats, best_standings: Floats) -> Flags:
    """Which seatings are legal, and as good as the best known."""
    return (standings < FAULT_COST) & (standings <= best_standings + NOISE)


def within_two(standings: Floats, lengths: Ints, best_standings: Floats, fewest: Ints) -> Flags:
    """Which answers reach the best balance in at most two swaps more than the fewest, or beat the best known."""
    better = standings < best_standings - NOISE
    return at_best(standings, best_standings) & (better | (lengths <= fewest + SPARE_SWAPS))
