"""A crew that is already in its seats, as the puzzle's boat."""

from dataclasses import dataclass, replace
from typing import Self

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.seats import DRUMMER, STEER, seat_index, seat_names
from dbpartition.coach.model.units import Unit, convert
from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.swaps import SIZES, Swap

_USE_SEAT = "To choose and seat any other crew, use `dbpartition seat`."


@dataclass(frozen=True)
class Crew:
    """``paddlers`` are in seat order, and everyone has a weight."""

    unit: Unit
    paddlers: tuple[Person, ...]
    drummer: Person | None
    steer: Person | None
    notes: tuple[str, ...] = ()

    @property
    def seats(self) -> dict[str, Person]:
        return dict(zip(seat_names(len(self.paddlers) // 2), self.paddlers, strict=True))

    @property
    def boat(self) -> Boats:
        def pounds(person: Person | None) -> float:
            return convert(person.weight or 0.0, self.unit, "lb") if person else 0.0

        sides = [person.side[0] for person in self.paddlers]
        return Boats.one([*map(pounds, self.paddlers)], sides, pounds(self.drummer), pounds(self.steer))

    def swapped(self, swap: Swap) -> Self:
        paddlers, (first, second) = list(self.paddlers), swap
        paddlers[first], paddlers[second] = paddlers[second], paddlers[first]
        return replace(self, paddlers=tuple(paddlers))


def seated_crew(roster: Roster) -> Crew:
    """The crew in a roster's seats. Where it gives none to paddlers, its order is the seat order."""
    source, notes = roster.reading.source, list(roster.reading.notes)
    places = {person.seat: person for person in roster.people if person.seat}
    in_order = places.keys() <= {DRUMMER, STEER}
    spare = [person for person in roster.people if not person.seat and person.available]
    for end, able in ((DRUMMER, lambda p: p.can_drum), (STEER, lambda p: p.can_steer)):
        candidates = [person for person in spare if able(person)]
        ashore = [person for person in candidates if not person.can_paddle]
        # A role means "can": in a boat that is full without taking anyone out, those who paddle do.
        candidates = ashore or ([] if in_order and sum(p.can_paddle for p in spare) in SIZES else candidates)
        if end not in places and len(candidates) == 1:
            places[end] = candidates[0]
            spare.remove(candidates[0])
        elif end not in places and candidates:
            names = listed([person.name for person in candidates])
            raise InputError(
                f'{source}: {names} could each be the {end}. Give one the seat "{end}". {_USE_SEAT}'
            )
    drummer, steer = places.pop(DRUMMER, None), places.pop(STEER, None)
    if in_order:
        paddlers = [person for person in spare if person.can_paddle]
        notes.append(
            "No seats are given, so the file's order was taken as the seat order: 1L, 1R, 2L and so on."
        )
    else:
        names_of_seats = seat_names(max(map(seat_index, places)) // 2 + 1)
        if empty := [seat for seat in names_of_seats if seat not in places]:
            raise InputError(
                f"{source}: nobody sits at {listed(empty)}, and `balance` needs a full boat. {_USE_SEAT}"
            )
        paddlers = [places[seat] for seat in names_of_seats]
    if len(paddlers) not in SIZES:
        raise InputError(
            f"{source} has {len(paddlers)} paddlers, and `balance` takes 8, 12, 16 or 20. {_USE_SEAT}"
        )
    aboard = [*paddlers, *filter(None, (drummer, steer))]
    _check(source, paddlers, aboard)
    if left_out := [person.name for person in roster.people if person not in aboard]:
        notes.append(f"Not in the boat: {listed(left_out, most=10)}.")
    if absent := [end for end, person in ((DRUMMER, drummer), (STEER, steer)) if person is None]:
        notes.append(f"There is no {' and no '.join(absent)}, so the trim leaves them out.")
    assert roster.unit
    return Crew(roster.unit, tuple(paddlers), drummer, steer, tuple(notes))


def _check(source: str, paddlers: list[Person], aboard: list[Person]) -> None:
    faults = {
        "There is no weight for {}. Fill it in, or join the chart to a roster with --roster.": [
            person for person in aboard if person.weight is None
        ],
        "A paddler's seat is given to {}, who cannot paddle.": [p for p in paddlers if not p.can_paddle],
        "A place is given to {}, who will not race. To replace them, use `dbpartition repair`.": [
            person for person in aboard if not person.available or person.must_rest
        ],
        "`balance` would ignore the locked seat or rows of {}. Use `dbpartition repair`.": [
            person for person in paddlers if person.locked_seat or person.allowed_rows is not None
        ],
    }
    for fault, people in faults.items():
        if people:
            raise InputError(f"{source}: {fault.format(listed([person.name for person in people], most=5))}")
