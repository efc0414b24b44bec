"""A day's boats as a search has them so far."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.planner.slot import Slot
from dbpartition.coach.rules import why_out

Group = Sequence[int]
"""Boats that are searched together, by their places in the day."""


class Draft:
    """``slots`` are in the order of their heats. ``others`` are the rest of the day, if there is one."""

    def __init__(self, slots: Sequence[Slot], others: Sequence[Lineup] | None) -> None:
        self.slots = list(slots)
        self.others = others
        self.repair = slots[0].repair
        self.boats = list(range(len(slots)))
        self.heats: list[Group] = [
            list(boats) for _, boats in groupby(self.boats, lambda index: slots[index].heat)
        ]
        self.seatings: list[Seating] = [{} for _ in slots]
        self.lineups = [slot.lineup for slot in slots]
        """Each boat as the others reckon with it. Until a seating is kept, that is as it was given."""
        self.proven = [True] * len(slots)

    def slot(self, index: int) -> Slot:
        """Unless it is being repaired, a boat's homes are its seats in the heat before."""
        earlier = index - len(self.heats[0])
        if self.repair or earlier < 0:
            return self.slots[index]
        return replace(self.slots[index], homes=self.seatings[earlier])

    def settled(self, group: Group) -> list[Lineup] | None:
        """The boats that stay as they are while ``group`` is searched."""
        rest = [self.lineups[index] for index in self.boats if index not in group]
        return None if self.others is None else [*self.others, *rest]

    def seatings_of(self, group: Group) -> list[Seating]:
        return [self.seatings[index] for index in group]

    def aboard(self, group: Group) -> set[str]:
        return {name for index in group for name in self.seatings[index].values()}

    def available(self, heat: Group) -> set[str]:
        slot = self.slots[heat[0]]
        return {p.name for p in slot.lineup.people if p.name in slot.pool and not why_out(slot.lineup, p)}

    def paddlers(self, index: int) -> int:
        return len(self.seatings[index].keys() - set(ENDS))

    def errors(self, heat: Group) -> tuple[float, float]:
        """The worst boat's, and the total."""
        errors = [self.lineups[index].balance.error for index in heat]
        return max(errors), round(sum(errors), 6)

    def keep(self, group: Group, seatings: Sequence[Seating]) -> None:
        for index, seating in zip(group, seatings, strict=True):
            self.seatings[index] = seating
            self.lineups[index] = self.slots[index].lineup.reseated(seating)

    def limit_proof(self, group: Group, proven: bool) -> None:
        for index in group:
            self.proven[index] &= proven
