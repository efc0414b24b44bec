"""A small concession that the planner has tried, and what came of it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from dbpartition.coach.model.trim import Balance

AdviceKind = Literal["cross", "drum", "maybe", "reserve", "replace", "exempt"]


class Advice(BaseModel):
    """It ends within tolerance, or has more people aboard. Of its fields, ``balance`` gives weights away.

    By ``kind``, those in ``names``:

    - ``cross``: paddle on ``side``;
    - ``drum``: take the drum;
    - ``maybe``: race though they have not confirmed;
    - ``reserve``: race though they were set aside;
    - ``replace``: step out in a repair, for those who are ``seated``;
    - ``exempt``: drum or steer a women's crew though they are not listed as women.
    """

    model_config = ConfigDict(frozen=True)

    kind: AdviceKind
    names: tuple[str, ...]
    side: Literal["left", "right"] | None = None
    seated: tuple[str, ...] = ()
    """Who then comes aboard."""
    unseated: tuple[str, ...] = ()
    """Who then loses their place."""
    paddlers: int
    balance: Balance
    within_tolerance: bool
