"""Priority 8 by strength: the strongest crew, and boats that are matched or ranked. Lower is better."""

import math
import statistics
from collections.abc import Iterable, Mapping, Sequence

from dbpartition.coach.model.makeup import measure_of
from dbpartition.coach.model.people import Person
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.solver.linear import Linear, total, weighted

STRENGTH_DIGITS = 5

MATCHED_SECONDS = 0.5
MATCHED_DEVIATIONS = 0.05
"""How close matched boats are by scores or ranks. In most clubs it is what half a second is to their times."""
STEPS_IN_A_MATCH = 50


def weakness(day: DayModel) -> Linear:
    """The paddlers' total time, or how far their scores lie below the best."""
    return _weakness_of(day.boats)


def weakness_of_first_choice(day: DayModel) -> Linear:
    """The weakness of only those boats that ask for the strongest crew, or are the first of ranked boats."""
    return _weakness_of([boat for boat in day.boats if boat.spec.chooses_first])


def out_of_rank(day: DayModel) -> Linear:
    """A cost that is least when each of the later ranked boats is stronger than the next."""
    return weighted((factor, _weakness_of([boat])) for factor, boat in _later_ranked(day))


def untried(day: DayModel) -> Linear:
    """How many paddlers have no result. Where the strongest are chosen, this comes before their weakness."""
    return day.each(_untried_in)


def untried_of_first_choice(day: DayModel) -> Linear:
    return total(_untried_in(boat) for boat in day.boats if boat.spec.chooses_first)


def untried_out_of_rank(day: DayModel) -> Linear:
    return weighted((factor, _untried_in(boat)) for factor, boat in _later_ranked(day))


def _later_ranked(day: DayModel) -> list[tuple[int, BoatModel]]:
    """Return the ranked boats after the first, each with a factor that is higher the earlier it chooses."""
    ranked = [boat for boat in day.boats if boat.spec.goal == "ranked" and not boat.spec.chooses_first]
    last = max((boat.spec.boat for boat in day.boats), default=0)
    return [(last + 1 - boat.spec.boat, boat) for boat in ranked]


def _untried_in(boat: BoatModel) -> Linear:
    if all(person.strength is None for person in boat.people.values()):
        return Linear()
    return total(boat.paddles[name] for name, person in boat.people.items() if person.strength is None)


def mismatch(day: DayModel) -> Linear:
    """How much further apart the boats' mean strengths are than those of a match."""
    boats = [boat for boat in day.boats if boat.spec.goal == "matched" and boat.spec.paddlers]
    costs = _steps_behind(boats[0].spec.lineup.people) if boats else {}
    if not costs:
        return Linear()
    crews = [(boat.spec.paddlers or 0, _cost(boat, costs)) for boat in boats]
    crews += [
        (len(other.paddlers), Linear(constant=sum(costs[name] for name in other.paddlers)))
        for other in day.settled
    ]
    best = day.model.integer(0, max(costs.values()))
    worst = day.model.integer(0, max(costs.values()))
    for size, cost in crews:
        day.model.require(cost >= size * best, cost <= size * worst)
    # One step is kept back, for what rounding the costs may hide.
    return day.model.greatest_of([Linear(), worst - best - (STEPS_IN_A_MATCH - 1)])


def weakness_costs(people: Sequence[Person]) -> dict[str, int]:
    """What it costs to have each paddle: 0 for the strongest."""
    behind = behind_the_best(people)
    if not behind:
        return {}
    scale = 10.0 ** (STRENGTH_DIGITS - math.ceil(math.log10(max(behind.values()) / 2)))
    costs = {name: round(scale * gap) for name, gap in behind.items()}
    step = math.gcd(*costs.values())
    return {name: cost // step for name, cost in costs.items()}


def _weakness_of(boats: Sequence[BoatModel]) -> Linear:
    costs = weakness_costs(boats[-1].spec.lineup.people) if boats else {}
    return total(_cost(boat, costs) for boat in boats)


def _cost(boat: BoatModel, costs: Mapping[str, int]) -> Linear:
    return weighted((costs.get(name, 0), paddles) for name, paddles in boat.paddles.items())


def _steps_behind(people: Sequence[Person]) -> dict[str, int]:
    behind = behind_the_best(people)
    if not behind:
        return {}
    is_timed = measure_of(people) == "time"
    match = MATCHED_SECONDS if is_timed else MATCHED_DEVIATIONS * statistics.pstdev(behind.values())
    step = max(match / STEPS_IN_A_MATCH, max(behind.values()) / 10**STRENGTH_DIGITS)
    return {name: round(gap / step) for name, gap in behind.items()}


def behind_the_best(people: Iterable[Person]) -> dict[str, float]:
    """How far each person's strength is below the best. No score counts as the middle one. Empty if all are alike."""
    strengths = {person.name: person.strength for person in people}
    scores = sorted(strength for strength in strengths.values() if strength is not None)
    if not scores or math.isclose(scores[0], scores[-1], abs_tol=1e-9):
        return {}
    middle = scores[len(scores) // 2]
    return {name: scores[-1] - (middle if own is None else own) for name, own in strengths.items()}
