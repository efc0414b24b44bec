"""One boat or many as one CP-SAT model, with the rules that tie boats and heats together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from dbpartition.coach.legality import least_races
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.planner.boat import BoatModel, Slot, total


class DayModel:
    """``raced`` is None unless ``slots`` and the lineups in ``raced`` make up a whole day."""

    def __init__(self, slots: Sequence[Slot], raced: Sequence[Lineup] | None = None) -> None:
        self.model = CpModel()
        self.boats = [BoatModel(self.model, slot) for slot in slots]
        self.people = slots[-1].lineup.people
        turns: dict[tuple[str, int], list[LinearExpr]] = defaultdict(list)
        for boat in self.boats:
            for name, aboard in boat.aboard.items():
                turns[name, boat.slot.lineup.heat or 1].append(aboard)
        self.races: dict[str, dict[int, LinearExpr | int]] = defaultdict(dict)
        for (name, heat), boats in turns.items():
            self.races[name][heat] = boats[0] if len(boats) == 1 else self.model.new_bool_var("")
            if len(boats) > 1:
                self.model.add(self.races[name][heat] == sum(boats))
        for slot in slots:
            for person in slot.lineup.people:
                if slot.lineup.must_seat(person):
                    self.model.add(self.races[person.name].get(slot.lineup.heat or 1, 0) == 1)
        if raced is not None:
            self._limit_races(raced, [slot.lineup for slot in slots])

    def _limit_races(self, raced: Sequence[Lineup], open_: Sequence[Lineup]) -> None:
        past: dict[str, int] = defaultdict(int)
        for lineup in raced:
            for name in lineup.seating.values():
                self.races[name][lineup.heat or 1] = 1
                past[name] += 1
        for person in self.people:
            count = sum(self.races[person.name].values())
            if least := least_races(person, [*raced, *open_]):
                self.model.add(count >= least)
            if person.max_races is not None:
                self.model.add(count <= max(person.max_races, past[person.name]))

    def each(self, cost: Callable[[BoatModel], LinearExpr]) -> LinearExpr:
        return total((1, cost(boat)) for boat in self.boats)

    def vacancies(self) -> LinearExpr:
        return self.each(lambda boat: boat.vacancies(3 * len(self.boats) + 1))

    def error(self) -> LinearExpr:
        return self.each(lambda boat: boat.error)

    def shortfalls(self) -> LinearExpr:
        """Least when the boats are equally full."""
        return self.each(lambda b: self._square(b.rules.capacity - b.paddlers, b.rules.capacity))

    def unfairness(self) -> LinearExpr:
        """The sum of each person's races squared, which is least when they are shared most evenly."""
        return total((1, self._square(sum(heats.values()), len(heats))) for heats in self.races.values())

    def back_to_back(self) -> LinearExpr:
        pairs = []
        for heats in self.races.values():
            for first, second in pairwise(sorted(heats)):
                if second == first + 1:
                    pairs.append(both := self.model.new_bool_var(""))
                    self.model.add(both >= heats[first] + heats[second] - 1)
        return total((1, both) for both in pairs)

    def changes(self) -> LinearExpr:
        """How many people a repair moves, into, out of or within the boats."""
        return self.each(lambda b: b.newcomers() + total((1, 1 - stays) for stays in b.stays().values()))

    def seat_changes(self, heat: int) -> LinearExpr:
        """How many who race in ``heat`` are not at their homes. Resting is no change."""
        boats = [boat for boat in self.boats if boat.slot.lineup.heat == heat]
        return total(
            (1, self.races[name].get(heat, 0) - stays) for b in boats for name, stays in b.stays().items()
        )

    def choices(self, seatings: Sequence[Seating]) -> list[tuple[IntVar, bool]]:
        return [
            pair for boat, seating in zip(self.boats, seatings, strict=True) for pair in boat.choices(seating)
        ]

    def seatings(self, values: Sequence[int]) -> list[Seating]:
        return [boat.seating(values) for boat in self.boats]

    def _square(self, count: LinearExpr | int, most: int) -> LinearExpr:
        steps = [self.model.new_bool_var("") for _ in range(most)]
        self.model.add(total((1, step) for step in steps) == count)
        return total((2 * index + 1, step) for index, step in enumerate(steps))
