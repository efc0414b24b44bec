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


def crew(text, gender=None, **by_name):
    """People called P0, P1, ... from their weights and sides, as in ``"70L 82R 65E 90N"``."""
    sides = {"L": "left", "R": "right", "E": "either", "N": "none"}
    plain = [
        {"name": f"P{index}", "weight": float(word[:-1]), "side": sides[word[-1]], "gender": gender}
        for index, word in enumerate(text.split())
    ]
    return [Person(**fields | by_name.get(fields["name"], {})) for fields in plain]


def dump(saved):
    return storage.to_dict(saved)


def first_row(lineup):
    rows = checker.rows_of(lineup.seating)
    return {name for name, row in rows.items() if row == min(rows.values())}


def legal_seatings(lineup):
    """Every seating that the checker accepts, for a boat of very few places."""
    found = dump(lineup)
    seatings = [{}]
    for place in (*found["seats"], *checker.ENDS):
        names = [person["name"] for person in found["people"] if not checker.objections(person, place, found)]
        seatings += [
            seating | {place: name} for seating in seatings for name in names if name not in seating.values()
        ]
    return [seating for seating in seatings if not checker.faults(found, seating)]
