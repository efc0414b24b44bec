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
    """Rearrange the paddlers of ``seating``: first with the solver, for their wishes, and then by swaps."""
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
    seating = _solved(spec, seating, costs, work)
    return SwapSearch(spec, seating, _within_reach(spec, seating, costs)).best()


def _solved(spec: BoatSpec, seating: Seating, costs: SeatCosts, work: float) -> Seating:
    """Find the seats that cost least, and then the most level of those, with no more error than ``seating`` has."""
    model = Model()
    boat = BoatModel(model, spec, Detail.TRIM, costs)
    model.require(*hard_rules(boat))
    error = balance.error(boat, boat.rules.tolerance)
    cost = boat.cost() + UNMET_WISH * WISH_POINT * _rows_between_friends(boat)
    unlevel = balance.error(boat, spec.level)
    search = GoalSolver(model)
    search.start_from(boat.choices(seating), [error, cost, unlevel])
    search.hold([error])
    if spec.repair:  # The fewest moves have been searched for, and need no second proof.
        model.require(moved(boat) >= search.value(moved(boat)))
    search.minimise([cost], work)
    search.minimise([unlevel], work)
    return boat.seating(search.values)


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
