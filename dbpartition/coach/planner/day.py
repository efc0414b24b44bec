"""One boat or many as one model, with the rules that tie boats and heats together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.planner.boat import BoatModel, Slot
from dbpartition.coach.planner.linear import Constraint, Linear, Model, Values, total, weighted
from dbpartition.coach.rules import must_seat
from dbpartition.coach.rules.races import least_races


class DayModel:
    """``raced`` is None unless ``slots`` and the lineups in ``raced`` make up a whole day."""

    def __init__(self, slots: Sequence[Slot], raced: Sequence[Lineup] | None = None) -> None:
        self.model = Model()
        self.boats = [BoatModel(self.model, slot) for slot in slots]
        self.people = slots[-1].lineup.people
        turns: dict[tuple[str, int], list[Linear]] = defaultdict(list)
        for boat in self.boats:
            for name, aboard in boat.aboard.items():
                turns[name, boat.slot.lineup.heat or 1].append(aboard)
        self.races: dict[str, dict[int, Linear]] = defaultdict(dict)
        for (name, heat), boats in turns.items():
            self.races[name][heat] = boats[0] if len(boats) == 1 else self.model.boolean()
            if len(boats) > 1:
                self.model.require(total(boats).equals(self.races[name][heat]))
        for slot in slots:
            for person in slot.lineup.people:
                if must_seat(slot.lineup, person):
                    self.model.require(self.races[person.name].get(slot.lineup.heat or 1, Linear()).equals(1))
        if raced is not None:
            self._limit_races(raced, [slot.lineup for slot in slots])

    def _limit_races(self, raced: Sequence[Lineup], open_: Sequence[Lineup]) -> None:
        past: dict[str, int] = defaultdict(int)
        for lineup in raced:
            for name in lineup.seating.values():
                self.races[name][lineup.heat or 1] = Linear(constant=1)
                past[name] += 1
        for person in self.people:
            count = total(self.races[person.name].values())
            if least := least_races(person, [*raced, *open_]):
                self.model.require(count >= least)
            if person.max_races is not None:
                self.model.require(count <= max(person.max_races, past[person.name]))

    def each(self, cost: Callable[[BoatModel], Linear]) -> Linear:
        return weighted((1, cost(boat)) for boat in self.boats)

    def vacancies(self) -> Linear:
        return self.each(lambda boat: boat.vacancies(3 * len(self.boats) + 1))

    def error(self) -> Linear:
        return self.each(lambda boat: boat.error)

    def shortfalls(self) -> Linear:
        """Least when the boats are equally full."""
        return self.each(lambda b: self._square(b.rules.capacity - b.paddlers, b.rules.capacity))

    def unfairness(self) -> Linear:
        """The sum of each person's races squared, which is least when they are shared most evenly."""
        return weighted((1, self._square(total(heats.values()), len(heats))) for heats in self.races.values())

    def back_to_back(self) -> Linear:
        pairs = []
        for heats in self.races.values():
            for first, second in pairwise(sorted(heats)):
                if second == first + 1:
                    pairs.append(both := self.model.boolean())
                    self.model.require(both >= heats[first] + heats[second] - 1)
        return weighted((1, both) for both in pairs)

    def changes(self) -> Linear:
        """How many people a repair moves, into, out of or within the boats."""
        return self.each(lambda b: b.newcomers() + weighted((1, 1 - stays) for stays in b.stays().values()))

    def seat_changes(self, heat: int) -> Linear:
        """How many who race in ``heat`` are not at their homes. Resting is no change."""
        boats = [boat for boat in self.boats if boat.slot.lineup.heat == heat]
        return weighted(
            (1, self.races[name].get(heat, 0) - stays) for b in boats for name, stays in b.stays().items()
        )

    def choices(self, seatings: Sequence[Seating]) -> list[Constraint]:
        return [
            pair for boat, seating in zip(self.boats, seatings, strict=True) for pair in boat.choices(seating)
        ]

    def seatings(self, values: Values) -> list[Seating]:
        return [boat.seating(values) for boat in self.boats]

    def _square(self, count: Linear | int, most: int) -> Linear:
        steps = [self.model.boolean() for _ in range(most)]
        self.model.require(total(steps).equals(count))
        return weighted((2 * index + 1, step) for index, step in enumerate(steps))
