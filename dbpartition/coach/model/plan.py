"""A day: heats, each with one lineup a boat.

Each race of a regatta is a heat of one boat, and a practice is one heat. Inside the package, so is a lineup.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, Self

from pydantic import Field, computed_field, model_validator

from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.lineup import Lineup, Neighbours
from dbpartition.coach.model.moves import Berths, Chain, berths_of, chains_between
from dbpartition.coach.model.names import is_part_of, listed, name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.race import HeatKey, Race, Scratch, Title, keys_of, too_close
from dbpartition.coach.model.shortfalls import naming_every_race
from dbpartition.core.errors import InputError


class Heat(Record):
    boats: tuple[Lineup, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, boats in Counter(name for boat in self.boats for name in boat.seating.values()).items():
            if boats > 1:
                raise ValueError(f"{name} is in two boats in one heat")
        return self

    @property
    def race(self) -> Race | None:
        return self.boats[0].race

    @property
    def title(self) -> str:
        return self.boats[0].title

    @property
    def told(self) -> Berths:
        """Where everyone was last told to be."""
        return berths_of(boat.as_told for boat in self.boats)

    @property
    def seated(self) -> Berths:
        return berths_of(boat.seating for boat in self.boats)

    @property
    def chains(self) -> list[Chain]:
        """The changes of place that have yet to be told."""
        return chains_between(self.told, self.seated) if any(boat.changed for boat in self.boats) else []

    @property
    def is_draft(self) -> bool:
        """Whether none of its crews has been told a seating."""
        return all(boat.previous is None for boat in self.boats)

    @classmethod
    def of(cls, number: int, boats: Sequence[Lineup], of_the_day: Mapping[str, object] | None = None) -> Self:
        """A heat whose boats know its number, who is in the others, and any fields ``of_the_day``."""
        aboard = [name for boat in boats for name in boat.seating.values()]
        told = tuple(boat.as_told for boat in boats)
        seatings = tuple(boat.seating for boat in boats)
        placed = []
        for position, boat in enumerate(boats, 1):
            seated = set(boat.seating.values())
            elsewhere = tuple(name for name in aboard if name not in seated)
            has_calls = len(boats) > 1 and boat.previous is not None and told != seatings
            fields = {
                "heat": number,
                "elsewhere": elsewhere,
                **(of_the_day or {}),
                "neighbours": Neighbours(number=position, told=told, seated=seatings) if has_calls else None,
            }
            # A boat that stays the same object keeps what is remembered of it.
            is_placed = all(getattr(boat, key) == value for key, value in fields.items())
            placed.append(boat if is_placed else boat.replace(**fields))
        return cls(boats=tuple(placed))


class Plan(Record):
    """Heats and boats count from 1 wherever a number names one."""

    format: Literal[1] = 1
    heats: tuple[Heat, ...] = Field(min_length=1)
    raced: int = Field(default=0, ge=0, description="how many heats lie before the last one repaired")
    over: bool = Field(default=False, description="no heat is left to race; ``raced`` never counts the last")
    shortfalls: tuple[Title, ...] = Field(
        default=(),
        description="where the schedule leaves races short or without a steer, and the smallest fix",
    )
    scratched: tuple[Scratch, ...] = Field(default=(), description="dropped races that are yet to be told")
    lone: bool = Field(
        default=False, exclude=True, description="it stands for one lineup, and is saved as that"
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.raced >= len(self.heats):
            raise ValueError("more heats are marked as raced than can be")
        if len({lineup.unit for _, _, lineup in self.lineups()}) > 1:
            raise ValueError("its boats are weighed in different units")
        return self

    @classmethod
    def of(
        cls,
        heats: Sequence[Sequence[Lineup]],
        raced: int = 0,
        shortfalls: Sequence[str] = (),
        scratched: Sequence[Scratch] = (),
        over: bool = False,
    ) -> Self:
        """Return the day of ``heats``, whose boats know of each other. If all are ``raced``, it is over."""
        over = over or raced >= len(heats)
        raced = min(raced, len(heats) - 1)
        races = Counter(name for boats in heats for lineup in boats for name in lineup.seating.values())

        def of_the_day(number: int) -> dict[str, object]:
            return {"busy": _busy(heats, number, races), "pledged": _pledged(heats, number)}

        placed = (
            Heat.of(number, boats, of_the_day(number) if number > raced else None)
            for number, boats in enumerate(heats, 1)
        )
        to_race = [] if over else [boats[0] for boats in heats[raced:]]
        return cls(
            heats=tuple(placed),
            raced=raced,
            over=over,
            shortfalls=naming_every_race(shortfalls, to_race),
            scratched=tuple(scratched),
        )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def races(self) -> dict[str, int]:
        """How many races each person has, at the drum and the oar too."""
        counts = Counter(name for _, _, lineup in self.lineups() for name in lineup.seating.values())
        return {person.name: counts[person.name] for person in self.people}

    @property
    def is_regatta(self) -> bool:
        return self.heats[0].boats[0].team is not None

    @property
    def is_practice(self) -> bool:
        return self.heats[0].boats[0].is_practice

    @property
    def keys(self) -> list[HeatKey]:
        return keys_of(heat.race for heat in self.heats)

    @property
    def finished(self) -> int:
        """How many heats are past, which unlike ``raced`` may be all."""
        return len(self.heats) if self.over else self.raced

    @property
    def saved(self) -> "Lineup | Plan":
        """The reverse of :func:`as_plan`."""
        return self.lineup(1) if self.lone else self

    @property
    def people(self) -> tuple[Person, ...]:
        """Everyone as the last heat knows them, late arrivals included."""
        return self.heats[-1].boats[0].people

    @property
    def grid(self) -> list[list[Lineup]]:
        """A new list of each heat's boats, to change and hand to :meth:`with_boats`."""
        return [list(heat.boats) for heat in self.heats]

    def lineups(self) -> Iterator[tuple[int, int, Lineup]]:
        """Each heat's number, boat's number and lineup."""
        for heat, boats in enumerate(self.grid, 1):
            for boat, lineup in enumerate(boats, 1):
                yield heat, boat, lineup

    def with_boats(self, heats: Sequence[Sequence[Lineup]], raced: int | None = None) -> "Plan":
        """The same day with other lineups, and with any other number ``raced``, which may be all.

        The fixes that were found for the schedule lapse with the seats.
        """
        if self.lone:
            return as_plan(heats[0][0])
        shortfalls = self.shortfalls if _seats(heats) == _seats(self.grid) else ()
        if raced is None:
            return Plan.of(heats, self.raced, shortfalls, self.scratched, self.over)
        reopened = [[boat.reopened() for boat in boats] for boats in heats[raced : self.finished]]
        grid = [*heats[:raced], *reopened, *heats[raced + len(reopened) :]]
        return Plan.of(grid, raced, shortfalls, self.scratched)

    def to_race(self, heat: int | None = None) -> Iterator[tuple[int, int, Lineup]]:
        """The same for the heats that have not been raced, or for one of them."""
        return (found for found in self.lineups() if found[0] > self.finished and heat in (None, found[0]))

    def check_heat(self, heat: int) -> None:
        if not 1 <= heat <= len(self.heats):
            raise InputError(f"There is no heat {heat}: the plan has {len(self.heats)}.")

    def key_of(self, heat: int) -> HeatKey:
        self.check_heat(heat)
        return self.keys[heat - 1]

    def find_heat(self, typed: str) -> int:
        """The heat with this number, or the one race that has this name, this time or these words."""
        if typed.strip().isdecimal() and len(typed) < 5:
            self.check_heat(int(typed))
            return int(typed)
        races = {number: heat.race for number, heat in enumerate(self.heats, 1) if heat.race}
        key = name_key(typed)
        found = [number for number, race in races.items() if key in map(name_key, (race.name, race.title))]
        found = found or [number for number, race in races.items() if is_part_of(typed, [race.title])]
        with suppress(InputError):
            found = found or [number for number, race in races.items() if race.time == parse_time(typed)]
        if len(found) == 1:
            return found[0]
        if not races:
            raise InputError(f'"{typed}" is not the number of a heat.')
        known = [f"{number} for {races[number].title}" for number in found or races]
        fault = "could be several races" if found else "is not a race of this plan"
        raise InputError(f'"{typed}" {fault}. Give its number: {listed(known, last="or")}.')

    def name_of(self, heat: int, boat: int) -> str:
        """What one boat of the day is called."""
        title = self.heats[heat - 1].title
        return f"{title}, boat {boat}" if len(self.heats[heat - 1].boats) > 1 else title

    def lineup(self, heat: int, boat: int = 1) -> Lineup:
        self.check_heat(heat)
        boats = self.heats[heat - 1].boats
        if not 1 <= boat <= len(boats):
            raise InputError(f"There is no boat {boat}: heat {heat} has {len(boats)}.")
        return boats[boat - 1]


