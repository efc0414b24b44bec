"""A boat's balance, for the solver. Weights count in thousandths of the unit."""

import math
import statistics

from dbpartition.coach.model.seats import ENDS, STEER
from dbpartition.coach.model.trim import Axis, left_right
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.coach.planner.encoding.boat_spec import LEVEL, Detail
from dbpartition.solver.linear import Linear, total, weighted

PER_UNIT = 1000


def error(boat: BoatModel, tolerance: float) -> Linear:
    """How far the axes that the model sees lie outside ``tolerance``, added up. A goal must press it down."""
    axes = []
    if boat.detail >= Detail.HEEL:
        axes.append(left_right(boat.rules))
    if boat.detail >= Detail.TRIM:
        axes.append(boat.spec.trim)
    return total(_excess(boat, axis, tolerance) for axis in axes if boat.people)


def roughly(boat: BoatModel, error: Linear) -> Linear:
    """An error in whole kilograms, rounded up once a goal presses it down."""
    step = round(LEVEL[boat.spec.lineup.unit] * PER_UNIT)
    least, most = boat.model.span(error)
    steps = boat.model.integer(math.ceil(least / step), math.ceil(most / step))
    boat.model.require(step * steps >= error)
    return steps


def heel(boat: BoatModel) -> Linear:
    """How far the sides are from level. With the crew settled, only the side of a lone paddler is in question."""
    if not boat.people or (boat.spec.crew and len(boat.spec.crew.keys() - set(ENDS)) % 2 == 0):
        return Linear()
    return _excess(boat, left_right(boat.rules), boat.spec.level)


def off_centre(boat: BoatModel) -> Linear:
    """How far the trim would be out, in whole units, if all paddlers weighed the same.

    The shape that makes this least needs no heavy people at one end, so it leaves room for every wish.
    """
    weights = [person.weight or 0 for person in boat.people.values() if person.can_paddle]
    if boat.detail is not Detail.TRIM or not weights or not boat.paddlers.terms:
        return Linear()
    axis = boat.spec.trim
    mean = round(sum(weights) / len(weights))
    gap = weighted((mean * axis.levers[seat], taken) for seat, taken in boat.shape.taken.items())
    for end in ENDS:
        gap += axis.levers[end] * weighted(
            (round(p.weight or 0), boat.at(n, [end])) for n, p in boat.people.items()
        )
    return boat.model.size_of(gap + round(axis.fixed - axis.target * axis.divisor))


def _excess(boat: BoatModel, axis: Axis, tolerance: float) -> Linear:
    model = boat.model
    weights = {name: round((person.weight or 0) * PER_UNIT) for name, person in boat.people.items()}
    stand_ins = {end: round(weight * PER_UNIT) for end, weight in boat.spec.stand_ins.items()}
    step = math.gcd(*weights.values(), *stand_ins.values()) or 1

    # The gap counts in steps, so that a solver knows which values lie between two that it can have.
    # Each place that is taken bears the usual weight, and its person adds the rest: small terms search sooner.
    usual = statistics.median_low(weights.values())
    places = {**boat.shape.taken, **boat.filled}
    load = weighted((axis.levers[place] * usual // step, taken) for place, taken in places.items())
    load += weighted(
        (axis.levers[spot[0]] * (weights[name] - usual) // step, sits)
        for name, spots in boat.sits.items()
        for spot, sits in spots.items()
    )
    load += weighted(
        (axis.levers[end] * weight // step, 1 - boat.filled[end]) for end, weight in stand_ins.items()
    )
    reach = sum(map(abs, axis.levers.values())) * max(0, *weights.values(), *stand_ins.values()) // step
    gap = model.integer(-reach, reach)
    model.require(gap.equals(load))

    centre = (axis.target * axis.divisor - axis.fixed) * PER_UNIT
    slack = tolerance * axis.divisor * PER_UNIT
    low = math.ceil(round(centre - slack, 3))
    high = math.floor(round(centre + slack, 3))

    def excess_at(steps: int) -> int:
        return math.ceil(max(0, steps * step - high, low - steps * step) / axis.divisor)

    below = math.floor(centre / step)
    least = {steps % 2: excess_at(steps) for steps in (below, below + 1)}
    excess = model.integer(min(least.values()), max(*least.values(), excess_at(reach), excess_at(-reach)))
    model.require(axis.divisor * excess >= step * gap - high, axis.divisor * excess >= low - step * gap)

    if least[0] != least[1] and not stand_ins and all(axis.levers[seat] % 2 for seat in boat.shape.taken):
        # The crew alone decides whether the gap is odd, which no search could prove in time.
        counted = boat.aboard if axis.levers[STEER] % 2 else boat.paddles
        odd = model.parity_of(total(chosen for name, chosen in counted.items() if weights[name] // step % 2))
        model.require(excess >= least[0] + (least[1] - least[0]) * odd)
    return excess
