"""A further race for a regatta that is under way: which crew it is for, its name, its people and its rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain, count

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.club import fields_of
from dbpartition.coach.model.hints import NameMembers
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.race import Entry, by_start
from dbpartition.coach.rules import CREW_FIELDS, may_paddle, objection_in, why_out
from dbpartition.coach.rules.entry import entry_line, in_squad
from dbpartition.coach.rules.places import UNBOUND
from dbpartition.coach.rules.rule import Fields
from dbpartition.core.errors import InputError

_ROUND = re.compile(
    r"\b(?:(?:(?:grand|major|minor|semi|quarter)[ -]?)?finals?|semis?|heats?|rounds?|races?|rep[eê]chages?)"
    r"(?: ?(?:\d+|[a-d]))?\b|\b\d+ ?k?m\b|#\d+",
    re.IGNORECASE,
)


def races_of_crew(plan: Plan, entry: Entry) -> list[Lineup]:
    """Return the races of the crew that ``entry`` is another round for, or none if it is for a new crew.

    That is the crew with a race of the same name but for the round, as "Mixed heat 2" is to "Mixed final", unless
    the entry gives another class, age, boat, squad or team. Failing that, it is the team that the entry names.
    """
    races = [lineup for _, _, lineup in plan.lineups() if _agrees(entry, lineup)]
    alike = _earlier_rounds(plan, entry)
    if entry.team:
        # An organiser may know all of a club's crews by one name, whatever their age.
        return alike or [one for one in races if not entry.crew or bool(entry.age) == bool(one.rules.age)]
    teams = crews_for(plan, entry)
    if len(teams) > 1:
        choices = listed([f'"team {team}"' for team in teams], last="or")
        raise InputError(f"it could be for several crews. Say which, by adding {choices}.")
    kinds = [(one.team, entry_line(one.rules)) for one in alike[-1:]]
    return [lineup for lineup in races if (lineup.team, entry_line(lineup.rules)) in kinds]


def crews_for(plan: Plan, entry: Entry) -> list[str]:
    """Return the teams that ``entry`` could be another round for."""
    return list(dict.fromkeys(one.team for one in _earlier_rounds(plan, entry) if one.team))


def _earlier_rounds(plan: Plan, entry: Entry) -> list[Lineup]:
    stem = name_key(_without_round(entry.name))
    races = (lineup for _, _, lineup in plan.lineups() if _agrees(entry, lineup))
    return [one for one in races if one.race and name_key(_without_round(one.race.name)) == stem]


def next_round(plan: Plan, heat: int) -> str:
    """Return a name for a later race of the crew in ``heat``, which no race of the plan has."""
    race = plan.heats[heat - 1].race
    stem = _without_round(race.name)[: MAX_NAME - 20] if race else ""
    taken = {name_key(name) for name, _ in plan.keys}
    has_qualified = race and re.search(r"\b(?:semi|final)", race.name, re.IGNORECASE)
    rounds = chain(
        ["final"], [] if has_qualified else ["semi-final"], (f"race {number}" for number in count(2))
    )
    names = (f"{stem} {one}" if stem else one.capitalize() for one in rounds)
    return next(name for name in names if name_key(name) not in taken)


def races_around(plan: Plan, time: str | None) -> list[int]:
    """Return the race before a start and the race after it, or the one of them that there is."""
    times = [heat.race.time if heat.race else None for heat in plan.heats]
    before = by_start([*times, time]).index(len(times))
    return [number for number in (before, before + 1) if 1 <= number <= len(times)]


def as_things_stand(plan: Plan, heat: int, time: str | None) -> Lineup:
    """Return an empty boat with the day's people and rules as they are at a start, if ``heat`` is next to race.

    Whoever misses a race to come on either side of it is missing. To sit one race out is not to rest in another.
    """
    numbers = [number for number in races_around(plan, time) if number >= heat]
    numbers = numbers or [min(heat, len(plan.heats))]
    latest = plan.lineup(numbers[-1])
    beside = plan.heats[max(0, numbers[-1] - 2) : numbers[-1] + 1]
    awake = {person.name for one in beside for person in one.boats[0].people if not person.must_rest}
    people = tuple(
        p.replace(must_rest=False) if p.must_rest and p.name in awake else p for p in latest.people
    )
    missing = tuple(dict.fromkeys(name for number in numbers for name in plan.lineup(number).missing))
    return latest.reopened().reseated(
        {}, people=people, missing=missing, previous=None, stand_ins={}, result=None, pledged={}
    )


def check_members(day: Lineup, entry: Entry) -> None:
    """Refuse a race for a squad or an age class that nobody is in: a plan knows only those that its races named."""
    if entry.squad and not any(in_squad(person, entry.squad) for person in day.people):
        raise Problem(
            f"nobody is known to be in the squad {entry.squad}.", NameMembers("squads", entry.squad)
        )
    age = entry.age and str(parse_age_class(entry.age))
    if age and not any(age in person.age_classes for person in day.people):
        fact = f"nobody is known to be {age}, since a plan keeps no birth dates."
        raise Problem(fact, NameMembers("age-classes", age))


def for_crew(day: Lineup, model: Lineup) -> Lineup:
    """Return ``day`` with all that holds for the crew of ``model`` alone: its boat, its class and its locks."""
    return _bound(day, model, {person.name: fields_of(person, UNBOUND) for person in model.people})


def for_new_crew(day: Lineup, plan: Plan, entry: Entry) -> Lineup:
    """Return ``day`` with only those locks that hold in every race that their person may enter.

    Its boat is the day's usual one, and its gender limits are those of a race of its kind.
    """
    lineups = [lineup for _, _, lineup in plan.lineups()]
    rows = entry.rows or Counter(lineup.rules.rows for lineup in lineups).most_common(1)[0][0]
    sized = [lineup for lineup in lineups if lineup.rules.rows == rows] or lineups
    model = next((lineup for lineup in reversed(sized) if lineup.rules.crew == entry.crew), sized[-1])
    locks = defaultdict(list)
    for lineup in lineups:
        for person in lineup.people:
            if not person.can_paddle or may_paddle(lineup, person) or person.locked_seat:
                locks[person.name].append(fields_of(person, UNBOUND))
    lasting = {name: found[0] for name, found in locks.items() if all(one == found[0] for one in found)}
    lineup = _bound(day, model, lasting)
    return lineup.replace(rules=lineup.rules.replace(empty=(), paddlers=None))


def without_barred(lineup: Lineup) -> Lineup:
    """Return a new race without whoever cannot have the place that they had in the race before."""
    people = lineup.by_name
    kept = {
        place: name
        for place, name in lineup.seating.items()
        if not (why_out(lineup, people[name]) or objection_in(lineup, people[name], place))
    }
    return lineup.reseated(kept, stand_ins={})


def _bound(day: Lineup, model: Lineup, locks: Mapping[str, Fields]) -> Lineup:
    people = tuple(p.replace(**UNBOUND if p.must_rest else locks.get(p.name, UNBOUND)) for p in day.people)
    rules = day.rules.replace(**{key: value for key, value in model.rules if key in CREW_FIELDS})
    return day.reseated({}, rules=rules, people=people)


def _without_round(name: str) -> str:
    return " ".join(_ROUND.sub(" ", name).split()).strip(" ,-:")


def _agrees(entry: Entry, lineup: Lineup) -> bool:
    """Whether a race is for all that ``entry`` says."""
    rules = lineup.rules
    return (
        entry.crew in (None, rules.crew)
        and entry.rows in (None, rules.rows)
        and (not entry.team or name_key(entry.team) == name_key(lineup.team or ""))
        and (not entry.age or str(parse_age_class(entry.age)) == rules.age)
        and (not entry.squad or name_key(entry.squad) == name_key(rules.squad or ""))
    )