def _busy(heats: Sequence[Sequence[Lineup]], number: int, races: Mapping[str, int]) -> dict[str, str | None]:
    """Whom the rest of a regatta keeps out of one race."""
    lineup = heats[number - 1][0]
    if not lineup.team:
        return {}
    aboard = {name for boat in heats[number - 1] for name in boat.seating.values()}
    busy: dict[str, str | None] = {
        person.name: None
        for person in lineup.people
        if person.max_races and person.name not in aboard and races[person.name] >= person.max_races
    }
    for other, boats in enumerate(heats, 1):
        if other != number and too_close(lineup.race, boats[0].race):
            for boat in boats:
                busy |= dict.fromkeys(boat.seating.values(), boat.title)
    return busy


def _pledged(heats: Sequence[Sequence[Lineup]], number: int) -> dict[str, str]:
    """Who paddles for another crew of one race's class, at any time of the day, and for which."""
    lineup = heats[number - 1][0]
    if not (division := lineup.division):
        return {}
    others = (boats[0] for boats in heats if boats[0].team != lineup.team and boats[0].division == division)
    return {name: other.team or "" for other in others for name in other.paddlers}


def _seats(heats: Sequence[Sequence[Lineup]]) -> list[object]:
    races = ((lineup.race, lineup.seating) for boats in heats for lineup in boats)
    return [(race and (race.title, race.rest), seating) for race, seating in races]


def as_plan(saved: Lineup | Plan) -> Plan:
    """A lineup becomes a plan of one heat. It keeps what it knows of the day that it may have come from."""
    return saved if isinstance(saved, Plan) else Plan(heats=(Heat(boats=(saved,)),), lone=True)
