"""An event and its club as a ``Plan``, in which people go by their names and carry their facts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dbpartition.coach.edits import changed_person
from dbpartition.coach.instructions import fits_small_boats
from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.club import PAIRS, Club, Roll, fingerprint, told_apart
from dbpartition.coach.model.event import Boat, Event, EventHeat
from dbpartition.coach.model.ids import Id, is_id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.race import Scratch
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.seats import DRUMMER, SMALL_ROWS, STANDARD_ROWS, STEER


class Translation:
    """Turns ids into names, or names into ids. Whoever ``words`` lacks is left out."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self.words = words

    def each(self, people: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.words[one] for one in people if one in self.words)

    def placed(self, seating: Mapping[str, str]) -> dict[str, str]:
        return {place: self.words[one] for place, one in seating.items() if one in self.words}

    def keyed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {self.words[one]: value for one, value in values.items() if one in self.words}

    def paired(self, partners: Iterable[str]) -> tuple[str, ...]:
        """A partner who was typed, and fits nobody, stays as typed."""
        return tuple(self.words.get(one, one) for one in partners if one in self.words or not is_id(one))

    def scratched(self, races: Iterable[Scratch]) -> tuple[Scratch, ...]:
        return tuple(one.replace(people=self.each(one.people), seats=self.placed(one.seats)) for one in races)

    def advised(self, advice: Advice) -> Advice:
        keys = ("names", "seated", "unseated", "strokes")
        return advice.model_copy(update={key: self.each(getattr(advice, key)) for key in keys})


class People:
    """The people of one roll, as a lineup holds them: by the club's present names, and in its unit."""

    def __init__(self, club: Club, roll: Roll) -> None:
        self.roll = roll
        self.members = roll.in_unit(club.unit).members
        today = club.names
        names = {member: today.get(member, person.name) for member, person in self.members.items()}
        # The planner goes by names, and a member may have been given that of someone who raced and has left.
        if left := {member: name for member, name in names.items() if member not in club.members}:
            names |= told_apart(left, taken=(names[member] for member in names if member not in left))
        self.names = Translation(names)
        self._made: dict[object, Person] = {}

    def person(self, member: Id, is_coming: bool, own: Mapping[str, Any] | None = None) -> Person:
        """Someone who is the same in several heats is made once."""
        key = (member, is_coming, own and repr(own))
        if key not in self._made:
            person = changed_person(self.members[member], **own) if own else self.members[member]
            changes: dict[str, Any] = {} if is_coming else {"attendance": "no"}
            if person.name != self.names.words[member]:
                changes["name"] = self.names.words[member]
            if person.together or person.apart:
                changes |= {pair: self.names.paired(getattr(person, pair)) for pair in PAIRS}
            self._made[key] = person.replace(**changes) if changes else person
        return self._made[key]


def people_of(club: Club, roll: Roll) -> People:
    """They are made once for each version of a club, however many events and changes there are."""
    made = _people_by_roll(club)
    if id(roll) not in made:
        made[id(roll)] = People(club, roll)
    return made[id(roll)]


@remembered
def _people_by_roll(club: Club) -> dict[int, People]:
    return {}


def plan_of(club: Club, event: Event, ready: Mapping[int, Sequence[Lineup]] | None = None) -> Plan:
    """``ready`` has the lineups of any heats, by number, that have not changed since they were last viewed."""
    grid = []
    for number, heat in enumerate(event.heats, 1):
        if ready and number in ready:
            grid.append(ready[number])
            continue
        roll = heat.raced_with or club.roll
        grid.append(_lineups(heat.in_unit(club.unit), people_of(club, roll)))
    if event.lone:
        return as_plan(_fitted(grid[0][0]) if event.fitted else grid[0][0])
    scratched = Translation(club.names).scratched(event.scratched)
    # A practice is not raced, so its sheets stay as they were.
    return Plan.of(grid, event.raced, event.shortfalls, scratched, event.over and event.kind != "practice")


def _lineups(heat: EventHeat, people: People) -> list[Lineup]:
    names = people.names
    coming = set(heat.coming)
    shared: dict[str, Any] = {
        "unit": heat.unit,
        "race": heat.race,
        "people": tuple(people.person(one, one in coming, heat.own.get(one)) for one in people.members),
        "missing": names.each(heat.missing),
        "heat": heat.excerpt.heat,
        "elsewhere": names.each(heat.excerpt.elsewhere),
        "busy": names.keyed(heat.excerpt.busy),
        "pledged": names.keyed(heat.excerpt.pledged),
    }
    is_checked = bool(heat.checked_with) and heat.checked_with == fingerprint(people.roll)
    return [Lineup(**shared, **_boat(boat, names, is_checked)) for boat in heat.boats]


def _boat(boat: Boat, names: Translation, is_checked: bool) -> dict[str, Any]:
    seating = names.placed(boat.seats)
    return {
        "rules": boat.rules.replace(bench=names.each(boat.rules.bench)),
        "seats": {seat: seating.get(seat) for seat in boat.rules.seats},
        "drummer": seating.get(DRUMMER),
        "steer": seating.get(STEER),
        "previous": None if boat.told is None else names.placed(boat.told),
        "stand_ins": names.placed(boat.stand_ins),
        "proven": boat.proven and is_checked,
        "advice": tuple(map(names.advised, boat.advice)) if is_checked else (),
        "result": boat.result,
    }


def _fitted(lineup: Lineup) -> Lineup:
    """An empty boat of the size that its people fill.

    The coach is about to give the missing weights, and to say who drums or steers, where nobody does yet.
    """

    def sized(rows: int) -> Lineup:
        return lineup.reseated({}, rules=lineup.rules.replace(rows=rows))

    standard = sized(STANDARD_ROWS)
    able = {end: True for end in ("can_drum", "can_steer") if not any(getattr(p, end) for p in lineup.people)}
    people = tuple(as_if_weighed(person).replace(**able) for person in lineup.people)
    weighed = standard.model_copy(update={"people": people})
    return sized(SMALL_ROWS) if fits_small_boats(weighed, 1) else standard


def as_if_weighed(person: Person) -> Person:
    """For what refuses people without weights."""
    return person if person.weight else person.replace(weight=1.0)
