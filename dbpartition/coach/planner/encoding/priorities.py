"""The order of the goals, for each kind of question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.encoding import continuity, goals, strength
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.solver.linear import Linear

Goal = Callable[[DayModel], Linear]


@dataclass(frozen=True)
class Priorities:
    """In order: ``counts``, the least error, ``people``, and then ``ties``, which no proof covers.

    ``ties`` are broken a heat at a time, after ``crew_ties`` have been for all the races of each crew.
    """

    counts: Sequence[Goal]
    people: Sequence[Goal]
    ties: Sequence[Goal]
    crew_ties: Sequence[Goal] = ()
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
_STROKES = (goals.strokes_missing, goals.empty_rows)
_MENDING = (goals.concessions, goals.empty_rows, goals.moves, goals.strokes_missing)
_SAME_CREW = (continuity.no_lasting_stroke, continuity.newcomers)
_SAME_SEATS = (goals.side_changes, goals.shape_changes)
_CREWS = (
    strength.weakness_of_first_choice,
    continuity.steer_changes,
    continuity.stroke_changes,
    continuity.borrowed_ends,
    goals.uneven_races,
)

STRONGEST = Priorities(
    counts=(*_ENDS, *_FILLING),
    people=(goals.concessions, *_STROKES, strength.weakness),
    ties=(goals.paddlers_at_ends, goals.off_centre, goals.heel),
)
SHARED = Priorities(
    counts=STRONGEST.counts,
    people=(*_STROKES, goals.uneven_races),
    ties=(*_SAME_SEATS, goals.back_to_back, strength.weakness, goals.off_centre),
)
PRACTICE = Priorities(
    counts=STRONGEST.counts,
    people=(*_STROKES, strength.mismatch, strength.weakness_of_first_choice, strength.out_of_rank),
    ties=(goals.unwanted_sides, *_SAME_SEATS, goals.off_centre),
    rough_errors=True,
)
REGATTA = Priorities(
    counts=(*_ENDS, *_FILLING_RACES),
    people=(*_STROKES, *_CREWS),
    ties=(*_SAME_CREW, *_SAME_SEATS, goals.paddlers_at_ends, goals.off_centre),
    crew_ties=_SAME_CREW,
    rough_errors=True,
)

REPAIR = Priorities(
    counts=(*_ENDS, *_STAYING, *_FILLING),
    people=(*_MENDING, strength.weakness),
    ties=(goals.end_changes,),
)
REPAIR_IN_DAY = Priorities(
    counts=REPAIR.counts,
    people=(*_MENDING, goals.uneven_races),
    ties=(goals.end_changes, strength.weakness),
)
REPAIR_IN_REGATTA = Priorities(
    counts=(*_ENDS, *_STAYING, *_FILLING_RACES),
    people=(*_MENDING, *_CREWS),
    ties=(goals.end_changes, continuity.newcomers),
    rough_errors=True,
)


def for_planning(plan: Plan) -> Priorities:
    if plan.is_regatta:
        return REGATTA
    return PRACTICE if plan.is_practice else SHARED


def for_repair(plan: Plan) -> Priorities:
    if plan.is_regatta:
        return REPAIR_IN_REGATTA
    return REPAIR if plan.lone else REPAIR_IN_DAY
