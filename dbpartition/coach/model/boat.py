"""The rules of one boat, and the one definition of who may sit where.

Rules about a person (a lock, allowed rows, must race) are fields of that ``Person``.
"""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from dbpartition.coach.model.people import Gender, Person, Seat
from dbpartition.coach.model.seats import DRUMMER, ENDS, MAX_ROWS, STEER, row_of, seat_names, side_of
from dbpartition.coach.model.units import Unit
from dbpartition.core.boats import MAX_WEIGHT

STANDARD_ROWS, SMALL_ROWS = 10, 5
REPAIR_TOLERANCE: dict[Unit, float] = {"kg": 5.0, "lb": 11.0}
GENDERS: dict[Gender, str] = {"female": "women", "male": "men"}

Crew = Literal["open", "mixed", "women"]
Method = Literal["sums", "moments"]


class BoatRules(BaseModel):
    """Weights are in the lineup's unit. A positive trim is bow-heavy."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    rows: int = Field(default=STANDARD_ROWS, ge=2, le=MAX_ROWS)
    paddlers: int | None = Field(default=None, ge=1, description="the most to seat; None fills the boat")
    empty: tuple[Seat, ...] = Field(default=(), description="places that stay empty")
    bench: tuple[str, ...] = Field(default=(), description="reserves, whom only a repair may seat")
    crew: Crew = "open"
    mixed: tuple[int, int] | None = Field(default=None, description="the least and most of each gender")

    balance: Method = "sums"
    trim: float = Field(default=0.0, ge=-MAX_WEIGHT, le=MAX_WEIGHT)
    tolerance: float = Field(ge=0, le=MAX_WEIGHT)
    drum: float = Field(ge=0, le=MAX_WEIGHT, description="counts in moments alone, as does the oar")
    oar: float = Field(ge=0, le=MAX_WEIGHT)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for place in self.empty:
            if place not in self.places:
                raise ValueError(f"{place} cannot be kept empty, because the boat has {self.rows} rows")
        if self.mixed and not 0 <= self.mixed[0] <= self.mixed[1] <= 2 * MAX_ROWS:
            raise ValueError("the limits of a mixed crew are the least and then the most, as in 8-10")
        return self

    @property
    def seats(self) -> list[str]:
        return seat_names(self.rows)

    @property
    def places(self) -> list[str]:
        """The paddlers' seats, then the drummer's and the steer's."""
        return [*self.seats, *ENDS]

    @property
    def open_seats(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.empty]

    @property
    def capacity(self) -> int:
        """The most paddlers that the rules allow."""
        return min(len(self.open_seats), self.paddlers or 2 * self.rows)

    @property
    def gender_limits(self) -> tuple[int, int]:
        """8 to 10 in a standard boat and 4 to 6 in a small one, unless the coach set others."""
        return self.mixed or (
            (self.rows - 2, self.rows) if self.rows >= 8 else (self.rows - 1, self.rows + 1)
        )


def may_count_as(person: Person, gender: Gender) -> bool:
    """A gender that is not known counts against both upper limits, so the crew is legal either way."""
    return person.gender in (gender, None)


def objection(person: Person, place: str, rules: BoatRules) -> str | None:
    """Why ``person`` cannot take ``place``, as words to follow their name; None if they can."""
    if place in rules.empty:
        return f"is at {place}, which is to stay empty"
    if person.locked_seat:
        if place != person.locked_seat:
            return f"is locked to {person.locked_seat}"
        if place in ENDS:
            return None
    if place == DRUMMER:
        return None if person.can_drum else "does not drum"
    if place == STEER:
        return None if person.can_steer else "does not steer"
    if not person.can_paddle:
        return "does not paddle"
    if person.side not in ("either", side_of(place)):
        return f"paddles only {person.side}"
    if person.allowed_rows is not None and row_of(place) not in person.allowed_rows:
        return f"may not sit in row {row_of(place)}"
    if rules.crew == "women" and person.gender != "female":
        return "is not listed as a woman, and this is a women's crew"
    return None
