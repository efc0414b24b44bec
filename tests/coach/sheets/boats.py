"""A small boat with awkward names, and weights that are easy to search for."""

from functools import cache

from dbpartition.coach import storage
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner import repair

PADDLERS = [
    "Zoë Müller",
    "陈伟",
    "Nguyễn Thị Hoa",
    "Lee, Ann",
    "=SUM(A1:A9)",
    "<b>Bo</b> & Co",
    "Cox",
    "Łukasz O'Neil",
    "陳美玲 Chan",
    "Maximiliana Wolkenstein-Featherstonehaugh of the Marshes",
]
OTHERS = {
    "Di Drum": {"can_drum": True, "side": "none"},
    "Sam Oar": {"can_steer": True, "side": "none"},
    "Rae Spare": {},
}
WEIGHTS = [71.37, 72.41, 68.53, 67.59, 80.61, 79.67, 73.71, 74.73, 66.79, 66.83, 61.89, 62.97, 77.43]


def lineup(order=PADDLERS):
    fields = {name: {} for name in PADDLERS} | OTHERS
    people = [
        Person(name=name, weight=weight, **fields[name]) for name, weight in zip(fields, WEIGHTS, strict=True)
    ]
    rules = BoatRules(rows=5, tolerance=5, drum=14, oar=7)
    seats = dict(zip(rules.seats, order, strict=True))
    return Lineup(unit="kg", seats=seats, drummer="Di Drum", steer="Sam Oar", rules=rules, people=people)


@cache
def repaired():
    return repair(lineup(), ["Zoë Müller"])


def plan(raced=0):
    return Plan.of([[lineup()], [lineup(order=PADDLERS[::-1])]], raced)


def in_latin(saved):
    """The same without the names that need the large font, which takes a second to load."""
    return storage.load(
        "latin.json", storage.to_json(saved).replace("陈伟", "Wei").replace("陳美玲 ", "").encode()
    )
