"""All the rules, and the questions that they answer together."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.rules import balance, boat, crew, entry, pairs, places, presence, races, roles, wishes
from dbpartition.coach.rules.presence import IN_OTHER_BOAT, MISSING
from dbpartition.coach.rules.rule import BoatRule, Demand, Firmness, Out, PersonRule, Rule

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person


def could_race(lineup: Lineup, person: Person) -> bool:
    """Whether ``person`` is there to be chosen, for this boat or for another in its heat."""
    free = why_out(lineup, person) in (None, IN_OTHER_BOAT) and person.name not in lineup.rules.bench
    return free and bool(places_for(lineup, person))


TOGETHER = pairs.Together(could_race)
APART = pairs.Apart()

RULES: tuple[Rule, ...] = (
    *boat.RULES,
    *crew.RULES,
    *balance.RULES,
    *presence.RULES,
    *roles.RULES,
    *wishes.RULES,
    *places.RULES,
    pairs.StrokePair(),
    TOGETHER,
    APART,
    *races.RULES,
    *entry.RULES,
)
"""In the order of options, form fields and remarks. Of several objections, the first is given."""

PERSON_RULES = tuple(rule for rule in RULES if isinstance(rule, PersonRule))
BOAT_RULES = tuple(rule for rule in RULES if isinstance(rule, BoatRule))
CREW_FIELDS = frozenset(rule.field for rule in RULES if rule.of_one_crew)
"""Those of a person or a boat that may differ between the crews of a regatta."""

# The planner asks these for every person in every model, so the rules with nothing to say are left out.
_ABSENCES = [rule for rule in RULES if type(rule).absence is not Rule.absence]
_OBJECTIONS = [rule for rule in RULES if type(rule).objection is not Rule.objection]
_DUTIES = [rule for rule in PERSON_RULES if type(rule).compels is not PersonRule.compels]
_EXCLUSIONS = sorted(
    (rule for rule in RULES if type(rule).exclusion is not Rule.exclusion), key=lambda rule: rule.firmness
)


def why_absent(lineup: Lineup, person: Person) -> Out | None:
    """Why ``person`` is not there to race in this boat. It lifts their locks."""
    if person.name in lineup.missing:
        return MISSING
    for rule in _ABSENCES:
        if reason := rule.absence(lineup, person):
            return reason
    return IN_OTHER_BOAT if person.name in lineup.elsewhere else None


def why_out(lineup: Lineup, person: Person) -> Out | None:
    """Why ``person`` cannot be in this boat at all; None if they can."""
    if absent := why_absent(lineup, person):
        return absent
    for rule in _EXCLUSIONS:
        if reason := rule.exclusion(lineup, person):
            return reason
    return None


def objection(person: Person, place: str, rules: BoatRules) -> str | None:
    """Why ``person`` cannot take ``place``, as words to follow their name; None if they can."""
    for rule in _OBJECTIONS:
        if words := rule.objection(person, place, rules):
            return words
    return None


def objection_in(lineup: Lineup, person: Person, place: str) -> str | None:
    """Return the :func:`objection` of the boat's rules, or else that of the day's other crews."""
    words = objection(person, place, lineup.rules)
    return words if words or place in ENDS else entry.other_crew(lineup, person)


def places_for(lineup: Lineup, person: Person) -> tuple[str, ...]:
    """Return the places to which there is no :func:`objection_in` this boat."""
    places = _places_for(lineup.rules, person)
    return tuple(end for end in ENDS if end in places) if entry.other_crew(lineup, person) else places


def may_paddle(lineup: Lineup, person: Person) -> bool:
    """Whether the rules leave someone any seat, and not only the drum or the oar."""
    return any(place not in ENDS for place in places_for(lineup, person))


@lru_cache(maxsize=4096)
def _places_for(rules: BoatRules, person: Person) -> tuple[str, ...]:
    return tuple(place for place in rules.places if not objection(person, place, rules))


def must_seat(lineup: Lineup, person: Person) -> Demand | None:
    """The rule by which ``person`` must be aboard, if there is one."""
    for rule in _DUTIES:
        if rule.compels(lineup, person) and not why_absent(lineup, person):
            return rule.demand(person, lineup.rules)
    return None


def reserves(lineup: Lineup) -> list[str]:
    """Those on the bench whom a repair may seat."""
    bench = set(lineup.bench)
    return [
        person.name
        for person in lineup.people
        if person.name in bench and not why_out(lineup, person) and places_for(lineup, person)
    ]


def spare_ends(lineup: Lineup) -> list[str]:
    """The reserves of a regatta's race who may not paddle in it, and could only drum or steer."""
    people = [lineup.by_name[name] for name in reserves(lineup)] if lineup.team else []
    return [person.name for person in people if not may_paddle(lineup, person)]


def paired(lineup: Lineup) -> set[str]:
    """Those whose seat some rule ties to another person's."""
    return {name for rule in RULES for pair in rule.pairs(lineup) for name in pair}


def remarks(person: Person) -> list[str]:
    """All that is known of someone beyond their weight, side, gender and seat."""
    return [remark for rule in PERSON_RULES if (remark := rule.remark(person))]


def demands(lineup: Lineup) -> list[Demand]:
    """Every hard rule in force, with those that a coach can most easily give up first."""
    found: dict[Firmness, list[Demand]] = {firmness: [] for firmness in Firmness}
    for boat_rule in BOAT_RULES:
        found[boat_rule.firmness] += boat_rule.demands(lineup.rules)
    for person in lineup.people:
        for rule in PERSON_RULES:
            if demand := rule.demand(person, lineup.rules):
                found[rule.firmness].append(demand)
    return [demand for group in found.values() for demand in group]
