"""A regatta as a plan with nobody seated: the rules and the crew of each race."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, empty_lineup, instructed
from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.clock import MINUTES_A_DAY
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import MAX_NAME, Person, Roster
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import located
from dbpartition.coach.model.race import (
    REST_MINUTES,
    Entry,
    Listing,
    Race,
    by_start,
    too_close,
)
from dbpartition.coach.model.seats import DRUMMER, ENDS, MAX_HEAT_NUMBER, STANDARD_ROWS, STEER, row_of
from dbpartition.coach.rules import may_paddle, must_seat, places_for
from dbpartition.coach.rules.boat import boat_name
from dbpartition.coach.rules.entry import race_line
from dbpartition.coach.rules.places import UNBOUND
from dbpartition.core.errors import InputError


def empty_regatta(
    roster: Roster,
    entries: Sequence[Entry],
    instructions: Instructions | None = None,
    rest_minutes: int = REST_MINUTES,
) -> Plan:
    """A heat for each race, in the order of their starts. ``roster`` knows each person's squads and age classes."""
    check_count(len(entries))
    check_rest(rest_minutes)
    instructions = instructions or Instructions()
    club = _club(roster, instructions)
    races: list[Lineup] = []
    for place in by_start([entry.time for entry in entries]):
        entry = entries[place].under(instructions.crew, club.rules.rows if instructions.boat else None)
        race = Race(
            **entry.model_dump(include={"name", "time", "goal", *Listing.model_fields}), rest=rest_minutes
        )
        try:
            lineup = entered_in(club, entry, instructions)
        except InputError as problem:
            raise located(f"In {race.title}", problem) from None
        team = entry.team or team_for(race, lineup.rules, races)
        is_named = any(other.team == team for other in entries)
        races.append(lineup.replace(race=race.replace(team=team, team_is_named=is_named)))
    plan = Plan.of([[lineup] for lineup in _bound_to_one_crew(races)])
    return _within_reach(plan, instructions.min_races.get("all"))


def schedule_line(entry: Entry) -> str:
    """A race as it was read, as in ``"09:10 Final: women, small boat; lane 3"``."""
    boat = BoatRules.model_construct(
        rows=entry.rows or STANDARD_ROWS, crew=entry.crew or "open", age=entry.age, squad=entry.squad
    )
    team = f" ({entry.team})" if entry.team else ""
    return f"{entry.time or ''} {entry.name}{team}: {race_line(boat, entry)}".strip()


def _club(roster: Roster, instructions: Instructions) -> Lineup:
    """The people under the rules of the whole day. A limit for all raises nobody's own."""
    sized = Instructions(boat=instructions.boat or "standard", weight=instructions.weight)
    blank = empty_lineup(roster, sized).replace(race=Race(name="Regatta", team="Club"))
    # Each crew has a boat of its own, so one person's lock does not lift another's.
    club = instructed(blank, instructions, boats=MAX_HEAT_NUMBER)
    named = {club.find(name).name for name in instructions.max_races if name != "all"}
    limits = {p.name: p.max_races for p in roster.people if p.max_races and p.name not in named}
    own = {
        name: {"max_races": min(limit, club.find(name).max_races or limit)} for name, limit in limits.items()
    }
    club = edits.update_rules(club, share_paddlers=bool(instructions.share_paddlers))
    return edits.update_people(club, own)


def entered_in(club: Lineup, entry: Entry, instructions: Instructions) -> Lineup:
    rows = entry.rows or club.rules.rows
    crew = entry.crew or "open"
    rules: dict[str, Any] = {
        "rows": rows,
        "crew": crew,
        "squad": entry.squad,
        "age": entry.age and str(parse_age_class(entry.age)),
        "empty": tuple(place for place in club.rules.empty if place in ENDS or row_of(place) <= rows),
    }
    if crew != "mixed" or rows != club.rules.rows:  # A range with no size is for the day's usual boat.
        rules |= {"mixed": None, "women": None, "men": None}
    return with_ends(unbound_where_barred(edits.update_rules(club, **rules)), entry)


def unbound_where_barred(lineup: Lineup) -> Lineup:
    """Return the race without the locks and duties of those who may not enter it."""
    barred = [
        p for p in lineup.people if not (places_for(lineup, p) if _is_at_an_end(p) else may_paddle(lineup, p))
    ]
    return edits.update_people(lineup, {person.name: UNBOUND for person in barred})


