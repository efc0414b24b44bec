"""The best answer that can be had for any boat, with what can be proven of it."""

from typing import NamedTuple

import numpy as np

from dbpartition.agents import cpsat, exact
from dbpartition.agents.baselines import HandGuide
from dbpartition.agents.exact.shortest import shortest
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.core.boats import Boats
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.settling import settled
from dbpartition.core.swaps import Swaps

_FIRST_TRIES = 300_000
"""They take about as long as a beam does, and settle most repairs."""


class Proof(NamedTuple):
    """No legal seating has less error than ``error_floor``, and none with just that lies under ``swaps_floor`` away.

    ``swaps`` is the best answer known. It is proven where it meets both floors.
    """

    swaps: Swaps
    error_floor: float = 0.0
    swaps_floor: int = 0


class Effort(NamedTuple):
    """For one boat: the beam's ``width``, CP-SAT's ``work``, and the swaps that the search for the fewest ``tries``."""

    width: int = 96
    work: float = 2.0
    tries: int = 5_000_000


def prove(boats: Boats, rules: Rules, effort: Effort) -> list[Proof]:
    if exact.in_reach(boats, rules):
        answers = exact.ExactAgent().solve(boats, rules)
        errors = rules.standing(boats.after(answers)).tolist()
        return [Proof(swaps, error, len(swaps)) for swaps, error in zip(answers, errors, strict=True)]
    if not rules.beyond_thesis(boats):
        return [Proof(swaps) for swaps in BeamSearch(HandGuide(), effort.width).solve(boats, rules)]
    return [_prove_one(boats[boat], rules, effort) for boat in range(len(boats))]


def first_without_legal_seating(boats: Boats, rules: Rules) -> int | None:
    """The first boat whose hard gauges are proven to clash, with each other or with its bars."""
    if not rules.layout(boats).hard.any():
        return None
    for boat in np.flatnonzero(~settled(np.random.default_rng(0), boats, rules, balance=False)[1]).tolist():
        if cpsat.is_proven_impossible(boats[boat], rules, Effort().work):
            return boat
    return None


def _prove_one(boat: Boats, rules: Rules, effort: Effort) -> Proof:
    layout, board = rules.layout(boat), rules.board(boat)
    if (
        near := shortest(layout, board, 0, 0.0, boat.places, min(_FIRST_TRIES, effort.tries))
    ).swaps is not None:
        return Proof(near.swaps, 0.0, near.at_least)

    def standing(swaps: Swaps) -> float:
        return float(rules.standing(boat.after([swaps]))[0])

    [best], floor = BeamSearch(HandGuide(), effort.width).solve(boat, rules), 0.0
    if standing(best) > 0 and (found := cpsat.search(boat, rules, effort.work)).swaps is not None:
        floor = standing(found.swaps) if found.least_error_proven else 0.0
        best = min(best, found.swaps, key=lambda swaps: (round(standing(swaps) / NOISE), len(swaps)))
    if not rules.legal(boat.after([best]))[0]:
        return Proof(best)
    # What is proven of the way to this error holds for any lower one too.
    fewest = shortest(layout, board, 0, standing(best), len(best), effort.tries)
    return Proof(best if fewest.swaps is None else fewest.swaps, floor, fewest.at_least)
