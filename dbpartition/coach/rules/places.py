"""Where each person can sit, and what else a seat needs to know of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    ENDS,
    format_numbers,
    row_of,
    side_of,
)
from dbpartition.coach.rules.presence import check_coming
from dbpartition.coach.rules.rule import (
    Change,
    Column,
    Control,
    Demand,
    Fields,
    Firmness,
    Option,
    Out,
    Panel,
    PersonRule,
)
from dbpartition.coach.rules.values import BodyWeight, Choice, Numbers, Place
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person

NO_WEIGHT = Out("has no weight", "no weight")
SIDE_SPELLINGS = {"l": "left", "r": "right", "e": "either", "both": "either"}
UNBOUND: Fields = {"locked_seat": None, "must_race": False, "stroke_pair": False}
"""No lock, and no duty to race."""


class Lock(PersonRule):
    field = "locked_seat"
    of_one_crew = True
    value = Place()
    option = Option("lock", "NAME=SEAT", "Lock someone to a seat, as in Ada=1L.", Panel.HARD)
    column = Column.STRICT
    firmness = Firmness.DUTY

    def changes(self, given: dict[str, str], lineup: Lineup) -> Iterator[Change]:
        for change in super().changes(given, lineup):
            yield Change(change.name, change.fields, implies={"must_rest": False})

    def reconcile(self, changes: Sequence[Change], lineup: Lineup, boats: int) -> Iterator[Change]:
        """Nobody has two locks. With one boat, a new lock takes the place from whoever had it."""
        locks: dict[str, str] = {}
        for change in changes:
            if change.name and (place := change.fields.get(self.field)):
                check_coming(lineup.find(change.name))
                if locks.setdefault(change.name, place) != place:
                    raise InputError(f"{change.name} is locked to {locks[change.name]} and to {place}.")
        if boats == 1 and not lineup.elsewhere:
            for person in lineup.people:
                if person.locked_seat in locks.values():
                    yield Change(person.name, implies=self.fields(None))

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        return None if person.locked_seat in (None, place) else f"is locked to {person.locked_seat}"

    def compels(self, lineup: Lineup, person: Person) -> bool:
        """A lock means racing, except for someone in a plan who has a most number of races."""
        return person.locked_seat is not None and not (lineup.heat and person.max_races is not None)

    def remark(self, person: Person) -> str | None:
        return f"locked at {person.locked_seat}" if person.locked_seat else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if not person.locked_seat:
            return None
        return Demand(
            f"is locked to {person.locked_seat}", f"unlock {person.name}", self.fields(None), person.name
        )


class Unlock(PersonRule):
    option = Option("unlock", "NAME", "Lift someone's lock, and their duty to race.", Panel.HARD)

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        for name in given:
            yield Change(name, implies=UNBOUND)


class Weight(PersonRule):
    field = "weight"
    value = BodyWeight()
    option = Option("weight", "NAME=WEIGHT", "Give or correct a weight.", Panel.HARD)
    control = Control("Weight", wide=True)

    def exclusion(self, lineup: Lineup, person: Person) -> Out | None:
        return NO_WEIGHT if person.weight is None else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if person.weight is not None:
            return None
        # Any weight will do to show whether the rules could hold.
        return Demand(NO_WEIGHT.words, f"give the weight of {person.name}", self.fields(1.0), person.name)


class Side(PersonRule):
    field = "side"
    value = Choice({"left": "Left", "right": "Right", "either": "Either", "none": "None"}, SIDE_SPELLINGS)
    option = Option(
        "side",
        "NAME=SIDE",
        "Set someone's side, say for a sore shoulder: left, right, either or none.",
        Panel.HARD,
    )
    control = Control("Paddles on")

    def fields(self, value: str) -> Fields:
        return {"side": value, "side_given": True}

    def changes(self, given: dict[str, str], lineup: Lineup) -> Iterator[Change]:
        """Whoever is put on one side by name is not asked to cross."""
        for change in super().changes(given, lineup):
            is_one_side = change.fields["side"] in ("left", "right")
            yield Change(change.name, change.fields, implies={"keeps_side": is_one_side})

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        is_free = place in ENDS or self._takes_both(person, boat)
        return None if is_free or person.side == side_of(place) else self._words(person)

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if self._takes_both(person, boat):
            return None
        fix = f"let {person.name} paddle on either side"
        return Demand(self._words(person), fix, self.fields("either"), person.name)

    def _words(self, person: Person) -> str:
        return f"paddles only {person.side}" if person.can_paddle else "does not paddle"

    def _takes_both(self, person: Person, boat: BoatRules) -> bool:
        return person.side == "either" or (boat.people_cross and person.may_cross)


class KeepSide(PersonRule):
    """The objection is that of ``Side``."""

    field = "keeps_side"
    option = Option(
        "keep_side",
        "NAME",
        "Someone who never crosses to their other side, or all.",
        Panel.HARD,
        for_all=True,
    )
    control = Control("Never crosses sides")

    def among_all(self, lineup: Lineup, person: Person) -> bool:
        return person.other_side is not None

    def current(self, subject: Person) -> bool:
        return bool(subject.keeps_side)

    def remark(self, person: Person) -> str | None:
        return "keeps their side" if person.keeps_side else None


class RowBoxes(Numbers):
    """Rows, which a form shows as a box for each."""


class AllowedRows(PersonRule):
    field = "allowed_rows"
    value = RowBoxes()
    option = Option("rows", "NAME=ROWS", 'Allow only some rows, as in Finn=3-8 or "Finn=not 1".', Panel.HARD)
    column = Column.STRICT
    control = Control("May sit in rows")
    firmness = Firmness.LIMIT

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if place in ENDS or person.allowed_rows is None or row_of(place) in person.allowed_rows:
            return None
        return f"may not sit in row {row_of(place)}"

    def remark(self, person: Person) -> str | None:
        return None if person.allowed_rows is None else f"rows {format_numbers(person.allowed_rows)}"

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if person.allowed_rows is None:
            return None
        within = [row for row in person.allowed_rows if row <= boat.rows]
        rows = format_numbers(within) if within else "beyond the boat"
        return Demand(
            f"may sit only in rows {rows}", f"allow {person.name} more rows", self.fields(None), person.name
        )


class StatedGender(PersonRule):
    field = "gender"
    value = Choice({"female": "Woman", "male": "Man", "other": "Other", None: "Not given"})
    control = Control("Gender, for mixed and women's crews")


RULES = (Lock(), Unlock(), Weight(), Side(), KeepSide(), AllowedRows(), StatedGender())
