"""The order of the goals, for each kind of question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.encoding import continuity, goals, strength
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.solver.linear import Linear

Goal = Callable[[DayModel], Linear]


@dataclass(frozen=True)
class Priorities:
    """In order: ``counts``, the least error, ``last_resorts``, ``people``, and then ``ties``, which no proof covers.

    ``ties`` are broken a heat at a time, after ``crew_ties`` have been for all the races of each crew.
    """

    counts: Sequence[Goal]
    people: Sequence[Goal]
    ties: Sequence[Goal]
    crew_ties: Sequence[Goal] = ()
    last_resorts: Sequence[Goal] = ()
    """What is done for less error only if it brings every boat within tolerance."""
    rough_errors: bool = False
    """Between boats, errors are told apart to a kilogram: sharing out the last grams would leave no other choice."""


def costs_of(wanted: Sequence[Goal], day: DayModel) -> list[Linear]:
    return [goal(day) for goal in wanted]


_ENDS = (goals.no_steer, goals.no_drummer)
_STAYING = (goals.dropped, goals.transfers)
_FILLING = (
    goals.confirmed_ashore,
    goals.empty_seats,
    goals.shape_faults,
    goals.uneven_boats,
    goals.lone_paddlers,
)
_FILLING_RACES = (goals.too_few_to_race, *_FILLING, goals.empty_seats_of_first_choice)
_SEATED = (*_ENDS, goals.dropped, goals.confirmed_ashore, goals.empty_seats, goals.shape_faults)
_STROKES = (goals.strokes_missing, goals.empty_rows)
BEFORE_MOVES = (goals.concessions, goals.strokes_lost, goals.empty_rows)
_MENDING = (*BEFORE_MOVES, goals.moves, goals.strokes_missing)
_CROSSING = (goals.crossings, goals.crossings_again)
_STRONGEST = (strength.untried, strength.weakness)
_FIRST_CHOICE = (strength.untried_of_first_choice, strength.weakness_of_first_choice)
_PIECES = (strength.mismatch, *_FIRST_CHOICE, strength.untried_out_of_rank, strength.out_of_rank)
_SAME_CREW = (continuity.no_lasting_stroke, continuity.newcomers)
_SAME_SEATS = (goals.side_changes, goals.shape_changes)
_CREWS = (
    *_FIRST_CHOICE,
    continuity.steer_changes,
    continuity.stroke_changes,
    continuity.borrowed_ends,
    goals.uneven_races,
)

LEAST_CHANGE = (goals.concessions, goals.dropped, goals.strokes_missing, goals.side_changes)

STRONGEST = Priorities(
    counts=(*_ENDS, *_FILLING),
    people=(goals.concessions, *_STROKES, *_STRONGEST),
    ties=(goals.paddlers_at_ends, goals.off_centre, goals.heel),
)
SHARED = Priorities(
    counts=STRONGEST.counts,
    people=(*_STROKES, goals.uneven_races),
    ties=(*_SAME_SEATS, goals.back_to_back, strength.weakness, goals.off_centre),
)
PRACTICE = Priorities(
    counts=STRONGEST.counts,
    people=(*_STROKES, *_PIECES),
    ties=(goals.unwanted_sides, *_SAME_SEATS, goals.off_centre),
    last_resorts=_CROSSING,
    rough_errors=True,
)
ANOTHER_BOAT = replace(PRACTICE, people=(*_STROKES, goals.transfers, *_PIECES))
"""For a practice that has outgrown its boats: no more people leave them than the new one needs."""
REGATTA = Priorities(
    counts=(*_ENDS, *_FILLING_RACES),
    people=(*_STROKES, *_CREWS),
    ties=(*_SAME_CREW, *_SAME_SEATS, goals.paddlers_at_ends, goals.off_centre),
    crew_ties=_SAME_CREW,
    rough_errors=True,
)

REPAIR = Priorities(
    counts=(*_ENDS, *_STAYING, *_FILLING),
    people=(*_MENDING, *_STRONGEST),
    ties=(goals.end_changes,),
)
REPAIR_IN_DAY = Priorities(
    counts=REPAIR.counts,
    people=(*_MENDING, goals.uneven_races),
    ties=(goals.end_changes, strength.weakness),
)
REPAIR_AT_PRACTICE = replace(
    REPAIR_IN_DAY, counts=(*_SEATED, goals.transfers, goals.uneven_boats), last_resorts=_CROSSING
)
BETWEEN_BOATS = Priorities(
    counts=(*_SEATED, goals.uneven_boats),
    people=(goals.strokes_lost, goals.side_changes),
    ties=(),
    last_resorts=(*_CROSSING, goals.transfers),
    rough_errors=True,
)
"""For the step of a repair that settles who crosses, and who changes boats."""
REPAIR_IN_REGATTA = Priorities(
    counts=(*_ENDS, *_STAYING, *_FILLING_RACES, goals.end_changes_in_untouched),
    people=(*_MENDING, *_CREWS),
    ties=(goals.end_changes, continuity.newcomers),
    rough_errors=True,
)
FOR_A_STROKE = replace(
    REPAIR_IN_REGATTA,
    counts=(*_ENDS, *_FILLING_RACES),
    people=(goals.concessions, goals.strokes_lost, goals.dropped, goals.empty_rows, goals.moves, *_CREWS),
)
"""For the repair of a race for the strongest crew, in which a paddler may step out so that a stroke can come in."""


def for_planning(plan: Plan) -> Priorities:
    if plan.is_regatta:
        return REGATTA
    return PRACTICE if plan.is_practice else SHARED


def for_repair(plan: Plan) -> Priorities:
    if plan.is_regatta:
        return REPAIR_IN_REGATTA
    if plan.is_practice:
        return REPAIR_AT_PRACTICE
    return REPAIR if plan.lone else REPAIR_IN_DAY
