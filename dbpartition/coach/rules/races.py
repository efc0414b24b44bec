"""Who must race, who must not, and how often."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    MAX_HEAT_NUMBER,
    format_numbers,
)
from dbpartition.coach.rules.places import UNBOUND
from dbpartition.coach.rules.presence import check_coming
from dbpartition.coach.rules.rule import (
    BoatRule,
    Broken,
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
from dbpartition.coach.rules.values import Choice, Count, Numbers

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person
    from dbpartition.coach.model.plan import Plan

RESTS = Out("must rest", "must rest")


def least_races(person: Person, lineups: Sequence[Lineup]) -> int:
    """Someone's minimum over a day, which lapses if they are away or go missing."""
    if not person.min_races or not person.available:
        return 0
    return 0 if any(person.name in lineup.missing for lineup in lineups) else person.min_races


class RaceOrRest(PersonRule):
    """The next two rules as one choice in a form."""

    field = "duty"
    value = Choice({None: "As needed", "race": "Must race", "rest": "Must rest"})
    control = Control("Races")

    def fields(self, value: str | None) -> Fields:
        return {"must_race": value == "race", "must_rest": value == "rest"}

    def current(self, subject: Person) -> str | None:
        if subject.must_rest:
            return "rest"
        return "race" if subject.must_race else None


class MustRace(PersonRule):
    field = "must_race"
    of_one_crew = True
    option = Option("race", "NAME", "Someone who must race.", Panel.HARD)
    column = Column.STRICT
    firmness = Firmness.DUTY

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        for name in given:
            check_coming(lineup.find(name))
            yield Change(name, self.fields(True), implies={"must_rest": False})

    def compels(self, lineup: Lineup, person: Person) -> bool:
        return person.must_race

    def remark(self, person: Person) -> str | None:
        return "must race" if person.must_race else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if not person.must_race:
            return None
        return Demand("must race", f"let {person.name} rest", self.fields(False), person.name)


class MustRest(PersonRule):
    field = "must_rest"
    option = Option("rest", "NAME", "Someone who must not race, even as a reserve.", Panel.HARD)
    column = Column.STRICT
    firmness = Firmness.LIMIT

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        for name in given:
            yield Change(name, self.fields(True), implies=UNBOUND | {"min_races": None})

    def exclusion(self, lineup: Lineup, person: Person) -> Out | None:
        return RESTS if person.must_rest else None

    def remark(self, person: Person) -> str | None:
        return RESTS.label if person.must_rest else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if not person.must_rest:
            return None
        return Demand(RESTS.words, f"let {person.name} race", self.fields(False), person.name)


class Bench(BoatRule):
    field = "bench"
    option = Option("bench", "NAME", "Set someone aside as a reserve, whom repair may use.", Panel.HARD)

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        names = [lineup.find(name).name for name in given]
        yield Change(None, self.fields(tuple(dict.fromkeys((*lineup.rules.bench, *names)))))
        for name in names:
            yield Change(name, implies=UNBOUND)


class AvailableHeats(PersonRule):
    field = "heats"
    value = Numbers("heats", MAX_HEAT_NUMBER, may_be_none=True)
    option = Option("available", "NAME=HEATS", "The heats that someone can race, as in Ada=1-2.", Panel.HEATS)
    column = Column.STRICT
    control = Control("Only in heats", "As in 1-2", folded=True)
    firmness = Firmness.LIMIT

    def absence(self, lineup: Lineup, person: Person) -> Out | None:
        if lineup.heat and person.heats is not None and lineup.heat not in person.heats:
            label = f"not available for heat {lineup.heat}"
            return Out(f"is {label}", label)
        return None

    def remark(self, person: Person) -> str | None:
        return None if person.heats is None else f"heats {format_numbers(person.heats)}"

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if person.heats is None:
            return None
        words = f"is available for heats {format_numbers(person.heats)}"
        return Demand(words, f"ask {person.name} to come for more heats", self.fields(None), person.name)


class MinRaces(PersonRule):
    field = "min_races"
    value = Count("the least races", least=0)
    option = Option(
        "min_races", "NAME=N", "The least races for someone, or for all=N.", Panel.HEATS, for_all=True
    )
    column = Column.STRICT
    control = Control("Least races", folded=True)
    firmness = Firmness.DUTY

    def among_all(self, lineup: Lineup, person: Person) -> bool:
        idle = person.must_rest or person.max_races == 0 or person.weight is None or person.heats == ()
        return person.can_paddle and person.available and not idle

    def broken_in_day(self, plan: Plan) -> Iterator[Broken]:
        races = plan.races
        lineups = [lineup for _, _, lineup in plan.lineups()]
        for person in plan.people:
            count = races[person.name]
            if count < least_races(person, lineups):
                yield Broken(f"{person.name} races in {count}, and must race in {person.min_races} heats.")

    def remark(self, person: Person) -> str | None:
        return f"at least {person.min_races} races" if person.min_races else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if not person.min_races:
            return None
        words = f"must race in at least {person.min_races} heats"
        return Demand(
            words, f"lower the least number of races for {person.name}", self.fields(None), person.name
        )


class MaxRaces(PersonRule):
    field = "max_races"
    value = Count("the most races", least=0)
    option = Option(
        "max_races", "NAME=N", "The most races for someone, or for all=N.", Panel.HEATS, for_all=True
    )
    column = Column.STRICT
    control = Control("Most races", folded=True)
    firmness = Firmness.LIMIT

    def among_all(self, lineup: Lineup, person: Person) -> bool:
        """A regatta's limit is also for those who only drum or steer."""
        return (person.can_paddle or lineup.team is not None) and person.max_races != 0

    def exclusion(self, lineup: Lineup, person: Person) -> Out | None:
        return RESTS if person.max_races == 0 else None

    def broken_in_day(self, plan: Plan) -> Iterator[Broken]:
        races = plan.races
        for person in plan.people:
            count = races[person.name]
            if person.max_races is not None and count > person.max_races:
                yield Broken(f"{person.name} races in {count} heats, and may race in {person.max_races}.")

    def remark(self, person: Person) -> str | None:
        return None if person.max_races is None else f"at most {person.max_races} races"

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if person.max_races is None:
            return None
        words = f"may race in at most {person.max_races} heats"
        return Demand(words, f"allow {person.name} more races", self.fields(None), person.name)


RULES = (RaceOrRest(), MustRace(), MustRest(), Bench(), AvailableHeats(), MinRaces(), MaxRaces())
