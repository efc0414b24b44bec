"""One question to the planner, and the steps that lead from its empty boats to their lineups."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.planner.encoding.priorities import Priorities
from dbpartition.coach.planner.search.best_seats import with_best_seats
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.counts import settle_counts
from dbpartition.coach.planner.search.crews import CrewSearch
from dbpartition.coach.planner.search.draft import Draft

Progress = Callable[[int, int], None]
"""Hears how many steps are done, and how many there are."""


@dataclass(frozen=True)
class Request:
    """Some boats to seat, with the goals to seat them by and the work that this may take.

    ``specs`` are in the order of their heats. ``others`` are the day's other boats, or None for a boat on its own.
    """

    specs: Sequence[BoatSpec]
    others: Sequence[Lineup] | None
    priorities: Priorities
    budget: Budget

    def lineups(self, progress: Progress | None = None, best_seats: bool = True) -> list[Lineup]:
        """Return a lineup for each boat, or raise ``NoSeating``. Priorities 9 to 11 count only with ``best_seats``."""
        draft = Draft(self.specs, self.others)
        done = count()

        def step() -> None:
            if progress:
                progress(next(done), len(draft.heats) + 2)

        step()
        settle_counts(draft, self.priorities, self.budget.counts)
        step()
        search = CrewSearch(draft, self.priorities, self.budget, step)
        search.run()
        for index in draft.boats if best_seats else ():
            seating = with_best_seats(draft.spec(index), draft.seatings[index], self.budget.best_seats)
            draft.keep([index], [seating])
        if not draft.repair and not all(draft.proven):
            # The last swaps may have found less error for one heat than the search did for another.
            search.repeat_better_heats()
        step()
        return [
            lineup.replace(proven=proven) for lineup, proven in zip(draft.lineups, draft.proven, strict=True)
        ]
