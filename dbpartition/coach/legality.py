"""The hard rules that a lineup or a plan breaks."""

from dataclasses import dataclass, replace

from dbpartition.coach.model.boat import GENDERS, may_count_as, objection
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan


@dataclass(frozen=True)
class Broken:
    """A sentence without weights, and the place that it is about, if there is one."""

    text: str
    place: str | None = None
    heat: int | None = None
    boat: int | None = None


def broken_rules(saved: Lineup | Plan) -> list[Broken]:
    if isinstance(saved, Lineup):
        return _in_lineup(saved)
    found = [
        replace(broken, heat=heat, boat=boat)
        for heat, boat, lineup in saved.lineups()
        for broken in _in_lineup(lineup)
    ]
    races, lineups = saved.races, [lineup for _, _, lineup in saved.lineups()]
    for person in saved.people:
        count = races[person.name]
        if count < least_races(person, lineups):
            found.append(
                Broken(f"{person.name} races in {count}, and must race in {person.min_races} heats.")
            )
        if person.max_races is not None and count > person.max_races:
            found.append(Broken(f"{person.name} races in {count} heats, and may race in {person.max_races}."))
    return found


def least_races(person: Person, lineups: list[Lineup]) -> int:
    """Someone's minimum over a day, which lapses if they are away or go missing."""
    if not person.min_races or not person.available:
        return 0
    return 0 if any(person.name in lineup.missing for lineup in lineups) else person.min_races


def _in_lineup(lineup: Lineup) -> list[Broken]:
    people, rules, seating = lineup.by_name, lineup.rules, lineup.seating
    found = [
        Broken(f"{name} {reason}.", place)
        for place, name in seating.items()
        if (reason := lineup.why_out(people[name]) or objection(people[name], place, rules))
    ]
    for name in lineup.bench:
        if lineup.must_seat(person := people[name]):
            rule = f"is locked to {person.locked_seat}" if person.locked_seat else "must race"
            found.append(Broken(f"{name} {rule}, and is on the bench.", person.locked_seat))
    paddlers = [people[name] for name in lineup.paddlers]
    if rules.paddlers and len(paddlers) > rules.paddlers:
        found.append(Broken(f"There are {len(paddlers)} paddlers, and the limit is {rules.paddlers}."))
    if rules.crew == "mixed":
        least, most = rules.gender_limits
        for gender, word in GENDERS.items():
            sure = sum(person.gender == gender for person in paddlers)
            possible = sum(may_count_as(person, gender) for person in paddlers)
            if sure < least or possible > most:
                count = str(sure) if sure == possible else f"{sure} to {possible}"
                found.append(Broken(f"A mixed crew has {least} to {most} {word}, and this one has {count}."))
    return found
