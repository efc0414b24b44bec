"""A day's boats as a search has them so far."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.planner.day import close_groups
from dbpartition.coach.planner.slot import Slot
from dbpartition.coach.rules import why_out

Group = Sequence[int]
"""Boats that are searched together, by their places in the day."""


class Draft:
    """``slots`` are in the order of their heats. ``others`` are the rest of the day, if there is one."""

    def __init__(self, slots: Sequence[Slot], others: Sequence[Lineup] | None) -> None:
        self.given = slots
        self.slots = list(slots)
        self.others = others
        self.repair = slots[0].repair
        self.has_limits = any(p.min_races or p.max_races for slot in slots for p in slot.lineup.people)
        self.boats = list(range(len(slots)))
        self.heats: list[Group] = [
            list(boats) for _, boats in groupby(self.boats, lambda index: slots[index].heat)
        ]
        self.seatings: list[Seating] = [{} for _ in slots]
        self.lineups = [slot.lineup for slot in slots]
        """Each boat as the others reckon with it. Until a seating is kept, that is as it was given."""
        self.proven = [True] * len(slots)

    def slot(self, index: int) -> Slot:
        """Unless it is being repaired, a boat's homes are its seats in its crew's heat before."""
        slot = self.slots[index]
        if self.repair:
            return slot
        if slot.lineup.team:
            later = [self.aboard(heat) for heat in self.heats_of_crew(index) if heat[0] > index]
            slot = replace(slot, leaving={name for crew in later for name in self.aboard([index]) - crew})
        earlier = [other for heat in self.before(index) for other in heat]
        if not earlier:
            return slot
        own = [other for other in earlier if self.slots[other].boat == slot.boat]
        usual = {name: place for other in earlier for place, name in self.seatings[other].items()}
        return replace(slot, homes=self.seatings[own[-1]] if own else {}, usual=usual)

    def heats_of_crew(self, index: int) -> list[Group]:
        """In a regatta, the races of one boat's crew. In any other day, all heats."""
        team = self.slots[index].lineup.team
        return [heat for heat in self.heats if self.slots[heat[0]].lineup.team == team]

    def crews(self) -> list[list[Group]]:
        """The heats of each crew."""
        one_each = {slot.lineup.team: index for index, slot in enumerate(self.slots)}
        return [self.heats_of_crew(index) for index in one_each.values()]

    def rivals(self) -> list[list[Group]]:
        """Heats that start close together and draw on the same people, so that none can change crew alone."""
        by_number = {self.slots[heat[0]].heat: heat for heat in self.heats}
        alike: dict[object, list[Group]] = defaultdict(list)
        for place, group in enumerate(close_groups([slot.lineup for slot in self.slots])):
            for heat in map(by_number.__getitem__, group):
                rules = self.slots[heat[0]].lineup.rules
                alike[place, rules.crew, rules.age, rules.squad].append(heat)
        return [heats for heats in alike.values() if len(heats) > 1]

    def before(self, index: int) -> list[Group]:
        return [heat for heat in self.heats_of_crew(index) if heat[-1] < index]

    def tied_heats(self) -> list[list[Group]]:
        """The heats in runs that can each be counted alone. Limits on races tie all, and close starts some."""
        if self.has_limits:
            return [self.heats]
        groups = close_groups([slot.lineup for slot in self.slots])
        tied = {heat for group in groups for heat in range(min(group) + 1, max(group) + 1)}
        runs: list[list[Group]] = []
        for heat in self.heats:
            if self.slots[heat[0]].heat not in tied:
                runs.append([])
            runs[-1].append(heat)
        return runs

    def are_alike(self, heat: Group, other: Group) -> bool:
        """Whether two heats have the same boats, rules, goal and people."""

        def asked(boats: Group) -> list[object]:
            slots = [self.slots[index] for index in boats]
            rules = (slot.lineup.rules for slot in slots)
            return [self.available(boats), slots[0].goal, slots[0].lineup.people, *rules]

        return asked(heat) == asked(other)

    def settled(self, group: Group) -> list[Lineup] | None:
        """The boats that stay as they are while ``group`` is searched."""
        rest = [self.lineups[index] for index in self.boats if index not in group]
        return None if self.others is None else [*self.others, *rest]

    def seatings_of(self, group: Group) -> list[Seating]:
        return [self.seatings[index] for index in group]

    def aboard(self, group: Group) -> set[str]:
        return {name for index in group for name in self.seatings[index].values()}

    def at_home(self, group: Group) -> set[str]:
        return {name for index in group for name in self.slots[index].homes.values()}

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
