"""Small crews for the planner's tests, and brute force over them."""

import random

from benchmarks import lineup_checker as checker
from dbpartition.coach import storage
from dbpartition.coach.instructions import Instructions, empty_lineup
from dbpartition.coach.model.people import Person, Roster


def blank(people, boats=1, unit="kg", **rules):
    return empty_lineup(Roster(unit=unit, people=tuple(people)), Instructions(**rules), boats)


def club(size, seed=0, sides=("either",), **by_name):
    """People called P0, P1, ..., the odd ones women. ``P3={...}`` changes one of them."""
    rng = random.Random(seed)
    return [
        Person(
            **{
                "name": f"P{index}",
                "weight": rng.randint(55, 95),
                "side": sides[index % len(sides)],
                "gender": ("male", "female")[index % 2],
            }
            | by_name.get(f"P{index}", {})
        )
        for index in range(size)
    ]


def dump(saved):
    return storage.to_dict(saved)


def legal_seatings(lineup):
    """Every seating that the checker accepts, for a boat of very few places."""
    found = dump(lineup)
    names = [person["name"] for person in found["people"]]

    def grow(places, seating):
        if not places:
            yield seating
            return
        yield from grow(places[1:], seating)
        for name in names:
            more = seating | {places[0]: name}
            if name not in seating.values() and not any(
                fault.startswith(f"{name} ") for fault in checker.faults(found, {places[0]: name})
            ):
                yield from grow(places[1:], more)

    return [
        seating
        for seating in grow([*found["seats"], *checker.ENDS], {})
        if not checker.faults(found, seating)
    ]


def fullness(seating):
    return len(seating), "steer" in seating, "drummer" in seating
