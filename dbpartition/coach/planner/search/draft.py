"""The best seatings so far of all of a day's boats, which each step of the search improves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.planner.encoding.day import close_groups, rival_groups
from dbpartition.coach.rules import why_out

Group = Sequence[int]
"""Boats that are searched together, by their places in the day."""


class Draft:
    """The boats of a request, each with its best seating so far and whether that is still proven best.

    ``specs`` are in the order of their heats. ``others`` are the day's other boats, or None for a boat on its own.
    """

    def __init__(self, specs: Sequence[BoatSpec], others: Sequence[Lineup] | None) -> None:
        self.given = specs
        self.specs = list(specs)
        self.others = others
        self.repair = specs[0].repair
        self.has_limits = any(p.min_races or p.max_races for spec in specs for p in spec.lineup.people)
        self.boats = list(range(len(specs)))
        self.heats: list[Group] = [
            list(boats) for _, boats in groupby(self.boats, lambda index: specs[index].heat)
        ]
        self.seatings: list[Seating] = [{} for _ in specs]
        self.lineups = [spec.lineup for spec in specs]
        """Each boat as the others reckon with it. Until a seating is kept, that is as it was given."""
        self.proven = [True] * len(specs)

    def spec(self, index: int) -> BoatSpec:
        """Return a boat as it is now to be searched. Unless under repair, its homes are those of its heat before."""
        spec = self.specs[index]
        if self.repair:
            return spec
        if spec.lineup.team:
            later = [self.aboard(heat) for heat in self.heats_of_crew(index) if heat[0] > index]
            spec = replace(spec, leaving={name for crew in later for name in self.aboard([index]) - crew})
        earlier = [other for heat in self.before(index) for other in heat]
        if not earlier:
            return spec
        own = [other for other in earlier if self.specs[other].boat == spec.boat]
        usual = {name: place for other in earlier for place, name in self.seatings[other].items()}
        return replace(spec, homes=self.seatings[own[-1]] if own else {}, usual=usual)

    def heats_of_crew(self, index: int) -> list[Group]:
        """Return the races of this boat's crew in a regatta, and all the heats in any other day."""
        team = self.specs[index].lineup.team
        return [heat for heat in self.heats if self.specs[heat[0]].lineup.team == team]

    def crews(self) -> list[list[Group]]:
        """The heats of each crew."""
        one_each = {spec.lineup.team: index for index, spec in enumerate(self.specs)}
        return [self.heats_of_crew(index) for index in one_each.values()]

    def rivals(self) -> list[list[Group]]:
        """Heats that start close together and draw on the same people, so that none can change crew alone."""
        by_number = {self.specs[heat[0]].heat: heat for heat in self.heats}
        alike: dict[object, list[Group]] = defaultdict(list)
        for place, group in enumerate(close_groups([spec.lineup for spec in self.specs])):
            for heat in map(by_number.__getitem__, group):
                rules = self.specs[heat[0]].lineup.rules
                alike[place, rules.crew, rules.age, rules.squad].append(heat)
        return [heats for heats in alike.values() if len(heats) > 1]

    def before(self, index: int) -> list[Group]:
        """Return the earlier heats of this boat's crew."""
        return [heat for heat in self.heats_of_crew(index) if heat[-1] < index]

    def same_as_before(self, index: int) -> Seating | None:
        """Return the boat's seating of its heat before, if that has the same people and rules, and is no worse."""
        boat = self.specs[index].boat
        own = [other for heat in self.before(index) for other in heat if self.specs[other].boat == boat]
        if self.repair or not own:
            return None

        def crew(lineup: Lineup) -> list[object]:
            seating = lineup.seating
            return [
                seating.keys(),
                set(lineup.paddlers),
                lineup.drummer,
                lineup.steer,
                lineup.rules,
                lineup.people,
            ]

        earlier, now = self.lineups[own[-1]], self.lineups[index]
        is_as_good = earlier.balance.error <= now.balance.error and len(earlier.strokes) >= len(now.strokes)
        return self.seatings[own[-1]] if crew(earlier) == crew(now) and is_as_good else None

    def tied_heats(self) -> list[list[Group]]:
        """The heats in runs that can each be counted alone.

        Limits on races tie all of them. Close starts tie some, and so do two crews of one class.
        """
        if self.has_limits:
            return [self.heats]
        lineups = [spec.lineup for spec in self.specs]
        groups = [*close_groups(lineups), *rival_groups(lineups)]
        tied = {heat for group in groups for heat in range(min(group) + 1, max(group) + 1)}
        runs: list[list[Group]] = []
        for heat in self.heats:
            if self.specs[heat[0]].heat not in tied:
                runs.append([])
            runs[-1].append(heat)
        return runs

    def are_alike(self, heat: Group, other: Group) -> bool:
        """Whether two heats have the same boats, rules, goal and people."""

        def asked(boats: Group) -> list[object]:
            specs = [self.specs[index] for index in boats]
            rules = (spec.lineup.rules for spec in specs)
            return [self.available(boats), specs[0].goal, specs[0].lineup.people, *rules]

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
        return {name for index in group for name in self.specs[index].homes.values()}

    def available(self, heat: Group) -> set[str]:
        spec = self.specs[heat[0]]
        return {p.name for p in spec.lineup.people if p.name in spec.pool and not why_out(spec.lineup, p)}

    def paddlers(self, index: int) -> int:
        return len(self.seatings[index].keys() - set(ENDS))

    def errors(self, heat: Group) -> tuple[float, float]:
        """Return the error of a heat's worst boat, and the total of all its boats."""
        errors = [self.lineups[index].balance.error for index in heat]
        return max(errors), round(sum(errors), 6)

    def keep(self, group: Group, seatings: Sequence[Seating]) -> None:
        for index, seating in zip(group, seatings, strict=True):
            self.seatings[index] = seating
            self.lineups[index] = self.specs[index].lineup.reseated(seating)

    def can_stay(self, heat: Group) -> bool:
        """Whether an untouched heat has been left its own people, each with their task."""

        def tasks(seating: Seating) -> dict[str, bool]:
            return {name: place in ENDS for place, name in seating.items()}

        specs = {index: self.specs[index] for index in heat}
        return all(
            spec.untouched and tasks(spec.homes) == tasks(self.seatings[i]) for i, spec in specs.items()
        )

    def set_sizes(self, group: Group, free: bool = False) -> None:
        """Hold each boat to the number of paddlers that it has now, or leave that ``free``."""
        for index in group:
            self.specs[index] = replace(self.specs[index], paddlers=None if free else self.paddlers(index))

    def fix_crossers(self, heat: Group) -> None:
        """From now on, nobody crosses but those who do so in the seatings of ``heat``, or did before."""
        crossers = {name for index in heat for name in self.lineups[index].across()}
        for index in heat:
            spec = self.specs[index]
            self.specs[index] = replace(spec, crossers=crossers.union(spec.across))

    def open_boats(self, group: Group) -> None:
        """Let a repair seat people in any of these boats, and change their sizes."""
        for index in group:
            spec = self.specs[index]
            # A boat that is judged by sums would be judged otherwise at another size.
            is_fixed = len(group) == 1 or spec.lineup.rules.balance == "sums"
            size = spec.paddlers if is_fixed else None
            self.specs[index] = replace(spec, pool=self.given[index].pool, paddlers=size)

    def close_boats(self, heat: Group) -> None:
        """Keep those under repair out of the heat's other boats, unless the seatings so far have moved one."""
        owners = {name: index for index in heat for name in self.specs[index].homes.values()}
        if all(owners.get(name, index) == index for index in heat for name in self.seatings[index].values()):
            reserves = self.available(heat) - owners.keys()
            for index in heat:
                spec = self.specs[index]
                self.specs[index] = replace(spec, pool={*spec.homes.values(), *reserves})

    def narrow_pools(self, group: Group, names: set[str]) -> None:
        """Leave everyone but ``names`` out of the later models of these boats."""
        for index in group:
            self.specs[index] = replace(self.specs[index], pool=names.intersection(self.specs[index].pool))

    def limit_proof(self, group: Group, proven: bool) -> None:
        """Record that the boats of ``group`` are not proven best, unless ``proven``."""
        for index in group:
            self.proven[index] &= proven
