"""One boat as variables of a linear model.

Seats that no rule, lever or wish tells apart form one *cell*, and there is a variable for each person and
cell. By sums, a plain boat has four cells, its quadrants. Rows within a cell are dealt out afterwards.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER
from dbpartition.coach.model.trim import Axis, front_back, left_right
from dbpartition.coach.planner.linear import Constraint, Linear, Model, Values, total, weighted
from dbpartition.coach.planner.preferences import discomfort, from_middle, weakness
from dbpartition.coach.rules import places_for, why_out
from dbpartition.coach.rules.crew import GENDERS, may_count_as
from dbpartition.core.rules import axis_error

SCALE = 10**6
"""The model counts in millionths of the unit, below which ``axis_error`` tells no weights apart."""


class Detail(IntEnum):
    """How much of a boat a model sees. Each level adds to the one before."""

    CREW = 0
    BALANCE = 1
    WISHES = 2
    ROWS = 3


@dataclass(frozen=True)
class Slot:
    """A boat to fill from ``pool``. People would like to keep their ``homes``; the ``kept`` stay aboard."""

    lineup: Lineup
    pool: Collection[str]
    homes: Seating = field(default_factory=dict)
    detail: Detail = Detail.WISHES
    kept: Collection[str] = ()


class BoatModel:
    def __init__(self, model: Model, slot: Slot) -> None:
        self.model, self.slot, self.rules = model, slot, slot.lineup.rules
        lineup = slot.lineup
        ready = [
            person for person in lineup.people if person.name in slot.pool and not why_out(lineup, person)
        ]
        allowed = {person.name: set(places_for(lineup, person)) for person in ready}
        self.people = {person.name: person for person in ready if allowed[person.name]}
        self.cells = self._cells(allowed)
        # A cell goes by the name of its first place.
        self.cell_of = {place: cell for cell, places in self.cells.items() for place in places}
        self.sits = {
            (name, cell): model.boolean()
            for name in self.people
            for cell in self.cells
            if cell in allowed[name]
        }
        self.aboard = {name: self._any(name, self.cells) for name in self.people}
        seats = [cell for cell in self.cells if cell not in ENDS]
        self.paddles = {
            name: self._any(name, seats) if allowed[name] & set(ENDS) else self.aboard[name]
            for name in self.people
        }
        for name in self.people:
            if name in slot.kept:
                model.require(self.aboard[name].equals(1))
        self.count = {cell: model.integer(0, len(places)) for cell, places in self.cells.items()}
        for cell, count in self.count.items():
            model.require(count.equals(total(sits for (_, at), sits in self.sits.items() if at == cell)))
        self.paddlers = model.integer(0, self.rules.capacity)
        model.require(self.paddlers.equals(total(self.count[cell] for cell in seats)))
        model.require(self.paddlers.equals(total(self.paddles.values())))
        if self.rules.crew == "mixed":
            self._mix()
        self.error = self._error() if slot.detail >= Detail.BALANCE and self.people else Linear()

    def _cells(self, allowed: dict[str, set[str]]) -> dict[str, list[str]]:
        rules, detail = self.rules, self.slot.detail
        levers = front_back(rules, rules.balance).levers
        kinds = list({frozenset(places): None for places in allowed.values()})
        cells: dict[object, list[str]] = {}
        for place in rules.places:
            key = (
                place if place in ENDS else place[-1],
                place in rules.empty,
                tuple(place in places for places in kinds),
                detail >= Detail.BALANCE and levers[place],
                detail >= Detail.WISHES and tuple(discomfort(p, place, rules) for p in self.people.values()),
                detail >= Detail.ROWS and from_middle(place, rules),
            )
            cells.setdefault(key, []).append(place)
        return {places[0]: places for places in cells.values()}

    def _any(self, name: str, cells: Iterable[str]) -> Linear:
        somewhere = self.model.boolean()
        self.model.require(
            somewhere.equals(total(self.sits[name, c] for c in cells if (name, c) in self.sits))
        )
        return somewhere

    def _mix(self) -> None:
        least, most = self.rules.gender_limits
        for gender in GENDERS:
            sure = [self.paddles[name] for name, person in self.people.items() if person.gender == gender]
            possible = [self.paddles[name] for name, p in self.people.items() if may_count_as(p, gender)]
            self.model.require(total(sure) >= least)
            self.model.require(total(possible) <= most)

    def _error(self) -> Linear:
        """The boat's error, in millionths of the unit times the front-back divisor."""
        fine = {name: round((person.weight or 0) * SCALE) for name, person in self.people.items()}
        step = math.gcd(*fine.values()) or 1
        weights = {name: weight // step for name, weight in fine.items()}
        lengthways = front_back(self.rules, self.rules.balance)
        sideways = self._excess(left_right(self.rules), weights, step)
        return lengthways.divisor * sideways + self._excess(lengthways, weights, step)

    def _excess(self, axis: Axis, weights: dict[str, int], step: int) -> Linear:
        """``axis_error`` as a variable. ``weights``, and so the gap, count in ``step`` millionths."""
        model, levers = self.model, axis.levers
        reach = sum(map(abs, levers.values())) * max(weights.values())
        gap = model.integer(-reach, reach)
        model.require(
            gap.equals(
                weighted((levers[cell] * weights[name], sits) for (name, cell), sits in self.sits.items())
            )
        )
        centre = round((axis.target * axis.divisor - axis.fixed) * SCALE)
        slack = round(self.rules.tolerance * axis.divisor * SCALE)
        nearest = range(centre // step, centre // step + 2)
        floors = {near % 2: int(axis_error(near * step - centre, slack)) for near in nearest}
        excess = model.integer(min(floors.values()), (reach + 2) * step + abs(centre))
        model.require(excess >= step * gap - centre - slack)
        model.require(excess >= centre - slack - step * gap)
        if floors[0] != floors[1] and all(levers[seat] % 2 for seat in self.rules.seats):
            # The crew alone decides whether the gap is odd, which no search could prove in time.
            counted = self.aboard if levers[STEER] % 2 else self.paddles
            odd, pairs = model.boolean(), model.integer(0, len(levers))
            model.require(
                weighted((weights[name] % 2, chosen) for name, chosen in counted.items()).equals(
                    2 * pairs + odd
                )
            )
            model.require(excess >= floors[0] + (floors[1] - floors[0]) * odd)
        return excess

    def vacancies(self, worth: int) -> Linear:
        """Each empty place costs ``worth``, the drum a little more, and the oar the most."""
        ends = ((worth + extra, 1 - self.count[end]) for extra, end in enumerate((DRUMMER, STEER), 1))
        return worth * (self.rules.capacity - self.paddlers) + weighted(ends)

    def stays(self) -> dict[str, Linear]:
        """For each person with a home here, whether they keep it: whoever is in its cell does."""
        homes = self.slot.homes.items()
        return {name: self.sits.get((name, self.cell_of.get(place, "")), Linear()) for place, name in homes}

    def newcomers(self) -> Linear:
        known = set(self.slot.homes.values())
        return weighted((name not in known, aboard) for name, aboard in self.aboard.items())

    def maybes(self) -> Linear:
        return weighted((p.attendance == "maybe", self.aboard[name]) for name, p in self.people.items())

    def set_aside(self) -> Linear:
        return weighted((name in self.rules.bench, aboard) for name, aboard in self.aboard.items())

    def weakness(self) -> Linear:
        costs = weakness(self.slot.lineup.people)
        return weighted((costs.get(name, 0), paddles) for name, paddles in self.paddles.items())

    def wishes(self) -> Linear:
        """People's wishes, and as many paddlers on one side as on the other."""
        lopsided = self.model.integer(0, self.rules.rows)
        sides = weighted((left_right(self.rules).levers[cell], count) for cell, count in self.count.items())
        self.model.require(lopsided >= sides, lopsided >= -sides)
        return lopsided + weighted(
            (discomfort(self.people[name], cell, self.rules), sits)
            for (name, cell), sits in self.sits.items()
        )

    def spread(self) -> Linear:
        """Weight times distance from the middle, which is least when the heavy sit there."""
        return weighted(
            (round(self.people[name].weight or 0) * from_middle(cell, self.rules), sits)
            for (name, cell), sits in self.sits.items()
        )

    def alike(self, places: dict[str, set[str]]) -> Linear:
        """How many people are in one of the ``places`` given for them."""
        return weighted((cell in places.get(name, ()), sits) for (name, cell), sits in self.sits.items())

    def choices(self, seating: Seating) -> list[Constraint]:
        """The value that ``seating`` gives each variable."""
        taken = {(name, self.cell_of[place]) for place, name in seating.items()}
        return [sits.equals(int(key in taken)) for key, sits in self.sits.items()]

    def seating(self, values: Values) -> Seating:
        return self.dealt({name: cell for (name, cell), sits in self.sits.items() if sits.value(values)})

    def dealt(self, places: dict[str, str]) -> Seating:
        """Give each person a place in the same cell as the one that ``places`` names.

        People keep their homes, or else trade them in pairs, which is easy to call out. The others fill
        in from the middle, heaviest first.
        """
        cells = {name: self.cell_of[place] for name, place in places.items()}
        homes = {name: place for place, name in self.slot.homes.items() if name in cells}
        taken = {name: home for name, home in homes.items() if self.cell_of[home] == cells[name]}
        for one, other in combinations(homes, 2):
            crossed = (cells[one], cells[other]) == (self.cell_of[homes[other]], self.cell_of[homes[one]])
            if crossed and one not in taken and other not in taken:
                taken |= {one: homes[other], other: homes[one]}
        for name in sorted(cells.keys() - taken.keys(), key=lambda n: (-(self.people[n].weight or 0), n)):
            free = (place for place in self.cells[cells[name]] if place not in taken.values())
            taken[name] = min(free, key=lambda place: from_middle(place, self.rules))
        return {place: name for name, place in taken.items()}
