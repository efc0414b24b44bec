"""The likeliest reserves of a club that has too many to try in every seat."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain, zip_longest

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.rules import places_for

MOST_RESERVES = 60
"""With more than these, a solver spends the work for a repair before it has tried a seating."""
SHORTLIST = 40


def shortlist(lineup: Lineup, reserves: Collection[str]) -> set[str]:
    """Return some ``reserves`` of each kind: those nearest in weight to someone who is missing, then the strongest."""
    people = lineup.by_name
    weights = [people[name].weight or 0 for name in lineup.missing]

    def unlikeness(person: Person) -> tuple[float, float]:
        gap = min((abs((person.weight or 0) - weight) for weight in weights), default=0)
        return gap, float("inf") if person.strength is None else -person.strength

    kinds = defaultdict(list)
    for person in sorted((p for p in lineup.people if p.name in reserves), key=unlikeness):
        if places := places_for(lineup, person):
            kinds[places, person.gender, person.stroke].append(person.name)
    by_turns = [name for name in chain(*zip_longest(*kinds.values())) if name]
    return set(by_turns[:SHORTLIST])
