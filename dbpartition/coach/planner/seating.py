"""Choosing and seating one crew."""

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import as_plan
from dbpartition.coach.model.seats import row_of
from dbpartition.coach.planner.advising import with_advice
from dbpartition.coach.planner.encoding.priorities import STRONGEST
from dbpartition.coach.planner.encoding.strength import weakness_costs
from dbpartition.coach.planner.explain.answering import lineups_or_conflict
from dbpartition.coach.planner.limits import SECONDS, check_limits, check_paddlers
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.counts import NoSeating
from dbpartition.coach.planner.search.request import Request, empty_spec
from dbpartition.core.errors import InputError

MAX_ALTERNATIVES = 10


def seat(lineup: Lineup, time_limit: float = SECONDS) -> Lineup:
    """The best seating of the lineup's people under its rules, wherever they sit now."""
    check_limits(lineup, time_limit)
    request = Request([empty_spec(lineup)], None, STRONGEST, Budget.of(time_limit))
    [best] = lineups_or_conflict(request)
    check_paddlers(best)
    return with_advice(as_plan(best), request).lineup(1)


def alternatives(lineup: Lineup, count: int, time_limit: float = SECONDS) -> list[Lineup]:
    """The best seating, then up to ``count - 1`` others that are as full.

    Between any two, a third of the paddlers are in another quadrant or on the bench, also in a mirror.
    """
    if not 1 <= count <= MAX_ALTERNATIVES:
        raise InputError(f"Ask for 1 to {MAX_ALTERNATIVES} alternatives, not {count}.")
    found = [best := seat(lineup, time_limit)]
    while len(found) < count:
        try:
            [other] = Request([empty_spec(lineup, found)], None, STRONGEST, Budget.of(time_limit)).lineups()
        except NoSeating:
            break
        if _fullness(other) < _fullness(best):
            break
        found.append(other.replace(proven=best.proven and _standing(other) == _standing(best)))
    return found


def _fullness(lineup: Lineup) -> tuple[bool, bool, int]:
    return bool(lineup.steer), bool(lineup.drummer), len(lineup.seating)


def _standing(lineup: Lineup) -> dict[str, float]:
    """All that a proof covers, beyond fullness."""
    people = lineup.by_name
    rows = {name: row_of(seat) for seat, name in lineup.seats.items() if name}
    first = min(rows.values())
    costs = weakness_costs(lineup.people)
    return {
        "maybes": sum(people[name].attendance == "maybe" for name in lineup.seating.values()),
        "length": max(rows.values()) - first,
        "last row": list(rows.values()).count(max(rows.values())),
        "error": lineup.balance.error,
        "strokes": len(lineup.strokes),
        "untried": sum(people[name].strength is None for name in rows),
        "weakness": sum(costs.get(name, 0) for name in rows),
    }
