"""Who sits where in one boat, as variables of a linear model.

Seats that weigh alike at the model's level of detail form a *block*: a side, a quadrant, or a single seat.
Most people have one variable for each block. Only where a rule or a goal tells seats apart does someone get
a variable for a seat itself, which keeps the models small and free of symmetry.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import ENDS, row_of, side_of
from dbpartition.coach.model.trim import front_back
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.shape import shape_of
from dbpartition.coach.rules import paired, places_for, why_out
from dbpartition.solver.linear import Constraint, Linear, Model, Values, total, weighted

Spot = tuple[str, ...]
"""A block or one place. Whoever has it may be dealt any of its places."""

SeatCosts = Mapping[str, Mapping[str, int]]
"""What it costs to have each paddler in each seat."""


class BoatModel:
    """Adds one boat to ``model``. ``sits``, ``aboard`` and ``paddles`` hold each person's variables, by name."""

    def __init__(self, model: Model, spec: BoatSpec, detail: Detail, costs: SeatCosts | None = None) -> None:
        self.model = model
        self.spec = spec
        self.detail = detail
        self.costs = costs or {}
        self.rules = spec.lineup.rules
        self.shape = shape_of(model, spec)
        self.blocks = self._blocks()
        self._sides = {
            side: frozenset(seat for seat in self.shape.taken if side_of(seat) == side)
            for side in ("left", "right")
        }
        self._paired = paired(spec.lineup)
        self._homes = {name: place for place, name in spec.homes.items()}

        self.people: dict[str, Person] = {}
        self.sits: dict[str, dict[Spot, Linear]] = {}
        for person in spec.lineup.people:
            ready = person.name in spec.pool and not why_out(spec.lineup, person)
            if ready and (spots := self._spots(person)):
                self.people[person.name] = person
                self.sits[person.name] = {spot: model.boolean() for spot in spots}
        self.aboard = {name: self._aboard(name) for name in self.people}
        self.paddles = {name: self.aboard[name] - self.at(name, ENDS) for name in self.people}
        self.paddlers = total(self.shape.taken.values())
        self.filled = {end: total(self.at(name, [end]) for name in self.people) for end in ENDS}
        self._fill_places()

    def at(self, name: str, places: Collection[str]) -> Linear:
        """Whether someone is sure to be at one of ``places``."""
        spots = self.sits.get(name, {})
        within = frozenset(places).issuperset
        return total([sits for spot, sits in spots.items() if within(spot)])

    def on_side(self, name: str, side: str) -> Linear:
        return self.at(name, self._sides[side])

    def cost(self) -> Linear:
        """The sum of the seat costs that the model was given."""
        return weighted(
            (max(costs.get(place, 0) for place in spot), sits)
            for name, costs in self.costs.items()
            for spot, sits in self.sits[name].items()
        )

    def seats_in(self, rows: Iterable[int]) -> set[str]:
        wanted = set(rows)
        return {seat for seat in self.shape.taken if row_of(seat) in wanted}

    def choices(self, seating: Seating) -> list[Constraint]:
        """Return the constraints that make the boat this ``seating``. They cannot be met if it is not allowed."""
        chosen = [self.paddlers + total(self.filled.values()) <= len(seating)]
        for place, name in seating.items():
            spots = self.sits.get(name, {})
            narrowest = min((spot for spot in spots if place in spot), key=len, default=())
            chosen.append(spots.get(narrowest, Linear()) >= 1)
        return chosen + [taken.equals(int(seat in seating)) for seat, taken in self.shape.taken.items()]

    def seating(self, values: Values) -> Seating:
        """Read a seating from a solution, by dealing out each block's seats. Whoever can keep their home does."""
        spots = {
            name: spot for name in self.people for spot, sits in self.sits[name].items() if sits.value(values)
        }
        free = {seat for seat, taken in self.shape.taken.items() if taken.value(values)} | set(ENDS)
        seating = {}
        for name in sorted(spots, key=lambda n: (len(spots[n]) > 1, self._homes.get(n) not in spots[n])):
            places = [place for place in spots[name] if place in free]
            place = self._homes[name] if self._homes.get(name) in places else places[0]
            seating[place] = name
            free.remove(place)
        return seating

    def _blocks(self) -> list[Spot]:
        levers = self.spec.trim.levers
        halves = front_back(self.rules, "sums").levers
        blocks = defaultdict(list)
        for seat in self.shape.taken:
            lever = levers[seat] if self.detail is Detail.TRIM else None
            half = halves[seat] if self.spec.unlike else None
            blocks[side_of(seat), lever, half].append(seat)
        return [tuple(seats) for seats in blocks.values()]

    def _spots(self, person: Person) -> list[Spot]:
        allowed = self._allowed(person)
        costs = self.costs.get(person.name, {})
        singled_out = set()
        if person.stroke:
            singled_out |= self.seats_in(self.shape.first)
        if self.spec.repair and self.detail is Detail.TRIM and person.name in self._homes:
            singled_out.add(self._homes[person.name])
        seat_matters = person.stroke_pair or person.name in self._paired
        spots: list[Spot] = [(end,) for end in ENDS if end in allowed]
        for block in self.blocks:
            if len(block) > 1 and allowed.issuperset(block) and not seat_matters:
                dearest = max(costs.get(seat, 0) for seat in block) if costs else 0
                cheaper = {seat for seat in block if costs.get(seat, 0) < dearest} if dearest else ()
                spots += [block, *((seat,) for seat in block if seat in singled_out or seat in cheaper)]
            else:
                spots += [(seat,) for seat in block if seat in allowed]
        return spots

    def _allowed(self, person: Person) -> set[str]:
        spec = self.spec
        allowed = spec.places_for(person)
        if spec.concession:
            allowed |= set(places_for(spec.lineup, spec.concession.make(person)))
        if spec.crew is None:
            return allowed
        if person.name not in spec.crew.values():
            return set()
        own_end = {end for end in ENDS if spec.crew.get(end) == person.name}
        return own_end or allowed - set(ENDS)

    def _aboard(self, name: str) -> Linear:
        aboard = self.model.boolean() if self.spec.crew is None else Linear(constant=1)
        self.model.require(total(self.sits[name].values()).equals(aboard))
        return aboard

    def _fill_places(self) -> None:
        takers = defaultdict(list)
        for spots in self.sits.values():
            for spot, sits in spots.items():
                takers[spot].append(sits)
        taken = self.shape.taken
        for block in self.blocks:
            spots_within = dict.fromkeys([block, *((seat,) for seat in block)])
            seated = total(sits for spot in spots_within for sits in takers[spot])
            self.model.require(seated.equals(total(taken[seat] for seat in block)))
            if len(block) > 1:
                self.model.require(*(total(takers[seat,]) <= taken[seat] for seat in block if takers[seat,]))
        self.model.require(*(filled <= 1 for filled in self.filled.values()))
        # This follows from the above, and lets a solver count people without looking at seats.
        self.model.require(self.paddlers.equals(total(self.paddles.values())))
        if self.spec.paddlers is not None:
            self.model.require(self.paddlers.equals(self.spec.paddlers))
