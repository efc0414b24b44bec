"""A small concession that the planner has tried, and what came of it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from dbpartition.coach.model.trim import Balance

AdviceKind = Literal["cross", "drum", "steer", "no drummer", "maybe", "reserve", "replace", "exempt"]


class Suggestion(BaseModel):
    """A change for one event. By ``kind``, those in ``names``:

    - ``cross``: paddle on ``side``;
    - ``drum``, ``steer``: take the drum, or the oar;
    - ``no drummer``: leave the drum empty, and the boat is trimmed for that;
    - ``maybe``: race though they have not confirmed;
    - ``reserve``: race though they were set aside;
    - ``replace``: step out of one heat in a repair;
    - ``exempt``: drum or steer a women's crew though they are not listed as women.
    """

    model_config = ConfigDict(frozen=True)

    kind: AdviceKind
    names: tuple[str, ...]
    side: Literal["left", "right", "either"] | None = None
    heat: int | None = Field(
        default=None, ge=1, description="a plan is repaired from here; None is an option for the same command"
    )


class Advice(Suggestion):
    """A suggestion that helps a boat and harms no other, with that boat's result. ``balance`` gives weights away."""

    afresh: bool = Field(default=False, description="it was tried by seating again, and not by a repair")
    seated: tuple[str, ...] = ()
    """Who then comes aboard."""
    unseated: tuple[str, ...] = ()
    """Who then loses their place."""
    strokes: tuple[str, ...] = ()
    """The marked strokes who are then in the first row, if they are more than now."""
    paddlers: int
    balance: Balance
    within_tolerance: bool
    others_helped: int = Field(default=0, ge=0, description="how many more of the event's boats it helps")

    @property
    def suggestion(self) -> Suggestion:
        return Suggestion(kind=self.kind, names=self.names, side=self.side, heat=self.heat)
