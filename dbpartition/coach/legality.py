"""The hard rules that a lineup or a plan breaks, and whether a boat can launch."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from dbpartition.coach.model.boat import CrewName
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.rules import RULES, must_seat, objection_in, why_out
from dbpartition.coach.rules.rule import Broken


class Status(StrEnum):
    CANNOT_LAUNCH = "cannot launch"
    OUT_OF_TRIM = "out of trim"
    READY = "ready"


@dataclass(frozen=True)
class Verdict:
    """``reasons`` say why a boat cannot launch. As text it is fit for the crew: it holds no figure."""

    status: Status
    reasons: tuple[str, ...] = ()

    @property
    def can_launch(self) -> bool:
        return self.status != Status.CANNOT_LAUNCH

    def __str__(self) -> str:
        return " ".join([f"{self.status.capitalize()}.", *self.reasons])


@remembered
def verdict(lineup: Lineup) -> Verdict:
    reasons = [] if lineup.steer else ["There is no steer."]
    if not lineup.paddlers:
        reasons.append("Nobody paddles.")
    reasons += [broken.text for broken in _in_boat(lineup)]
    if reasons:
        return Verdict(Status.CANNOT_LAUNCH, tuple(reasons))
    return Verdict(Status.READY if lineup.within_tolerance else Status.OUT_OF_TRIM)


def verdict_for_coach(lineup: Lineup) -> str:
    """The verdict, and how far out of trim the boat is."""
    found = verdict(lineup)
    if found.status != Status.OUT_OF_TRIM:
        return str(found)
    faults = trim_faults(lineup)
    return f"{found} It is {faults}." if faults else str(found)


def trim_faults(lineup: Lineup) -> str:
    """Say where a boat is outside its tolerance, as in "9 kg heavy on the left". It is empty for one in trim."""
    balance = lineup.balance
    faults = []
    if balance.left_right_error:
        side = "left" if balance.left_right > 0 else "right"
        faults.append(f"{format_weight(abs(balance.left_right), lineup.unit)} heavy on the {side}")
    if balance.front_back_error:
        offset = balance.trim - lineup.rules.trim
        faults.append(
            f"{format_weight(abs(offset), lineup.unit)} too heavy at the {'bow' if offset > 0 else 'stern'}"
        )
    return " and ".join(faults)


def classes_of(lineup: Lineup) -> set[CrewName]:
    """The classes, other than open, that a boat's paddlers could race in by the usual limits."""
    people = lineup.by_name
    genders = Counter(people[name].gender for name in lineup.paddlers)
    least, most = lineup.rules.gender_limits
    if genders.keys() == {"female"}:
        return {"women"}
    return {"mixed"} if least <= genders["female"] <= most and least <= genders["male"] <= most else set()


def broken_rules(saved: Lineup | Plan) -> list[Broken]:
    plan = as_plan(saved)
    if plan.lone:  # It may be one heat of a day, whose other races are not known.
        return list(_in_boat(plan.lineup(1)))
    in_boats = [
        replace(broken, heat=heat, boat=boat)
        for heat, boat, lineup in plan.lineups()
        for broken in _in_boat(lineup)
    ]
    return in_boats + [broken for rule in RULES for broken in rule.broken_in_day(plan)]


@remembered
def _in_boat(lineup: Lineup) -> tuple[Broken, ...]:
    return (*_misplaced(lineup), *(broken for rule in RULES for broken in rule.broken(lineup)))


def _misplaced(lineup: Lineup) -> Iterator[Broken]:
    people = lineup.by_name
    for place, name in lineup.seating.items():
        if reason := why_out(lineup, people[name]) or objection_in(lineup, people[name], place):
            yield Broken(f"{name} {reason}.", place)
    for name in lineup.bench:
        if duty := must_seat(lineup, people[name]):
            yield Broken(f"{duty.text}, and is on the bench.", people[name].locked_seat)
