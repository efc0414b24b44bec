"""A club, stored once: its members by their ids, what is known of them, and their trials."""

from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import Any, Self

from pydantic import Field, model_validator

from dbpartition.coach.model.ids import Id, Record, id_from
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import MAX_NAME, MAX_PEOPLE, Label, Person
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.trials import Trial, figures
from dbpartition.coach.model.units import Unit, convert
from dbpartition.core.errors import InputError

# Each field of a person is of one of these kinds. An event may hold a value of its own for any but the name.
PRESENCE = frozenset({"attendance", "heats"})
"""Only an event knows these."""
DUTIES = frozenset({"locked_seat", "stroke_pair", "must_race", "must_rest", "min_races", "max_races"})
"""These are set for one event, though the club's spreadsheet may give them for all."""
ENROLMENT = frozenset({"squads", "age_classes"})
"""These are read from the spreadsheet when a regatta's races name them."""
FACTS = frozenset(Person.model_fields) - PRESENCE - DUTIES - ENROLMENT - {"name", "seat", "crossed_last"}

PAIRS = ("together", "apart")
"""The fields that name other people. A club and its events hold their ids there."""


def repeated_name(names: Iterable[str]) -> str | None:
    seen = set()
    for name in names:
        if (key := name_key(name)) in seen:
            return name
        seen.add(key)
    return None


def told_apart(names: Mapping[Id, str], taken: Iterable[str] = ()) -> dict[Id, str]:
    """Each name that is ``taken``, or is one of those before it, gets a number."""
    seen = set(map(name_key, taken))
    found = {}
    for member, name in names.items():
        numbered = (f"{name[: MAX_NAME - 8]} ({number})" for number in count(2))
        found[member] = next(one for one in chain([name], numbered) if name_key(one) not in seen)
        seen.add(name_key(found[member]))
    return found


class Roll(Record):
    """The members at one moment. A heat that has been raced keeps the roll that it was raced with."""

    unit: Unit = "kg"
    members: dict[Id, Person] = Field(default={}, description="in the order in which they joined")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if name := repeated_name(person.name for person in self.members.values()):
            raise ValueError(f"two members are called {name}")
        return self

    @property
    def ids(self) -> dict[str, Id]:
        """Each member's id, by their name."""
        return {person.name: member for member, person in self.members.items()}

    def in_unit(self, unit: Unit) -> Self:
        members = {member: weighed_in(person, self.unit, unit) for member, person in self.members.items()}
        return self if unit == self.unit else self.replace(unit=unit, members=members)


class Club(Record):
    id: Id
    roll: Roll = Roll()
    gone: dict[Id, Label] = Field(default={}, description="the names of those who were removed")
    trials: tuple[Trial, ...] = Field(default=(), description="the oldest first")
    chosen_trial: Id = Field(default="", description="the one in use, unless that is the newest")
    also: dict[Id, Id] = Field(
        default={},
        description="for an id that another device gave to this club, a member or an event, the one here",
    )

    @property
    def members(self) -> dict[Id, Person]:
        return self.roll.members

    @property
    def unit(self) -> Unit:
        return self.roll.unit

    @property
    def names(self) -> dict[Id, str]:
        """Of the members, and of those who were removed."""
        return self.gone | {member: person.name for member, person in self.members.items()}

    def with_members(self, changed: Mapping[Id, Person]) -> Self:
        """With new members, or new facts or names for those whom it has."""
        members = {**self.members, **changed}
        if members == self.members:
            return self
        if len(members) > MAX_PEOPLE:
            raise InputError(f"A club has at most {MAX_PEOPLE:,} people.")
        if name := repeated_name(person.name for person in members.values()):
            raise InputError(f"There is somebody called {name} already.")
        gone = {member: name for member, name in self.gone.items() if member not in members}
        return self.replace(roll=self.roll.replace(members=members), gone=gone)

    def without(self, leavers: Iterable[Id]) -> Self:
        """Their seats in the heats to come are then empty, and no rule names them."""
        gone = {member: self.members[member].name for member in leavers}
        members = {member: person for member, person in self.members.items() if member not in gone}
        return self.replace(roll=self.roll.replace(members=members), gone=self.gone | gone) if gone else self

    @property
    def in_order_of_use(self) -> list[Trial]:
        """The trials by their dates, but with the one in use last."""
        return sorted(self.trials, key=lambda trial: trial.id == self.chosen_trial)

    @property
    def in_use(self) -> Trial | None:
        return self.in_order_of_use[-1] if self.trials else None

    def trial(self, trial_id: Id) -> Trial:
        for trial in self.trials:
            if trial.id == trial_id:
                return trial
        raise InputError("That trial has been deleted.")

    def with_trials(self, trials: Iterable[Trial]) -> Self:
        """A trial replaces the one that has its id, or else is added."""
        by_id = {trial.id: trial for trial in (*self.trials, *trials)}
        kept = tuple(sorted(by_id.values(), key=lambda trial: trial.date))
        return self.replace(trials=kept).using(self.chosen_trial)

    def without_trial(self, trial_id: Id) -> Self:
        kept = tuple(trial for trial in self.trials if trial.id != trial_id)
        return self.replace(trials=kept).using(self.chosen_trial)

    def using(self, trial_id: Id) -> Self:
        """With that trial in use, or the newest if it has no such one. Each member's strength follows."""
        is_older = any(trial.id == trial_id for trial in self.trials[:-1])
        club = self.replace(chosen_trial=trial_id if is_older else "")
        found = {member: figure.strength for member, figure in figures(club.in_order_of_use).items()}
        changed = {
            member: person.replace(strength=found.get(member))
            for member, person in self.members.items()
            if person.strength != found.get(member)
        }
        return club.with_members(changed)

    def in_unit(self, unit: Unit) -> Self:
        return self.replace(roll=self.roll.in_unit(unit))


@remembered
def fingerprint(roll: Roll) -> str:
    """The same for equal rolls, on any device."""
    return id_from(roll.model_dump_json(exclude_defaults=True))


def fields_of(person: Person, keys: Iterable[str]) -> dict[str, Any]:
    return {key: getattr(person, key) for key in keys}


def weighed_in(person: Person, old: Unit, new: Unit) -> Person:
    if old == new or person.weight is None:
        return person
    return person.replace(weight=round(convert(person.weight, old, new), 2))