def _bound_to_one_crew(races: Sequence[Lineup]) -> list[Lineup]:
    """Keep a paddler's lock or duty to race for one crew of each class: the first to race that has room for it."""
    crews: dict[object, dict[str | None, list[Person]]] = defaultdict(lambda: defaultdict(list))
    for lineup in (lineup for lineup in races if lineup.division):
        teams = crews[lineup.division]
        taken = {person.name for bound in teams.values() for person in bound}
        own = teams[lineup.team]
        for person in _bound_paddlers(lineup):
            is_seat_taken = person.locked_seat and any(one.locked_seat == person.locked_seat for one in own)
            if person.name not in taken and not is_seat_taken and len(own) < lineup.rules.capacity:
                own.append(person)

    def freed(lineup: Lineup) -> Lineup:
        others = (bound for team, bound in crews[lineup.division].items() if team != lineup.team)
        theirs = {person.name for bound in others for person in bound}
        names = [person.name for person in _bound_paddlers(lineup) if person.name in theirs]
        return edits.update_people(lineup, dict.fromkeys(names, UNBOUND))

    return [freed(lineup) if lineup.division else lineup for lineup in races]


def _bound_paddlers(lineup: Lineup) -> list[Person]:
    return [person for person in lineup.people if must_seat(lineup, person) and not _is_at_an_end(person)]


def with_ends(lineup: Lineup, entry: Entry) -> Lineup:
    return with_named_end(with_named_end(lineup, STEER, entry.steer), DRUMMER, entry.drummer)


def with_named_end(lineup: Lineup, end: str, name: str | None) -> Lineup:
    return instructed(lineup, Instructions(lock={name: end}, race=[name])) if name else lineup


def _is_at_an_end(person: Person) -> bool:
    return person.locked_seat in ENDS or not person.can_paddle


def team_for(race: Race, rules: BoatRules, earlier: Sequence[Lineup]) -> str:
    """Races for the same boat, classes and squad are one crew's, unless they are too close for that."""
    others: dict[str, list[Race]] = {}
    for lineup in earlier:
        if lineup.race and lineup.team and _team_name(lineup.rules) == _team_name(rules):
            others.setdefault(lineup.team, []).append(lineup.race)
    free = [team for team, races in others.items() if not any(too_close(race, one) for one in races)]
    words = set(name_key(race.name).split())
    if free:
        return max(free, key=lambda team: len(words.intersection(name_key(others[team][0].name).split())))
    taken = {lineup.team for lineup in earlier}
    names = (_team_name(rules) + (f" {number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name not in taken)


def _team_name(rules: BoatRules) -> str:
    crew = rules.crew.capitalize()
    if rules.squad:
        squad = rules.squad[: MAX_NAME // 2]
        crew = f"{squad} squad" if rules.crew in name_key(squad).split() else f"{squad} squad, {rules.crew}"
    size = "" if rules.rows == STANDARD_ROWS else f"({boat_name(rules.rows)})"
    return " ".join(filter(None, [crew, rules.age, size]))


def _within_reach(plan: Plan, least_for_all: int | None) -> Plan:
    """A least number of races for all asks nobody for more than they may enter."""
    lineups = [lineup for _, _, lineup in plan.lineups()]
    fewer = {}
    for person in plan.people:
        if least_for_all and person.min_races == least_for_all:
            open_to = [lineup for lineup in lineups if may_paddle(lineup, lineup.by_name[person.name])]
            fewer[person.name] = {"min_races": min(least_for_all, _races_in_any_crew(open_to))}
    return edits.update_people(plan, fewer) if fewer else plan


def _races_in_any_crew(races: Sequence[Lineup]) -> int:
    """Return how many of ``races`` a paddler can have, whichever crew of each class takes them."""
    by_class: dict[object, Counter[str | None]] = defaultdict(Counter)
    for lineup in races:
        by_class[lineup.division][lineup.team if lineup.division else None] += 1
    return sum(min(teams.values()) for teams in by_class.values())


def check_count(races: int) -> None:
    if not 1 <= races <= MAX_HEAT_NUMBER:
        raise InputError(f"A regatta has 1 to {MAX_HEAT_NUMBER} races, not {races}.")


def check_rest(minutes: int) -> None:
    if not 0 <= minutes <= MINUTES_A_DAY:
        raise InputError(f"The rest is {minutes} minutes: give 0 to {MINUTES_A_DAY}.")
