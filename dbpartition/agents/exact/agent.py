"""The exact solver as an agent, and as the source of each crew's least possible error."""

from collections.abc import Iterator

import numpy as np

from dbpartition.agents.exact.orders import best_order
from dbpartition.agents.exact.routes import route
from dbpartition.agents.exact.seatings import best_seating
from dbpartition.agents.walks import swaps_to
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.errors import InputError, NoLegalSeating
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase, Swaps
from dbpartition.core.tracks import Track

MAX_PADDLERS = 24
"""Of the thesis's puzzle, whose two sums let each side be arranged apart."""

MAX_PLACES = 10
"""Of any other puzzle."""


class ExactAgent:
    """Finds the best seating and a shortest way there: of any puzzle of up to ten places, or the thesis's up to 24.

    In the thesis's puzzle that way takes no masked swap. In others it may have to.
    """

    batched = False
    track = Track.SEARCH

    def __init__(self) -> None:
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        answers, is_thesis = [], not rules.beyond_thesis(boats)
        for bars, (best, _, examined) in zip(boats.bars(), _best_seatings(boats, rules, True), strict=True):
            self.examined += examined
            if is_thesis:
                answers.append(route(bars, best))
            else:
                answers.append(swaps_to(best.argsort().tolist(), range(boats.places), bars.tolist()))
        return answers


def in_reach(boats: Boats, rules: Rules) -> bool:
    return boats.places <= (MAX_PLACES if rules.beyond_thesis(boats) else MAX_PADDLERS)


def least_standings(boats: Boats, rules: Rules) -> Floats:
    """The standing of each crew's best seating, (boats,). It is quicker than finding the way there."""
    return np.array([error for _, error, _ in _best_seatings(boats, rules, False)])


def _best_seatings(boats: Boats, rules: Rules, nearest: bool) -> Iterator[tuple[Ints, float, int]]:
    """Each boat's best seating, its error, and the work that it took.

    The seating is each person's cell in the thesis's puzzle, and each place's person in any other.
    """
    if beyond := rules.beyond_thesis(boats):
        if not in_reach(boats, rules):
            raise InputError(
                f"With {beyond[0]}, the exact solver takes up to {MAX_PLACES} places, and this boat has "
                f"{boats.places}: use beam or cpsat."
            )
    elif not in_reach(boats, rules):
        raise InputError(
            f"The exact solver takes up to {MAX_PADDLERS} paddlers, and this boat has {boats.paddlers}: "
            "use beam or gauge."
        )
    layout, board = rules.layout(boats), rules.board(boats)
    crossing = rules.phase != Phase.FRONT_BACK
    for boat in range(len(boats)):
        if not beyond:
            crew = board.quantities[boat, 0], boats.sides[boat]
            yield best_seating(*crew, board.offsets[boat], board.tolerances[boat], crossing, nearest)
        elif (found := best_order(layout, board, boat, nearest))[1] < np.inf:
            yield found
        else:
            raise NoLegalSeating
