"""The coach's approach as an agent: CP-SAT finds the least error, and then moves the fewest people."""

import math
from typing import NamedTuple

import numpy as np

from dbpartition.agents.walks import swaps_to
from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError, NoLegalSeating
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import ERROR_STEPS, Rules
from dbpartition.core.swaps import Phase, Swaps
from dbpartition.core.tracks import Track
from dbpartition.solver.linear import Linear, Model, Values, total, weighted

_FINE = 10**7
"""Loads are whole numbers to the solver, in steps of at most one over this."""

_DIVISORS = range(1, 14)  # Those of the moments' levers, up to 25 rows.


class Found(NamedTuple):
    """Swaps to the best seating found, if any was legal; and whether no seating has less error."""

    swaps: Swaps | None
    least_error_proven: bool


class CpSatAgent:
    """``work`` is about how many seconds a boat may take. It is counted in the solver's steps, so answers repeat.

    The fewest people moved is not always the fewest swaps. With no legal seating in time, it makes no swap.
    """

    batched = False
    track = Track.SEARCH

    def __init__(self, work: float = 1.0) -> None:
        if not 0 < work <= 3600:
            raise InputError(f"The work of cpsat is {work}: give more than 0 and at most 3,600.")
        self.work = work

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        return [search(boats[boat], rules, self.work).swaps or [] for boat in range(len(boats))]


def search(boat: Boats, rules: Rules, work: float) -> Found:
    """The best seating of one boat, within this much ``work``."""
    from dbpartition.solver.cpsat import solve  # OR-Tools is slow to import.

    seating = _Seating(boat, rules)
    # Told to keep people in place from the start, the solver stays near the lineup that it was given.
    perfect = solve(seating.model.given(seating.error <= 0), seating.moved, work / 2, ())
    best, proven, work = perfect, True, work - perfect.work
    if perfect.values is None:
        best = solve(seating.model, seating.error, max(work, 0) / 2, ())
        proven, work = best.finished, work - best.work
        if best.values is None:
            if best.finished:
                raise NoLegalSeating
            return Found(None, False)
    values = best.values or ()
    least = seating.error.value(values)
    if not (perfect.values and perfect.finished) and work > 0:
        values = (
            solve(seating.model.given(seating.error <= least), seating.moved, work, values).values or values
        )
    swaps = seating.swaps(values)
    # The model never overstates an error, so its least is proven if the rules agree with it.
    return Found(swaps, proven and rules.standing(boat.after([swaps]))[0] <= least / ERROR_STEPS + NOISE)


def is_proven_impossible(boat: Boats, rules: Rules, work: float) -> bool:
    """Whether this much ``work`` shows that one boat has no legal seating."""
    from dbpartition.solver.cpsat import solve

    outcome = solve(_Seating(boat, rules).model, Linear(), work, ())
    return outcome.finished and outcome.values is None


class _Seating:
    """A model of one boat: a variable for each person and each cell that they may have.

    ``error`` is in the steps to which errors are rounded, and ``moved`` counts who changes cell.
    """

    def __init__(self, boat: Boats, rules: Rules) -> None:
        layout, board = rules.layout(boat), rules.board(boat)
        self.model = Model()
        self._cells, self._bars = layout.cells.tolist(), board.bars[0].tolist()
        place_of = {cell: place for place, cell in enumerate(self._cells)}
        self._sits = {
            (person, place): self.model.boolean()
            for person, bars in enumerate(self._bars)
            for place in place_of.values()
            if not bars >> place & 1 and (rules.phase != Phase.FRONT_BACK or person % 2 == place % 2)
        }
        for someone in range(boat.places):
            self.model.require(
                total(s for (person, _), s in self._sits.items() if person == someone).equals(1)
            )
        for cell, somewhere in place_of.items():
            there = total(sits for (_, place), sits in self._sits.items() if place == somewhere)
            self.model.require(there.equals(self._cells.count(cell)))
        self.moved = total(
            sits for (person, place), sits in self._sits.items() if self._cells[person] != self._cells[place]
        )
        people, places = np.array(list(self._sits)).T
        errors = []
        for gauge, (levers, read) in enumerate(zip(layout.levers, layout.reads, strict=True)):
            quantities = board.quantities[0, read]
            centre = levers @ quantities - board.offsets[0, gauge]
            if (tolerance := board.tolerances[0, gauge]) < np.abs(levers).sum() * np.abs(
                quantities
            ).max() + abs(centre):
                errors.append(self._error(quantities[people] * levers[places], centre, tolerance))
                if layout.hard[gauge]:
                    self.model.require(errors[-1] <= 0)
        self.error = total(errors)

    def swaps(self, values: Values) -> Swaps:
        goals = [self._cells[place] for (_, place), sits in self._sits.items() if sits.value(values)]
        return swaps_to(goals, self._cells, self._bars)

    def _error(self, loads: Floats, centre: float, tolerance: float) -> Linear:
        """A gauge's error, once a goal presses it down. ``loads`` has what each variable adds to its reading."""
        fits = (
            d * _FINE
            for d in _DIVISORS
            if np.abs(loads * d * _FINE - np.rint(loads * d * _FINE)).max() < 0.01
        )
        scale = next(fits, None)
        # Where no scale makes the loads whole, each of the people may be off by half a step.
        slack, scale = (0.0, scale) if scale else (len(self._cells) / 2, _FINE)
        whole = np.rint(loads * scale).astype(np.int64).tolist()
        step = math.gcd(*whole) or 1
        # The reading counts in steps, so that the solver knows which values lie between two that it can have.
        load = weighted((own // step, sits) for own, sits in zip(whole, self._sits.values(), strict=True))
        reach = len(self._cells) * max(map(abs, whole)) // step
        reading = self.model.integer(-reach, reach)
        self.model.require(reading.equals(load))
        free = (tolerance + 0.4999 / ERROR_STEPS) * scale + slack
        low, high = math.floor(centre * scale - free), math.ceil(centre * scale + free)
        per_step = scale // ERROR_STEPS
        error = self.model.integer(0, (reach * step + abs(low) + abs(high)) // per_step + 1)
        self.model.require(
            per_step * error >= step * reading - high, per_step * error >= low - step * reading
        )
        return error
