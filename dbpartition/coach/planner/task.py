"""One question to the planner, from the slots to the finished boats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.planner.counts import settle_counts
from dbpartition.coach.planner.crews import CrewSearch
from dbpartition.coach.planner.draft import Draft
from dbpartition.coach.planner.polish import polished
from dbpartition.coach.planner.priorities import Priorities
from dbpartition.coach.planner.slot import Slot

Progress = Callable[[int, int], None]
"""Hears how many steps are done, and how many there are."""


@dataclass(frozen=True)
class Task:
    """``slots`` are in the order of their heats. ``others`` are the rest of the day, if there is one."""

    slots: Sequence[Slot]
    others: Sequence[Lineup] | None
    priorities: Priorities
    time_limit: float

    def lineups(self, progress: Progress | None = None, polish: bool = True) -> list[Lineup]:
        """A lineup for each slot, or a ``Conflict``. Without ``polish``, priorities 9 to 11 are left out."""
        draft = Draft(self.slots, self.others)
        done = count()

        def step() -> None:
            if progress:
                progress(next(done), len(draft.heats) + 2)

        step()
        settle_counts(draft, self.priorities, self.time_limit)
        step()
        search = CrewSearch(draft, self.priorities, self.time_limit, step)
        search.run()
        for index in draft.boats if polish else ():
            draft.keep([index], [polished(draft.slot(index), draft.seatings[index], self.time_limit)])
        if not draft.repair and not all(draft.proven):
            # Polishing may have found less error for one heat than the search did for another.
            search.repeat_better_heats()
        step()
        return [
            lineup.replace(proven=proven) for lineup, proven in zip(draft.lineups, draft.proven, strict=True)
        ]
