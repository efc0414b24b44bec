"""One boat or many as one model, with the rules that tie boats and heats together."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.hard_rules import hard_rules
from dbpartition.coach.rules import must_seat
from dbpartition.coach.rules.races import least_races
from dbpartition.solver.linear import Constraint, Linear, Model, Values, total


def close_groups(lineups: Sequence[Lineup]) -> list[list[int]]:
    """The largest groups of heats that all start too close together to share anybody, in the order of the day."""
    races = {lineup.heat or 1: lineup.race for lineup in lineups if lineup.race and lineup.race.time}
    in_order = sorted(races, key=lambda heat: (races[heat].time, heat))
    starts = [races[heat].start or 0 for heat in in_order]
    groups: list[list[int]] = []
    for place in range(len(in_order)):
        # Raced heats may have an older rest than the last, which is the one in force.
        group = in_order[place : bisect_left(starts, starts[place] + races[in_order[-1]].least_gap)]
        if len(group) > 1 and not (groups and groups[-1][-1] == group[-1]):
            groups.append(group)
    return groups


def rival_groups(lineups: Sequence[Lineup]) -> list[list[int]]:
    """The heats of each class in which several crews must do without each other's paddlers."""
    divisions = defaultdict(list)
    for lineup in lineups:
        if division := lineup.division:
            divisions[division].append(lineup)
    shared = [races for races in divisions.values() if len({race.team for race in races}) > 1]
    return [sorted(race.heat or 1 for race in races) for races in shared]


class DayModel:
    """A model of the boats in ``specs``, under every hard rule.

    ``settled`` holds the day's other boats, as they are seated. It is None for a boat that is on its own.
    """

    def __init__(self, specs: Sequence[BoatSpec], settled: Sequence[Lineup] | None, detail: Detail) -> None:
        races = {spec.heat for spec in specs if spec.lineup.team}
        self.model = Model(nearly_whole=len(races) > 1 and detail < Detail.TRIM)
        self.settled = settled or ()
        self.boats = [BoatModel(self.model, spec, detail) for spec in specs]
        self.races: dict[str, dict[int, Linear]] = defaultdict(dict)
        """Whether each person is aboard in each heat."""
        for boat in self.boats:
            self.model.require(*hard_rules(boat))
        self._count_races(self.settled)
        self.race_counts = {name: total(heats.values()) for name, heats in self.races.items()}
        """How many races each person has in the whole day."""
        for spec in specs:
            for person in spec.lineup.people:
                if must_seat(spec.lineup, person):
                    self.model.require(self.in_heat(person.name, spec.heat) >= 1)
        if settled is not None:
            self._limit_races([spec.lineup for spec in specs], settled)
        self._rest_between_races()
        for heats in rival_groups([*self.settled, *(spec.lineup for spec in specs)]):
            self._paddle_for_one_crew(heats)

    def in_heat(self, name: str, heat: int) -> Linear:
        return self.races[name].get(heat, Linear())

    def each(self, cost: Callable[[BoatModel], Linear]) -> Linear:
        return total(cost(boat) for boat in self.boats)

    def choices(self, seatings: Sequence[Seating]) -> list[Constraint]:
        pairs = zip(self.boats, seatings, strict=True)
        return [choice for boat, seating in pairs for choice in boat.choices(seating)]

    def seatings(self, values: Values) -> list[Seating]:
        return [boat.seating(values) for boat in self.boats]

    def _count_races(self, settled: Sequence[Lineup]) -> None:
        turns = defaultdict(list)
        for boat in self.boats:
            for name, aboard in boat.aboard.items():
                turns[name, boat.spec.heat].append(aboard)
        searched = {boat.spec.heat for boat in self.boats}
        certain = Linear(constant=1)
        for lineup in settled:
            heat = lineup.heat or 1
            for name in lineup.seating.values():
                if heat in searched:
                    turns[name, heat].append(certain)
                else:
                    self.races[name][heat] = certain
        for (name, heat), boats in turns.items():
            if len(boats) == 1:
                self.races[name][heat] = boats[0]
            else:
                self.races[name][heat] = self.model.boolean()
                self.model.require(self.races[name][heat].equals(total(boats)))

    def _rest_between_races(self) -> None:
        searched = {boat.spec.heat for boat in self.boats}
        groups = close_groups([*self.settled, *(boat.spec.lineup for boat in self.boats)])
        for heats in filter(searched.intersection, groups):
            for races in self.races.values():
                starts = total(races[heat] for heat in heats if heat in races)
                # Two races that are settled may clash, which no choice here can mend.
                most = max(1, starts.constant)
                if self.model.span(starts)[1] > most:
                    self.model.require(starts <= most)

    def _paddle_for_one_crew(self, heats: Collection[int]) -> None:
        """Let nobody paddle for two of the crews that race in ``heats``."""
        pledged = defaultdict(set)
        for lineup in self.settled:
            for name in lineup.paddlers if lineup.heat in heats else ():
                pledged[name].add(lineup.team)
        turns: dict[str, dict[str | None, list[Linear]]] = defaultdict(lambda: defaultdict(list))
        for boat in self.boats:
            team = boat.spec.lineup.team
            for name, paddles in boat.paddles.items() if boat.spec.heat in heats else ():
                if pledged[name] - {team}:
                    self.model.require(paddles <= 0)
                else:
                    turns[name][team].append(paddles)
        for teams in turns.values():
            if len(teams) > 1:
                self.model.require(total(map(self.model.greatest_of, teams.values())) <= 1)

    def _limit_races(self, lineups: Sequence[Lineup], settled: Sequence[Lineup]) -> None:
        day = [*settled, *lineups]
        latest = max(day, key=lambda lineup: lineup.heat or 1)
        for person in latest.people:
            count = self.race_counts.get(person.name, Linear())
            if least := least_races(person, day):
                # It may be too late for that many, which is no reason to refuse a repair.
                _, within_reach = self.model.span(count)
                self.model.require(
                    count >= (min(least, within_reach) if self.boats[0].spec.repair else least)
                )
            if person.max_races is not None:
                # Races that have been run cannot be taken back.
                self.model.require(count <= max(person.max_races, count.constant))
