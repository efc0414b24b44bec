"""Races that start too close together to share anyone: who is in both, and who had to leave one."""

from collections.abc import Iterator
from itertools import combinations

from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import too_close

_MOST_NAMED = 4


def clashes(plan: Plan) -> dict[tuple[int, int], list[str]]:
    """Return who is in both of two races that start too close together, of which the later is yet to come."""
    return {
        (first, second): shared
        for (first, _, one), (second, _, other) in combinations(plan.lineups(), 2)
        if second > plan.finished and too_close(one.race, other.race)
        if (shared := [name for name in one.seating.values() if other.place_of(name)])
    }


def clash_lines(before: Plan, after: Plan) -> Iterator[str]:
    """Yield a line for each race of ``before`` that has given up people to those that start too close to it."""
    seated = {before.key_of(heat): lineup.seating.values() for heat, _, lineup in before.lineups()}
    for heat, _, lineup in after.to_race():
        close = [one for n, _, one in after.lineups() if n != heat and too_close(lineup.race, one.race)]
        crew = seated.get(after.key_of(heat), ())
        if lost := {name: other.title for other in close for name in crew if other.place_of(name)}:
            empty = lineup.rules.capacity - len(lineup.paddlers)
            yield (
                f"{lineup.title} is too close to {listed(list(dict.fromkeys(lost.values())))} to share anyone. "
                f"It loses {listed(list(lost), _MOST_NAMED)}"
                + (f", and has {counted(empty, 'seat')} empty." if empty else ".")
            )
