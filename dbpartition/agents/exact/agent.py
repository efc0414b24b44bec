"""The exact solver as an agent, and as the source of each crew's least possible error."""

from collections.abc import Iterator

import numpy as np

from dbpartition.agents.exact.routes import route
from dbpartition.agents.exact.seatings import best_seating
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase, Swaps

MAX_PADDLERS = 24


class ExactAgent:
    """Finds the best seating of any boat of up to 24, and a shortest way there that takes no masked swap."""

    batched = False

    def __init__(self) -> None:
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        answers = []
        for sides, (cells, _, examined) in zip(boats.sides, _best_seatings(boats, rules, True), strict=True):
            self.examined += examined
            answers.append([(first, second) for first, second in route(sides, cells).tolist()])
        return answers


def least_standings(boats: Boats, rules: Rules) -> Floats:
    """The standing of each crew's best seating, (boats,). It is quicker than finding the way there."""
    return np.array([error for _, error, _ in _best_seatings(boats, rules, False)])


def _best_seatings(boats: Boats, rules: Rules, nearest: bool) -> Iterator[tuple[Ints, float, int]]:
    if boats.paddlers > MAX_PADDLERS:
        raise InputError(
            f"The exact solver takes up to {MAX_PADDLERS} paddlers, and this boat has {boats.paddlers}: "
            "use beam or scalable."
        )
    crossing = rules.phase != Phase.FRONT_BACK
    for boat in zip(boats.weights, boats.sides, rules.offsets(boats), rules.tolerances(boats), strict=True):
        yield best_seating(*boat, crossing, nearest)
