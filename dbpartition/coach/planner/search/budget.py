"""How much work each kind of search may do."""

from dataclasses import dataclass
from typing import Self

from dbpartition.coach.planner.limits import SECONDS


@dataclass(frozen=True)
class Budget:
    """The most work for one search of each kind, in units of about a second.

    A solver counts that work in steps and not by the clock, so an answer is the same on every machine.
    """

    time_limit: float
    """What the coach allowed. A question takes many searches, so each of them gets a part of it."""
    counts: float
    """For how many sit in each boat. However short the time limit, it is enough to fill the boats."""
    main_search: float
    """For the crews of a day's only heat, or of all its heats at once."""
    stretch: float
    """For one stretch of a day that is too long to search at once, and so cannot be proven best."""
    repair: float
    """For the fewest moves in one boat, whose crew is waiting."""
    one_crew: float
    """For seating people who are already chosen, or for keeping them together from race to race."""
    one_heat_of_many: float
    """For one heat, or two boats, while the rest of the day stays as it is."""
    best_seats: float
    """For the wishes of one crew, which improve little after it."""
    ties: float
    """For choosing between seatings that are equal by every priority."""

    @classmethod
    def of(cls, time_limit: float) -> Self:
        return cls(
            time_limit=time_limit,
            counts=max(time_limit, SECONDS),
            main_search=0.2 * time_limit,
            stretch=0.1 * time_limit,
            repair=0.07 * time_limit,
            one_crew=0.05 * time_limit,
            one_heat_of_many=0.03 * time_limit,
            best_seats=0.02 * time_limit,
            ties=0.01 * time_limit,
        )

    def for_a_glance(self) -> Self:
        """The budget for a quick answer, such as whether a concession is worth a full search."""
        return self.of(0.2 * self.time_limit)
