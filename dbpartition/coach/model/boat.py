"""The settings of one boat. What they mean is in ``coach.rules``, and those for a person are in ``Person``."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field, model_validator

from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.people import Gender, Label, Seat
from dbpartition.coach.model.seats import (
    ENDS,
    MAX_CHARTED_ROWS,
    MAX_ROWS,
    STANDARD_ROWS,
    seat_names,
)
from dbpartition.core.measures import MAX_WEIGHT

MAY_RACE_SHORT = 2

CrewName = Literal["open", "mixed", "women"]
Method = Literal["sums", "moments"]
Range = tuple[int, int]
"""The least and the most."""
RangesBySize = tuple[tuple[int, Range], ...]
"""The rows of some sizes of boat, each with its range."""

RANGES = ("mixed", "women", "men")


class BoatRules(Record):
    """Weights are in the lineup's unit. A positive trim is bow-heavy."""

    rows: int = Field(default=STANDARD_ROWS, ge=2, le=MAX_CHARTED_ROWS)
    paddlers: int | None = Field(default=None, ge=1, description="the most to seat; None fills the boat")
    empty: tuple[Seat, ...] = Field(default=(), description="places that stay empty")
    bench: tuple[str, ...] = Field(default=(), description="reserves, whom only a repair may seat")
    crew: CrewName = "open"
    mixed: tuple[int, int] | None = Field(default=None, description="the least and most of each gender")
    women: tuple[int, int] | None = Field(default=None, description="the least and most among the paddlers")
    men: tuple[int, int] | None = None
    mixed_by_size: RangesBySize = Field(default=(), description="in place of ``mixed``, in those sizes")
    women_by_size: RangesBySize = ()
    men_by_size: RangesBySize = ()
    exempt_ends: bool = Field(default=True, description="anyone may drum or steer a women's crew")
    squad: Label | None = Field(default=None, description="only its members paddle")
    age: Label | None = Field(default=None, description="the paddlers' age class")
    age_ends: bool = Field(default=False, description="the age class binds drummer and steer too")
    share_paddlers: bool = Field(default=True, description="another crew of its class may have its paddlers")
    paddlers_drum: bool = Field(default=True, description="someone who can paddle may be chosen to drum")
    people_cross: bool = Field(default=False, description="those who may cross can sit on their other side")

    balance: Method = "moments"
    sums_as_raced: bool = Field(
        default=False, description="it was raced when sums were the default, and stays judged as it was"
    )
    trim: float = Field(default=0.0, ge=-MAX_WEIGHT, le=MAX_WEIGHT)
    tolerance: float = Field(ge=0, le=MAX_WEIGHT)
    drum: float = Field(ge=0, le=MAX_WEIGHT, description="counts in moments alone, as does the oar")
    oar: float = Field(ge=0, le=MAX_WEIGHT)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for place in self.empty:
            if place not in self.places:
                raise ValueError(f"{place} cannot be kept empty, because the boat has {self.rows} rows")
        by_size = (*self.mixed_by_size, *self.women_by_size, *self.men_by_size)
        for least, most in filter(None, (self.mixed, self.women, self.men, *(one for _, one in by_size))):
            if not 0 <= least <= most:
                raise ValueError("a range of women or men is the least and then the most, as in 8-10")
            if most > 2 * MAX_ROWS:
                raise ValueError(f"a range of women or men can go up to {2 * MAX_ROWS}, not {most}")
        return self

    def method_for(self, paddlers: int) -> Method:
        """How a crew of this size is judged. Sums do not see where a short crew sits, so they need a full boat."""
        return self.balance if paddlers == 2 * self.rows or self.sums_as_raced else "moments"

    def within(self, seating: Mapping[str, str]) -> dict[str, str]:
        """As much of ``seating`` as this boat has the places for."""
        places = self.places
        return {place: one for place, one in seating.items() if place in places}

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
    def fewest_to_race(self) -> int:
        """A boat usually races with no more than a row empty, unless the coach wants it shorter."""
        return min(self.capacity, 2 * self.rows - MAY_RACE_SHORT)

    def range_of(self, key: str) -> Range | None:
        """Return what the coach set for one of ``RANGES``. In a mixed crew, a range for its size comes first."""
        by_size: RangesBySize = getattr(self, f"{key}_by_size") if self.crew == "mixed" else ()
        return dict(by_size).get(self.rows) or getattr(self, key)

    @property
    def gender_limits(self) -> tuple[int, int]:
        """8 to 10 in a standard boat and 4 to 6 in a small one, unless the coach set others."""
        if given := self.range_of("mixed"):
            return given
        return (self.rows - 2, self.rows) if self.rows >= 8 else (self.rows - 1, self.rows + 1)

    @property
    def limits_each_gender(self) -> bool:
        """Whether ``gender_limits`` hold, for any gender that has no range of its own."""
        mixed, women, men = map(self.range_of, RANGES)
        return self.crew == "mixed" and bool(mixed or not (women or men))

    @property
    def gender_ranges(self) -> dict[Gender, tuple[int, int]]:
        """The limits in force. A range for one gender leaves the other free, unless ``mixed`` is set too."""
        own: dict[Gender, Range | None] = {"female": self.range_of("women"), "male": self.range_of("men")}
        shared = self.limits_each_gender
        return {gender: limits or self.gender_limits for gender, limits in own.items() if limits or shared}
