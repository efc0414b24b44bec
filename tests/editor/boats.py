"""Invented crews."""

from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, blank_lineup, charted_lineup
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.seats import seat_names

MARKUP = """</script><img src=x onerror="ran=1">${ran=1}{{7*7}}` '&amp;"""


def eight():
    """Four rows, 4 kg heavy on the left and 110 kg at the bow (70 by sums), with Ivy in reserve."""
    weights = {"Ann": 92, "Bob": 85, "Cat": 78, "Dan": 81, "Eve": 70, MARKUP: 73, "Gus": 63, "Hal": 60}
    people = [
        Person(name=name, weight=weight, seat=seat, side="left" if name == "Ann" else "either")
        for (name, weight), seat in zip(weights.items(), seat_names(4), strict=True)
    ]
    roster = Roster(unit="kg", people=(*people, Person(name="Ivy", weight=75)))
    return charted_lineup(roster, Instructions(boat="4 rows"))


def mixed():
    genders = {p.name: {"gender": ("female", "male")[n % 2]} for n, p in enumerate(eight().people)}
    return edits.update_rules(edits.update_people(eight(), genders), crew="mixed", mixed=(3, 4))


def club(size):
    rows = (f"Paddler {n},{55 + n * 7.3 % 40:.1f},{('left', 'right', 'either')[n % 3]}" for n in range(size))
    return "\n".join(["name,weight (kg),side", *rows]).encode()


def two_boats(tolerance=200, reserves=2):
    """One heat of three rows. A0 steers A1 to A6, and B0 steers B1 to B6, who are in trim."""
    weights = (70, 90, 88, 60, 62, 97, 95)
    crews = [
        [Person(name=f"{crew}{n}", weight=weight, can_steer=not n) for n, weight in enumerate(weights)]
        for crew in "AB"
    ]
    spare = (Person(name=f"R{n}", weight=75) for n in range(reserves))
    blank = blank_lineup((*crews[0], *crews[1], *spare), "kg", rows=3)
    blank = edits.update_rules(blank, tolerance=tolerance, trim=-171, paddlers_drum=False)
    places = ["steer", *seat_names(3)]
    boats = [blank.reseated({at: one.name for at, one in zip(places, crew, strict=True)}) for crew in crews]
    return Plan.of([boats])
