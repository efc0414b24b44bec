"""The coach's priorities 2 to 8, and what breaks their ties, as costs in a model of a day. Lower is better."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER, row_of, side_of
from dbpartition.coach.planner import balance
from dbpartition.coach.planner.boat import BoatModel
from dbpartition.coach.planner.constraints import conceded
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.linear import Linear, total, weighted

STRENGTH_DIGITS = 5

Goal = Callable[[DayModel], Linear]


@dataclass(frozen=True)
class Priorities:
    """In order: ``counts``, the least error, ``people``, and then ``ties``, which no proof covers."""

    counts: Sequence[Goal]
    people: Sequence[Goal]
    ties: Sequence[Goal]


def costs_of(goals: Sequence[Goal], day: DayModel) -> list[Linear]:
    return [goal(day) for goal in goals]


def no_steer(day: DayModel) -> Linear:
    return day.each(lambda boat: 1 - boat.filled[STEER])


def no_drummer(day: DayModel) -> Linear:
    return day.each(lambda boat: 1 - boat.filled[DRUMMER])


def dropped(day: DayModel) -> Linear:
    """Those who lose their race in a repair."""
    return total(
        1 - day.in_heat(name, boat.slot.heat) for boat in day.boats for name in boat.slot.homes.values()
    )


def transfers(day: DayModel) -> Linear:
    """Those who race in another boat than their home's."""
    return total(
        day.in_heat(name, boat.slot.heat) - boat.aboard.get(name, 0)
        for boat in day.boats
        for name in boat.slot.homes.values()
    )


def confirmed_ashore(day: DayModel) -> Linear:
    return -total(
        boat.aboard[name]
        for boat in day.boats
        for name, person in boat.people.items()
        if person.attendance != "maybe"
    )


def empty_seats(day: DayModel) -> Linear:
    return day.each(lambda boat: boat.rules.capacity - boat.paddlers)


def shape_faults(day: DayModel) -> Linear:
    return day.each(lambda boat: boat.shape.faults)


def uneven_boats(day: DayModel) -> Linear:
    """Least when the boats have as nearly the same number of rows in use as they can."""
    if len(day.boats) == 1:
        return Linear()
    costs = []
    for boat in day.boats:
        empty = 2 * boat.rules.rows - boat.paddlers
        # Twice the square of the number of empty rows, with a half row halfway between its neighbours.
        lines = [(2 * rows + 1) * empty - 2 * rows * (rows + 1) for rows in range(boat.rules.rows)]
        costs.append(day.model.greatest_of([Linear(), *lines]))
    return total(costs)


def lone_paddlers(day: DayModel) -> Linear:
    if len(day.boats) == 1:
        return Linear()
    lone = day.each(lambda boat: day.model.parity_of(boat.paddlers))
    day.model.require(lone >= day.model.parity_of(day.each(lambda boat: boat.paddlers)))
    return lone


def concessions(day: DayModel) -> Linear:
    return day.each(conceded)


def empty_rows(day: DayModel) -> Linear:
    return day.each(lambda boat: boat.shape.empty_row)


def moves(day: DayModel) -> Linear:
    return day.each(moved)


def moved(boat: BoatModel) -> Linear:
    """How many people a repair moves into, out of or within a boat."""
    homes = boat.slot.homes
    newcomers = total(aboard for name, aboard in boat.aboard.items() if name not in homes.values())
    return newcomers + total(1 - boat.at(name, [place]) for place, name in homes.items())


def strokes_missing(day: DayModel) -> Linear:
    return day.each(unstroked)


def unstroked(boat: BoatModel) -> Linear:
    """How many seats of the first row have nobody who is marked as a stroke."""
    strokes = [name for name, person in boat.people.items() if person.stroke]
    if not strokes:
        return Linear()
    stroked = []
    for seat in boat.shape.taken:
        if first := boat.shape.first.get(row_of(seat)):
            stroked.append(by_stroke := boat.model.boolean())
            boat.model.require(
                by_stroke <= first, by_stroke <= total(boat.at(name, [seat]) for name in strokes)
            )
    missing = boat.model.integer(max(0, 2 - len(strokes)), 2)
    boat.model.require(missing.equals(2 - total(stroked)))
    return missing


