"""Priorities 9 to 11: the best seats for a crew whose members, shape and error are settled."""

from dataclasses import replace

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.seats import ENDS, row_of, side_of
from dbpartition.coach.model.trim import front_back
from dbpartition.coach.planner.encoding import balance
from dbpartition.coach.planner.encoding.boat import BoatModel, SeatCosts
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.goals import moved
from dbpartition.coach.planner.encoding.hard_rules import hard_rules
from dbpartition.coach.planner.encoding.seat_costs import UNMET_WISH, WISH_POINT, seat_costs
from dbpartition.coach.planner.search.goal_solver import GoalSolver
from dbpartition.coach.planner.search.last_swaps import SwapSearch
from dbpartition.coach.rules import TOGETHER, paired
from dbpartition.solver.linear import Linear, Model, total, weighted


def with_best_seats(spec: BoatSpec, seating: Seating, work: float) -> Seating:
    """Rearrange the paddlers of ``seating``: first with the solver, for their wishes, and then by swaps.

    Swaps level most boats far sooner than the solver does, so it is asked for that only where they fail.
    """
    taken = [seat for seat in spec.lineup.rules.seats if seat in seating]
    if not taken or (spec.repair and seating.items() <= spec.homes.items()):
        return seating
    spec = replace(spec, crew=seating, taken=taken, crossers=spec.lineup.across(seating))
    if spec.repair:  # Here a move costs more than a stroke, so the strokes who were kept must stay in front.
        behind = [seat for seat in taken if row_of(seat) > row_of(taken[0])]
        strokes = spec.lineup.reseated(seating).strokes
        kept = {name: [*behind, *spec.barred.get(name, ())] for name in strokes}
        spec = replace(spec, barred={**spec.barred, **kept})
    costs = seat_costs(spec, seating)
    solver = _SeatSolver(spec, seating, costs)
    swaps = _swaps(spec, solver.cheapest(work), costs)
    seating = swaps.best()
    if swaps.is_level or (levelled := solver.more_level(seating, work)) is None:
        return seating
    return _swaps(spec, levelled, costs).best()


class _SeatSolver:
    """A model of one crew's seats, with no more error than ``seating`` has."""

    def __init__(self, spec: BoatSpec, seating: Seating, costs: SeatCosts) -> None:
        model = Model()
        self.boat = boat = BoatModel(model, spec, Detail.TRIM, costs)
        model.require(*hard_rules(boat))
        error = balance.error(boat, boat.rules.tolerance)
        self.cost = boat.cost() + UNMET_WISH * WISH_POINT * _rows_between_friends(boat)
        self.search = GoalSolver(model)
        self.search.start_from(boat.choices(seating), [error, self.cost])
        self.search.hold([error])
        if spec.repair:  # The fewest moves have been searched for, and need no second proof.
            model.require(moved(boat) >= self.search.value(moved(boat)))

    def cheapest(self, work: float) -> Seating:
        self.search.minimise([self.cost], work)
        return self.boat.seating(self.search.values)

    def more_level(self, seating: Seating, work: float) -> Seating | None:
        """Return a seating that is more level than ``seating`` and costs no more, if one is found."""
        search = self.search
        unlevel = balance.error(self.boat, self.boat.spec.level)
        # Swaps reckon in fractions, so at a tolerance's very edge the model may refuse their seating.
        if not search.try_from(self.boat.choices(seating), [self.cost, unlevel]):
            return None
        search.hold([self.cost])
        before = search.value(unlevel)
        search.minimise([unlevel], work)
        return self.boat.seating(search.values) if search.value(unlevel) < before else None


def _swaps(spec: BoatSpec, seating: Seating, costs: SeatCosts) -> SwapSearch:
    return SwapSearch(spec, seating, _within_reach(spec, seating, costs))


def _rows_between_friends(boat: BoatModel) -> Linear:
    """Count the rows between those who are kept together, since they would rather share one."""

    def row(name: str) -> Linear:
        return weighted((row_of(seat), boat.at(name, [seat])) for seat in boat.shape.taken)

    pairs = [pair for pair in TOGETHER.pairs(boat.spec.lineup) if boat.costs.keys() >= set(pair)]
    return total(boat.model.size_of(row(one) - row(other)) for one, other in pairs)


def _within_reach(spec: BoatSpec, seating: Seating, costs: SeatCosts) -> SeatCosts:
    """Keep the costs of only those seats that a paddler can take without harm to a rule about several people."""
    people = spec.lineup.by_name
    tied = paired(spec.lineup)
    halves = front_back(spec.lineup.rules, "sums").levers
    reach = {}
    for own, name in seating.items():
        if own not in ENDS:
            seats = costs[name].keys() & spec.places_for(people[name])
            if name in tied or people[name].stroke_pair:
                seats = {seat for seat in seats if row_of(seat) == row_of(own)}
            if spec.unlike:
                seats = {s for s in seats if side_of(s) == side_of(own) and halves[s] == halves[own]}
            reach[name] = {seat: cost for seat, cost in costs[name].items() if seat in seats}
    return reach
