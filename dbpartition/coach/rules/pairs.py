"""Rules about two people: the stroke pair, and those who are kept together or apart."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.seats import ENDS, row_of
from dbpartition.coach.model.units import Unit
from dbpartition.coach.rules.presence import check_coming
from dbpartition.coach.rules.rule import (
    Broken,
    Change,
    Column,
    Control,
    Demand,
    Firmness,
    Option,
    Panel,
    PersonRule,
)
from dbpartition.coach.rules.values import Value
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person

Pair = tuple[str, str]


def rows_near(row: int) -> range:
    """A row and the ones on either side of it."""
    return range(row - 1, row + 2)


def people_named(lineup: Lineup, text: str) -> list[str]:
    """The full names in ``"Ada+Bram"``. A name may hold what else parts two, so the whole is tried first."""
    for parts in ([text], re.split(r"[+;]", text)):
        with suppress(InputError):
            return [lineup.find(part.strip()).name for part in parts]
    return [lineup.find(part.strip()).name for part in re.split(r"[+;,&/]|\band\b", text) if part.strip()]


class Names(Value):
    """Other people as they were typed, since a roster's cell is read before the names below it."""

    blank = ()

    def parse(self, text: str, unit: Unit, name: str = "") -> tuple[str, ...]:
        return () if text.strip().lower() in ("", "none", "nobody", "no") else (text.strip(),)

    def show(self, value: tuple[str, ...]) -> str:
        return " + ".join(value)


class StrokePair(PersonRule):
    field = "stroke_pair"
    of_one_crew = True
    option = Option(
        "stroke_pair", "NAME", "The two who must be in the first row, as in Ada+Bram.", Panel.HARD
    )
    column = Column.STRICT
    control = Control("In the stroke pair", folded=True)
    firmness = Firmness.DUTY

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        """A new pair takes the place of the old one."""
        yield from (
            Change(person.name, implies=self.fields(False)) for person in lineup.people if person.stroke_pair
        )
        for name in (name for text in given for name in people_named(lineup, text)):
            check_coming(lineup.find(name))
            yield Change(name, self.fields(True), implies={"must_rest": False})

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        return "is in the stroke pair" if person.stroke_pair and place in ENDS else None

    def compels(self, lineup: Lineup, person: Person) -> bool:
        """As with a lock, someone in a plan who has a most number of races only strokes when they race."""
        return person.stroke_pair and not (lineup.heat and person.max_races is not None)

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        people = lineup.by_name
        seats = {place: name for place, name in lineup.seating.items() if place not in ENDS}
        for seat, name in seats.items():
            if people[name].stroke_pair and row_of(seat) != min(map(row_of, seats)):
                yield Broken(f"{name} is in the stroke pair, and not in the first row.", seat)

    def remark(self, person: Person) -> str | None:
        return "stroke pair" if person.stroke_pair else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if not person.stroke_pair:
            return None
        fix = f"take {person.name} out of the stroke pair"
        return Demand("is in the stroke pair", fix, self.fields(False), person.name)


class _Kept(PersonRule):
    """Either of two people may name the other."""

    value = Names()
    column = Column.STRICT
    firmness = Firmness.LIMIT
    words: str

    def pairs(self, lineup: Lineup) -> list[Pair]:
        """Each pair once. A name that fits nobody is left to ``reconcile`` and ``broken``."""
        found: dict[Pair, None] = {}
        for person in filter(self.current, lineup.people):
            with suppress(InputError):
                for other in self._others(person, lineup):
                    found[min(person.name, other), max(person.name, other)] = None
        return list(found)

    def changes(self, given: dict[str, str], lineup: Lineup) -> Iterator[Change]:
        for name, text in given.items():
            typed = lineup.find(name).replace(**self.fields(self.value.parse(text, lineup.unit)))
            yield Change(typed.name, self.fields(tuple(self._others(typed, lineup))))

    def reconcile(self, changes: Sequence[Change], lineup: Lineup, boats: int) -> Iterator[Change]:
        """Spell out the names that a roster gave, so that a namesake who arrives later changes nothing."""
        replaced = {change.name for change in changes if self.field in change.fields}
        for person in lineup.people:
            if person.name not in replaced and (
                others := tuple(self._others(person, lineup))
            ) != self.current(person):
                yield Change(person.name, self.fields(others))

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        for person in filter(self.current, lineup.people):
            try:
                self._others(person, lineup)
            except InputError as error:
                yield Broken(str(error))

    def remark(self, person: Person) -> str | None:
        return f"{self.words} {listed(others)}" if (others := self.current(person)) else None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        if not (remark := self.remark(person)):
            return None
        return Demand(f"is {remark}", f"let {person.name} sit anywhere", self.fields(()), person.name)

    def _others(self, person: Person, lineup: Lineup) -> list[str]:
        try:
            others = [name for text in self.current(person) for name in people_named(lineup, text)]
        except InputError as error:
            raise InputError(f"{person.name} is {self.remark(person)}. {error}") from None
        if person.name in others:
            raise InputError(f"{person.name} is {self.words} {person.name}: name someone else.")
        return others


class Together(_Kept):
    field = "together"
    words = "kept together with"
    option = Option("together", "NAME=NAME", "Two who race together, at most a row apart.", Panel.HARD)
    control = Control("Together with", "At most a row apart", folded=True)

    def __init__(self, could_race: Callable[[Lineup, Person], bool]) -> None:
        self.could_race = could_race

    def pairs(self, lineup: Lineup) -> list[Pair]:
        """The rule lapses while either could be in no boat. In a plan, it also holds the stroke pair."""
        named = super().pairs(lineup)
        pairs = [
            pair for pair in named if all(self.could_race(lineup, lineup.by_name[name]) for name in pair)
        ]
        strokes = [
            p.name for p in lineup.people if StrokePair().compels(lineup, p) and self.could_race(lineup, p)
        ]
        if lineup.heat and len(strokes) == 2:
            pairs.append((strokes[0], strokes[1]))
        return pairs

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        yield from super().broken(lineup)
        for one, other in self.pairs(lineup):
            places = [place for name in (one, other) if (place := lineup.place_of(name))]
            if len(places) == 1 or _are_near(places) is False:
                yield Broken(f"{one} and {other} are to sit together.", places[0])


class Apart(_Kept):
    field = "apart"
    words = "kept apart from"
    option = Option("apart", "NAME=NAME", "Two who have at least a row between them.", Panel.HARD)
    control = Control("Apart from", "At least a row between", folded=True)

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        yield from super().broken(lineup)
        for one, other in self.pairs(lineup):
            places = [place for name in (one, other) if (place := lineup.place_of(name))]
            if _are_near(places):
                yield Broken(f"{one} and {other} are to sit apart.", places[0])


def _are_near(places: Sequence[str]) -> bool | None:
    """None unless both paddle."""
    rows = [row_of(place) for place in places if place not in ENDS]
    return rows[0] in rows_near(rows[1]) if len(rows) == 2 else None
