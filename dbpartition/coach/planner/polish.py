"""Priorities 9 to 11: the best seats for a crew whose members, shape and error are settled."""

from dataclasses import replace

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.seats import ENDS, row_of, side_of
from dbpartition.coach.model.trim import front_back
from dbpartition.coach.planner import balance
from dbpartition.coach.planner.boat import BoatModel, SeatCosts
from dbpartition.coach.planner.constraints import hard_rules
from dbpartition.coach.planner.finish import Finish
from dbpartition.coach.planner.search import Search
from dbpartition.coach.planner.slot import Detail, Slot
from dbpartition.coach.planner.wishes import UNMET_WISH, WISH_POINT, seat_costs
from dbpartition.coach.rules import TOGETHER, paired, places_for
from dbpartition.solver.linear import Linear, Model, total, weighted

PART = 0.02
"""The part of the time limit that each search may take: they improve little after it."""


def polished(slot: Slot, seating: Seating, time_limit: float) -> Seating:
    taken = [seat for seat in slot.lineup.rules.seats if seat in seating]
    if not taken or (slot.repair and seating.items() <= slot.homes.items()):
        return seating
    slot = replace(slot, crew=seating, taken=taken)
    costs = seat_costs(slot, seating)
    seating = _solved(slot, seating, costs, PART * time_limit)
    return Finish(slot, seating, _within_reach(slot, seating, costs)).best()


def _solved(slot: Slot, seating: Seating, costs: SeatCosts, work: float) -> Seating:
    model = Model()
    boat = BoatModel(model, slot, Detail.TRIM, costs)
    model.require(*hard_rules(boat))
    error = balance.error(boat, boat.rules.tolerance)
    cost = boat.cost() + UNMET_WISH * WISH_POINT * _rows_between_friends(boat)
    unlevel = balance.error(boat, slot.level)
    search = Search(model)
    search.start_from(boat.choices(seating), [error, cost, unlevel])
    search.hold([error])
    search.minimise([cost], work)
    search.minimise([unlevel], work)
    return boat.seating(search.values)


def _rows_between_friends(boat: BoatModel) -> Linear:
    """Those who are kept together would rather share a row."""

    def row(name: str) -> Linear:
        return weighted((row_of(seat), boat.at(name, [seat])) for seat in boat.shape.taken)

    pairs = [pair for pair in TOGETHER.pairs(boat.slot.lineup) if boat.costs.keys() >= set(pair)]
    return total(boat.model.size_of(row(one) - row(other)) for one, other in pairs)


def _within_reach(slot: Slot, seating: Seating, costs: SeatCosts) -> SeatCosts:
    """Only the seats that each paddler can take without harm to a rule that is about several people."""
    people = slot.lineup.by_name
    tied = paired(slot.lineup)
    halves = front_back(slot.lineup.rules, "sums").levers
    reach = {}
    for own, name in seating.items():
        if own not in ENDS:
            seats = costs[name].keys() & places_for(slot.lineup, people[name])
            if name in tied or people[name].stroke_pair:
                seats = {seat for seat in seats if row_of(seat) == row_of(own)}
            if slot.unlike:
                seats = {s for s in seats if side_of(s) == side_of(own) and halves[s] == halves[own]}
            reach[name] = {seat: cost for seat, cost in costs[name].items() if seat in seats}
    return reach