def weakness(day: DayModel) -> Linear:
    """The paddlers' total time, or how far their scores lie below the best."""
    costs = weakness_costs(day.boats[-1].slot.lineup.people)
    return weighted(
        (costs.get(name, 0), paddles) for boat in day.boats for name, paddles in boat.paddles.items()
    )


def weakness_costs(people: Sequence[Person]) -> dict[str, int]:
    """What it costs to have each paddle: 0 for the strongest. No score counts as the middle one."""
    scores = sorted(person.strength for person in people if person.strength is not None)
    if not scores or math.isclose(scores[0], scores[-1], abs_tol=1e-9):
        return {}
    middle = scores[len(scores) // 2]
    # Halves, so that no difference of two finite scores overflows.
    scale = 2 * 10.0 ** (STRENGTH_DIGITS - math.ceil(math.log10(scores[-1] / 2 - scores[0] / 2)))
    costs = {
        person.name: round(
            scale * (scores[-1] / 2 - (middle if person.strength is None else person.strength) / 2)
        )
        for person in people
    }
    step = math.gcd(*costs.values())
    return {name: cost // step for name, cost in costs.items()}


def uneven_races(day: DayModel) -> Linear:
    """The sum of each person's races squared, which is least when they are shared most evenly."""
    squares = []
    for heats in day.races.values():
        races = total(heats.values())
        least, most = day.model.span(races)
        if lines := [(2 * count + 1) * races - count * (count + 1) for count in range(least, most)]:
            squares.append(
                day.model.greatest_of([Linear(constant=least**2), *lines]) if lines[1:] else lines[0]
            )
    return total(squares)


def back_to_back(day: DayModel) -> Linear:
    pairs = []
    for heats in day.races.values():
        for heat in heats.keys() & {heat - 1 for heat in heats}:
            pairs.append(day.model.greatest_of([Linear(), heats[heat] + heats[heat + 1] - 1]))
    return total(pairs)


def side_changes(day: DayModel) -> Linear:
    """Those who race on another side, or in another boat, than in the heat before."""
    changes = []
    for boat in day.boats:
        for home, name in boat.slot.homes.items():
            seats = boat.shape.taken
            same = [home] if home in ENDS else [seat for seat in seats if side_of(seat) == side_of(home)]
            changes.append(day.in_heat(name, boat.slot.heat) - boat.at(name, same))
    return total(changes)


def shape_changes(day: DayModel) -> Linear:
    """Seats in use that were empty in the heat before."""
    boats = [boat for boat in day.boats if boat.slot.homes]
    return total(
        taken for boat in boats for seat, taken in boat.shape.taken.items() if seat not in boat.slot.homes
    )


def end_changes(day: DayModel) -> Linear:
    return total(
        1 - boat.at(name, [place])
        for boat in day.boats
        for place, name in boat.slot.homes.items()
        if place in ENDS
    )


def paddlers_at_ends(day: DayModel) -> Linear:
    """Someone who came only to steer or to drum should be the one who does."""
    return total(
        boat.at(name, ENDS) for boat in day.boats for name, person in boat.people.items() if person.can_paddle
    )


def heel(day: DayModel) -> Linear:
    """The last kilograms from left to right, which depend more on who is chosen than on where they sit."""
    return day.each(balance.heel)


def off_centre(day: DayModel) -> Linear:
    return day.each(balance.off_centre)


_FILLING = (confirmed_ashore, empty_seats, shape_faults, uneven_boats, lone_paddlers)

STRONGEST = Priorities(
    counts=(no_steer, no_drummer, *_FILLING),
    people=(concessions, strokes_missing, empty_rows, weakness),
    ties=(paddlers_at_ends, off_centre, heel),
)
SHARED = Priorities(
    counts=(no_steer, no_drummer, *_FILLING),
    people=(strokes_missing, empty_rows, uneven_races),
    ties=(side_changes, shape_changes, back_to_back, weakness, off_centre),
)
REPAIR = Priorities(
    counts=(no_steer, no_drummer, dropped, transfers, *_FILLING),
    people=(concessions, empty_rows, moves, strokes_missing, weakness),
    ties=(end_changes,),
)
REPAIR_IN_DAY = Priorities(
    counts=REPAIR.counts,
    people=(concessions, empty_rows, moves, strokes_missing, uneven_races),
    ties=(end_changes, weakness),
)
