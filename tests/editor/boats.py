"""Invented crews."""

from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, charted_lineup
from dbpartition.coach.model.people import Person, Roster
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
