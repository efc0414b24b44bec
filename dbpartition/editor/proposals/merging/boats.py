"""Merging the boats of the heats to come. A rule is one thing, and so is a boat's seating."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Boat, EventHeat, Places
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.seats import ENDS, MAX_ROWS, seat_names
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.proposals.merging.facts import boat_with, of_boat, words_for
from dbpartition.editor.proposals.merging.three_ways import Merger, Three, Words

Fleet = dict[int, Boat]
"""A heat's boats, by their numbers."""
Seats = dict[tuple[int, str], Id]
"""Who is at each place of each boat."""


def merged_boats(
    merger: Merger,
    club: Club,
    heats: Sequence[Three[EventHeat]],
    titles: Sequence[str],
    away: Sequence[set[Id]],
) -> list[tuple[Boat, ...]]:
    """To empty the seat of someone who is ``away`` from a heat is no change of seating."""
    fleets = [_fleets(merger, heat, title) for heat, title in zip(heats, titles, strict=True)]
    layers = [fleet.at(number).map(of_boat) for fleet in fleets for number in fleet.ours]
    names = [
        _title(title, [n], fleet.ours)
        for fleet, title in zip(fleets, titles, strict=True)
        for n in fleet.ours
    ]
    facts = iter(merger.across(layers, names, partial(words_for, club)))
    return [
        tuple(boat_with(next(facts), *seats) for seats in _seatings(merger, club, fleet, title, absent))
        for fleet, title, absent in zip(fleets, titles, away, strict=True)
    ]


def _fleets(merger: Merger, heat: Three[EventHeat], title: str) -> Three[Fleet]:
    """With as many boats on all three sides. Where ours and theirs are not as many, one side's are taken whole."""
    fleets = heat.map(
        lambda one: {n: boat.replace(proven=False, advice=()) for n, boat in enumerate(one.boats, 1)}
    )
    if len(fleets.ours) != len(fleets.theirs):
        chosen = merger.one(fleets, Words(Group.SEATS, title, lambda boats: counted(len(boats), "boat")))
        return Three((), chosen, chosen)
    return (
        fleets if all(len(base) == len(fleets.ours) for base in fleets.bases) else replace(fleets, bases=())
    )


def _seatings(
    merger: Merger, club: Club, fleets: Three[Fleet], title: str, away: Collection[Id]
) -> list[tuple[Places, Places | None]]:
    """Each boat's seats, and those that its crew was told. Boats between which someone has moved go together."""

    def seats_in(numbers: Collection[int]) -> Three[Seats]:
        return fleets.map(
            lambda fleet: {
                (n, at): one for n in numbers for at, one in fleet[n].seats.items() if one not in away
            }
        )

    everyone = seats_in(fleets.ours)
    boat_of = {member: number for (number, _), member in everyone.ours.items()}
    moves = [{number, boat_of.get(member, number)} for (number, _), member in everyone.theirs.items()]
    linked = sorted({number for move in moves if len(move) > 1 for number in move})
    found = {}
    for group in filter(None, [linked, *([number] for number in fleets.ours if number not in linked)]):
        seats = seats_in(group)
        chosen = merger.one(
            seats, Words(Group.SEATS, _title(title, group, fleets.ours), partial(_show, club, seats, group))
        )
        for number in group:
            told = fleets.at(number).map(lambda boat: boat.told)
            goes_with_seats = told.is_contested and seats.ours != seats.theirs
            found[number] = (
                {place: member for (boat, place), member in chosen.items() if boat == number},
                (told.ours if chosen is seats.ours else told.theirs) if goes_with_seats else told.unasked(),
            )
    return [found[number] for number in fleets.ours]


def _show(club: Club, seats: Three[Seats], numbers: Sequence[int], side: Seats) -> str:
    said = [
        f"{f'boat {number} ' if numbers[1:] else ''}{place} {club.names.get(side.get((number, place), ''), 'empty')}"
        for number in numbers
        for place in (*seat_names(MAX_ROWS), *ENDS)
        if seats.ours.get((number, place)) != seats.theirs.get((number, place))
    ]
    return listed(said, most=4) if side else "nobody seated"


def _title(heat: str, numbers: list[int], fleet: Fleet) -> str:
    if len(fleet) == 1:
        return heat
    return f"{heat}, {'boats' if len(numbers) > 1 else 'boat'} {listed(list(map(str, numbers)))}"
