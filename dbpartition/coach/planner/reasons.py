"""Why someone is on the bench or in their seat, found by planning again with them in, or moved."""

from dataclasses import dataclass, replace

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.seats import DRUMMER, STEER, side_of
from dbpartition.coach.planner.encoding import goals
from dbpartition.coach.planner.encoding.priorities import STRONGEST, for_planning
from dbpartition.coach.planner.encoding.shape import has_hole
from dbpartition.coach.planner.explain.differences import Comparison
from dbpartition.coach.planner.explain.rule_conflicts import conflicting_rules
from dbpartition.coach.planner.fleet import outgrown
from dbpartition.coach.planner.limits import SECONDS, check_limits
from dbpartition.coach.planner.search.counts import NoSeating
from dbpartition.coach.planner.search.request import Request, boat_request
from dbpartition.coach.rules import objection_in, places_for, why_out
from dbpartition.core.errors import InputError

_AT = {DRUMMER: "on the drum", STEER: "at the oar"}


@dataclass(frozen=True)
class Reason:
    """One sentence for the coach, which may give weights and times away.

    Unless a rule settles the matter, ``lineup`` is the boat of which the sentence speaks, with ``name`` in or moved.
    """

    name: str
    text: str
    lineup: Lineup | None = None

    def __str__(self) -> str:
        return self.text


def why(saved: Lineup | Plan, name: str, heat: int = 1, time_limit: float = SECONDS) -> Reason:
    """Say why someone is on the bench or in their seat in ``heat``. Only one boat is planned again."""
    plan = as_plan(saved)
    first = plan.lineup(heat)
    check_limits(first, time_limit)
    person = first.find(name)
    boats = list(enumerate(plan.heats[heat - 1].boats, 1))
    for boat, lineup in boats:
        if lineup.place_of(person.name):
            return _why_seated(plan, heat, boat, person.name, time_limit)
    if out := why_out(first, person):
        return Reason(person.name, f"{person.name} {out}.")
    if not any(lineup.paddlers for _, lineup in boats):
        raise InputError("Nobody has been seated yet.")
    if person.name in first.rules.bench:
        return Reason(person.name, f"{person.name} was set aside as a reserve, whom only a repair seats.")
    if not any(places_for(lineup, person) for _, lineup in boats):
        return Reason(
            person.name, f"{person.name} {objection_in(first, person, _own_seat(first, person.name))}."
        )
    if person.attendance != "maybe" and outgrown(plan):
        text = f"With {person.name} in, the practice would need another boat, which a repair brings out."
        return Reason(person.name, text)
    return _why_benched(plan, heat, person.name, time_limit)


def _why_benched(plan: Plan, heat: int, name: str, time_limit: float) -> Reason:
    """Try them in each boat of the heat, and speak of the one that loses least."""
    trials = []
    failure = None
    for boat, lineup in enumerate(plan.heats[heat - 1].boats, 1):
        compelled = edits.update_people(lineup, {name: {"must_race": True}})
        request = boat_request(plan, heat, boat, compelled, time_limit)
        try:
            trials.append(
                (boat, _tried(plan, lineup, name, request if lineup.changed else _afresh(plan, request)))
            )
        except NoSeating as found:
            failure = found
    if failure and not trials:
        return Reason(name, f"{name} cannot come in, since {_obstacle(failure, name)}.")
    boat, trial = min(trials, key=lambda pair: _harm(pair[1]))
    where = f" boat {boat}" if len(plan.heats[heat - 1].boats) > 1 else ""
    along = [other for other in trial.coming_in if other != name]
    clauses = [f"{listed(along)} would come in too"] if along else []
    clauses.append(f"{listed(trial.going_out) or 'nobody'} would go out")
    return Reason(name, f"With {name} in{where}, {', '.join(clauses)}, and {_result(trial)}.", trial.after)


