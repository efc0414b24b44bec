"""A race day: heats, each with one lineup a boat. Inside the package, a lineup is a plan of one heat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, computed_field, model_validator

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.core.errors import InputError


class Heat(BaseModel):
    model_config = ConfigDict(frozen=True)

    boats: tuple[Lineup, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, boats in Counter(name for boat in self.boats for name in boat.seating.values()).items():
            if boats > 1:
                raise ValueError(f"{name} is in two boats in one heat")
        return self

    @classmethod
    def of(cls, number: int, boats: Sequence[Lineup]) -> Self:
        """A heat whose boats know its number, and who is in the others."""
        aboard = [name for boat in boats for name in boat.seating.values()]
        before = [(boat.seating if boat.previous is None else boat.previous).values() for boat in boats]
        placed = []
        for boat, own in zip(boats, before, strict=True):
            elsewhere = tuple(name for name in aboard if not boat.place_of(name))
            previous_elsewhere = tuple(name for names in before for name in names if name not in own)
            placed.append(
                boat.replace(
                    heat=number,
                    elsewhere=elsewhere,
                    previous_elsewhere=() if boat.previous is None else previous_elsewhere,
                )
            )
        return cls(boats=tuple(placed))


class Plan(BaseModel):
    """Heats and boats count from 1 wherever a number names one."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    heats: tuple[Heat, ...] = Field(min_length=1)
    raced: int = Field(default=0, ge=0, description="how many heats lie before the last one repaired")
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
    def of(cls, heats: Sequence[Sequence[Lineup]], raced: int = 0) -> Self:
        return cls(heats=tuple(Heat.of(number, boats) for number, boats in enumerate(heats, 1)), raced=raced)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def races(self) -> dict[str, int]:
        """How many races each person has, at the drum and the oar too."""
        counts = Counter(name for _, _, lineup in self.lineups() for name in lineup.seating.values())
        return {person.name: counts[person.name] for person in self.people}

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
        """The same day with other lineups."""
        if self.lone:
            return as_plan(heats[0][0])
        return Plan.of(heats, self.raced if raced is None else raced)

    def to_race(self, heat: int | None = None) -> Iterator[tuple[int, int, Lineup]]:
        """The same for the heats that have not been raced, or for one of them."""
        return (found for found in self.lineups() if found[0] > self.raced and heat in (None, found[0]))

    def check_heat(self, heat: int) -> None:
        if not 1 <= heat <= len(self.heats):
            raise InputError(f"There is no heat {heat}: the plan has {len(self.heats)}.")

    def lineup(self, heat: int, boat: int = 1) -> Lineup:
        self.check_heat(heat)
        boats = self.heats[heat - 1].boats
        if not 1 <= boat <= len(boats):
            raise InputError(f"There is no boat {boat}: heat {heat} has {len(boats)}.")
        return boats[boat - 1]


def as_plan(saved: Lineup | Plan) -> Plan:
    """A lineup becomes a plan of one heat. It keeps what it knows of the day that it may have come from."""
    return saved if isinstance(saved, Plan) else Plan(heats=(Heat(boats=(saved,)),), lone=True)
