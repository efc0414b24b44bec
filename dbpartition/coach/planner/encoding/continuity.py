"""What keeps a regatta's crew the same from one of its races to the next. Lower is better."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.seats import ENDS, STEER, row_of, side_of
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.rules.entry import in_squad
from dbpartition.solver.linear import Linear, total

Boat = BoatModel | Lineup
"""A boat that is being searched, or one that is settled."""

Holders = Mapping[str, Linear | int]
"""Whether each person has some part in a boat."""


def steer_changes(day: DayModel) -> Linear:
    return _changes(day, _steers)


def stroke_changes(day: DayModel) -> Linear:
    """How often someone who is marked as a stroke takes the first row without having had it the race before."""
    return _changes(day, _strokes)


def no_lasting_stroke(day: DayModel) -> Linear:
    """The sides of a crew on which nobody paddles in all of its races, so that its stroke must change."""
    lacking = []
    for boats in _crews(day):
        for side in ("left", "right") if len(boats) > 1 else ():
            races = [_on_side(boat, side) for boat in boats]
            always = []
            for name in (name for name in races[0] if all(name in race for race in races)):
                always.append(stays := day.model.boolean())
                day.model.require(*(stays <= race[name] for race in races))
            lacking.append(day.model.greatest_of([Linear(), 1 - total(always)]))
    return total(lacking)


def newcomers(day: DayModel) -> Linear:
    """How many are aboard who were not in their crew's race before."""
    return _changes(day, _aboard)


def borrowed_ends(day: DayModel) -> Linear:
    """How many drummers and steers belong to other squads only."""
    return total(
        boat.at(name, ENDS)
        for boat in day.boats
        for name, person in boat.people.items()
        if boat.rules.squad and person.squads and not in_squad(person, boat.rules.squad)
    )


def _changes(day: DayModel, holders: Callable[[Boat], Holders]) -> Linear:
    changes = []
    for earlier, later in _successions(day):
        before = holders(earlier)
        for name, now in holders(later).items():
            new = total([now]) - before.get(name, 0)
            changes.append(new if day.model.span(new)[0] >= 0 else day.model.greatest_of([Linear(), new]))
    return total(changes)


def _successions(day: DayModel) -> Iterator[tuple[Boat, Boat]]:
    """Two races running of one crew, of which the model has one or both.

    A repair goes through the day in order, so it does not look ahead to races that it has yet to reach.
    """
    repair = day.boats[0].spec.repair
    for boats in _crews(day):
        for earlier, later in pairwise(boats):
            if isinstance(later, BoatModel) or (isinstance(earlier, BoatModel) and not repair):
                yield earlier, later


def _crews(day: DayModel) -> Iterator[list[Boat]]:
    """The races, in order, of each crew that has one in the model."""
    for team in dict.fromkeys(boat.spec.lineup.team for boat in day.boats):
        searched = [boat for boat in day.boats if boat.spec.lineup.team == team]
        settled = [lineup for lineup in day.settled if lineup.team == team and lineup.seating]
        yield sorted([*searched, *settled], key=lambda boat: _lineup(boat).heat or 0)


def _lineup(boat: Boat) -> Lineup:
    return boat if isinstance(boat, Lineup) else boat.spec.lineup


def _aboard(boat: Boat) -> Holders:
    return dict.fromkeys(boat.seating.values(), 1) if isinstance(boat, Lineup) else boat.aboard


def _on_side(boat: Boat, side: str) -> Holders:
    if isinstance(boat, Lineup):
        return {name: 1 for seat, name in boat.seats.items() if name and side_of(seat) == side}
    return {name: there for name in boat.people if (there := boat.on_side(name, side)).terms}


def _steers(boat: Boat) -> Holders:
    if isinstance(boat, Lineup):
        return {boat.steer: 1} if boat.steer else {}
    return {name: boat.at(name, [STEER]) for name in boat.people}


def _strokes(boat: Boat) -> Holders:
    marked = [person.name for person in _lineup(boat).people if person.stroke]
    if isinstance(boat, BoatModel):
        return {name: boat.at(name, boat.seats_in(boat.shape.first)) for name in marked}
    rows = {name: row_of(seat) for seat, name in boat.seats.items() if name}
    return {name: 1 for name in marked if name in rows and rows[name] == min(rows.values())}