def _why_seated(plan: Plan, heat: int, boat: int, name: str, time_limit: float) -> Reason:
    """Bar them from their place, or from that side if they have crossed to it, and repair the boat."""
    lineup = plan.lineup(heat, boat)
    person = lineup.by_name[name]
    place = lineup.place_of(name) or ""
    if person.locked_seat == place:
        return Reason(name, f"{name} is locked to {place}.")
    if person.stroke_pair:
        return Reason(name, f"{name} is one of the stroke pair, which has the first row.")
    if out := why_out(lineup, person):
        return Reason(name, f"{name} should not be aboard: {name} {out}.")
    crossed = lineup.across().get(name)
    barred = [seat for seat in lineup.seats if side_of(seat) == crossed] if crossed else [place]
    request = boat_request(plan, heat, boat, lineup, time_limit)
    # A hole where the boat has none would be a gain that has nothing to do with this person.
    spec = replace(request.specs[0], barred={name: barred}, hole=has_hole(lineup))
    try:
        trial = _tried(plan, lineup, name, replace(request, specs=[spec]))
    except NoSeating:
        return Reason(name, f"With {name} anywhere but {_at(place)}, no seating would keep the rules.")
    return Reason(name, f"With {name} {_moved(trial, place)}, and {_result(trial)}.", trial.after)


def _afresh(plan: Plan, request: Request) -> Request:
    """Return the request to choose a boat's crew again as it was first chosen, but with no needless change."""
    [spec] = request.specs
    priorities = STRONGEST if plan.lone else for_planning(plan)
    pool = set(spec.pool) - set(spec.lineup.rules.bench)
    chosen = replace(spec, lineup=spec.lineup.reseated({}, stand_ins={}), pool=pool, repair=False, hole=False)
    return replace(
        request, specs=[chosen], priorities=replace(priorities, people=(*priorities.people, goals.dropped))
    )


def _tried(plan: Plan, lineup: Lineup, name: str, request: Request) -> Comparison:
    [spec] = request.specs
    [after] = request.at_a_glance(best_seats=bool(spec.barred))
    by_strength = plan.lone or spec.chooses_first
    races = None if plan.lone or plan.is_practice else plan.races
    return Comparison(lineup, after, name, by_strength, races, spec.repair)


def _harm(trial: Comparison) -> tuple[float, float]:
    """Lower is better. A difference in a higher priority outweighs any in a lower one."""
    if (found := trial.first_difference()) is None:
        return 0, 0
    place, difference = found
    return (1 if difference.cost > 0 else -1) / (1 + place), difference.cost


def _result(trial: Comparison) -> str:
    found = trial.first_difference()
    return found[1].words if found else "the boat would be as good"


def _moved(trial: Comparison, place: str) -> str:
    """Say where someone went, who took their place, and who else came in or went out."""
    new = trial.after.place_of(trial.name)
    successor = trial.after.seating.get(place)
    who = f"{successor} would be {_at(place)}" if successor else f"nobody would be {_at(place)}"
    clauses = [_at(new) if new else "on the bench", who]
    if coming_in := [name for name in trial.coming_in if name != successor]:
        clauses.append(f"{listed(coming_in)} would come in")
    if going_out := [name for name in trial.going_out if name != trial.name]:
        clauses.append(f"{listed(going_out)} would go out")
    return ", ".join(clauses)


def _at(place: str) -> str:
    return _AT.get(place, f"at {place}")


def _own_seat(lineup: Lineup, name: str) -> str:
    """Return a seat to which someone's side, at least, is no objection."""
    other_side = lineup.by_name[name].other_side
    return next(seat for seat in lineup.rules.open_seats if side_of(seat) != other_side)


def _obstacle(failure: NoSeating, name: str) -> str:
    rules = [
        rule.text
        for rule in conflicting_rules(failure.specs, failure.settled)
        if rule.text != f"{name} must race"
    ]
    return listed(rules) if rules else "no seating would then keep the rules"
