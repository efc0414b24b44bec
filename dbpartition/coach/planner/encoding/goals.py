"""The coach's priorities 2 to 8, and what breaks their ties, as costs in a model of a day. Lower is better."""

import math
from collections.abc import Iterator

from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER, first_row_of, row_of, side_of
from dbpartition.coach.planner.encoding import balance
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.encoding.hard_rules import conceded
from dbpartition.solver.linear import Linear, total


def no_steer(day: DayModel) -> Linear:
    return day.each(lambda boat: 1 - boat.filled[STEER])


def no_drummer(day: DayModel) -> Linear:
    return day.each(lambda boat: 1 - boat.filled[DRUMMER])


def dropped(day: DayModel) -> Linear:
    """How many people lose their race in a repair."""
    return total(
        1 - day.in_heat(name, boat.spec.heat) for boat in day.boats for name in boat.spec.homes.values()
    )


def transfers(day: DayModel) -> Linear:
    """How many people race in another boat than their home's."""
    return total(
        day.in_heat(name, boat.spec.heat) - boat.aboard.get(name, 0)
        for boat in day.boats
        for name in boat.spec.homes.values()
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


def empty_seats_of_first_choice(day: DayModel) -> Linear:
    """Where some race must go short, it is not one that asks for the strongest crew."""
    return total(boat.rules.capacity - boat.paddlers for boat in day.boats if boat.spec.chooses_first)


def too_few_to_race(day: DayModel) -> Linear:
    """The squares of what the boats lack. The most people aboard would otherwise fill two races from a third."""
    squares = []
    for boat in day.boats:
        lacking = boat.rules.fewest_to_race - boat.paddlers
        lines = [
            (2 * count + 1) * lacking - count * (count + 1) for count in range(boat.rules.fewest_to_race)
        ]
        squares.append(day.model.greatest_of([Linear(), *lines]))
    return total(squares)


def shape_faults(day: DayModel) -> Linear:
    return day.each(lambda boat: boat.shape.faults)


def uneven_boats(day: DayModel) -> Linear:
    """A cost that is least when the boats have as nearly the same number of rows in use as they can."""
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


def crossings(day: DayModel) -> Linear:
    """How many people take their other side, who are not there already."""
    return total(crosses for _, crosses in _crossing(day))


def crossings_again(day: DayModel) -> Linear:
    """How many of those also crossed at the last practice."""
    return total(crosses for person, crosses in _crossing(day) if person.crossed_last)


def _crossing(day: DayModel) -> Iterator[tuple[Person, Linear]]:
    for boat in day.boats:
        for name, person in boat.people.items() if boat.rules.people_cross else ():
            if person.other_side and name not in boat.spec.across:
                yield person, boat.on_side(name, person.other_side)


def concessions(day: DayModel) -> Linear:
    return day.each(conceded)


def empty_rows(day: DayModel) -> Linear:
    return day.each(lambda boat: boat.shape.empty_row)


def moves(day: DayModel) -> Linear:
    return day.each(moved)


def moved(boat: BoatModel) -> Linear:
    """How many people a repair moves into, out of or within a boat."""
    homes = boat.spec.homes
    newcomers = total(aboard for name, aboard in boat.aboard.items() if name not in homes.values())
    return newcomers + total(1 - boat.at(name, [place]) for place, name in homes.items())


def strokes_missing(day: DayModel) -> Linear:
    return day.each(unstroked)


def strokes_lost(day: DayModel) -> Linear:
    """How many fewer strokes are in the first row than before a repair."""
    return total(
        day.model.greatest_of([Linear(), unstroked(boat) - (2 - had)])
        for boat in day.boats
        if (had := strokes_before(boat.spec))
    )


def strokes_before(spec: BoatSpec) -> int:
    """Count the strokes in a crew's first row, with any who has gone missing from it since the crew was told.

    Where no seating was told, a seat there that is empty is taken to have been a missing stroke's.
    """
    lineup = spec.lineup
    people = lineup.by_name
    first_row = first_row_of(spec.homes)
    strokes = sum(people[name].stroke for name in first_row)
    gone = {name for name in lineup.missing if people[name].stroke and name not in spec.homes.values()}
    if lineup.previous is None:
        return strokes + min(len(gone), 2 - len(first_row))
    # What was told may include the places of a boat that no longer goes out.
    told = {place: name for place, name in lineup.previous.items() if place in lineup.rules.places}
    return min(2, strokes + len(gone.intersection(first_row_of(told))))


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


def uneven_races(day: DayModel) -> Linear:
    """A cost that is least when races are shared most evenly: each race costs as many as its person has already.

    That ranks days as the sum of squares does, in steps of one, which a solver proves sooner than steps of two.
    """
    costs = []
    for races in day.race_counts.values():
        least, most = day.model.span(races)
        if lines := [count * races - math.comb(count + 1, 2) for count in range(least, most)]:
            certain = Linear(constant=math.comb(least, 2))
            costs.append(day.model.greatest_of([certain, *lines]) if lines[1:] else lines[0])
    return total(costs)


def back_to_back(day: DayModel) -> Linear:
    pairs = []
    for heats in day.races.values():
        for heat in heats.keys() & {heat - 1 for heat in heats}:
            pairs.append(day.model.greatest_of([Linear(), heats[heat] + heats[heat + 1] - 1]))
    return total(pairs)


def unwanted_sides(day: DayModel) -> Linear:
    return total(
        boat.paddles[name] - boat.on_side(name, wanted)
        for boat in day.boats
        for name, person in boat.people.items()
        if (wanted := person.preferred_side)
    )


def side_changes(day: DayModel) -> Linear:
    """How many people race on another side, or in another boat, than in the heat before."""
    changes = []
    for boat in day.boats:
        for home, name in boat.spec.homes.items():
            seats = boat.shape.taken
            same = [home] if home in ENDS else [seat for seat in seats if side_of(seat) == side_of(home)]
            changes.append(day.in_heat(name, boat.spec.heat) - boat.at(name, same))
    return total(changes)


def shape_changes(day: DayModel) -> Linear:
    """How many seats are in use that were empty in the heat before."""
    boats = [boat for boat in day.boats if boat.spec.homes]
    return total(
        taken for boat in boats for seat, taken in boat.shape.taken.items() if seat not in boat.spec.homes
    )


def end_changes(day: DayModel) -> Linear:
    return day.each(_ends_changed)


def end_changes_in_untouched(day: DayModel) -> Linear:
    return total(_ends_changed(boat) for boat in day.boats if boat.spec.untouched)


def _ends_changed(boat: BoatModel) -> Linear:
    return total(1 - boat.at(name, [place]) for place, name in boat.spec.homes.items() if place in ENDS)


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
