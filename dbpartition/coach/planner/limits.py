"""What the planner refuses to begin, or to hand out."""

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.rules import why_out
from dbpartition.core.errors import InputError

SECONDS = 10.0
"""The default time limit for one boat. Nearly every search ends long before it."""

MAX_SECONDS = 3600
MAX_AVAILABLE = 500
MAX_HEATS = 12
MAX_BOATS = 8
MAX_PLACINGS = 4000
"""The most that heats times boats times people may come to."""
MAX_RACE_PLACINGS = 10_000
"""The most that a regatta's races times its people may come to."""

MOST_HEATS_AT_ONCE = 18
"""A longer day is searched a stretch at a time, so that it takes time in proportion to its length."""
STRETCH = 8
"""How many races such a stretch has. Longer ones take more time a race, and more often end unfinished."""


def check_limits(lineup: Lineup, time_limit: float, heats: int = 1, boats: int = 1) -> None:
    if not 0 <= time_limit <= MAX_SECONDS:
        raise InputError(f"The time limit is {time_limit:g}: give seconds from 0 to {MAX_SECONDS}.")
    if not (1 <= heats <= MAX_HEATS and 1 <= boats <= MAX_BOATS):
        raise InputError(
            f"A day has 1 to {MAX_HEATS} heats of 1 to {MAX_BOATS} boats, not {heats} of {boats}."
        )
    people = _people(lineup)
    if people > MAX_AVAILABLE:
        raise InputError(
            f"{people} people could race, and the limit is {MAX_AVAILABLE}. "
            "Mark some as inactive, or use a sheet of those who are coming."
        )
    if heats * boats * people > MAX_PLACINGS:
        raise InputError(
            f"{heats} heats x {boats} boats x {people} people is {heats * boats * people}, and the "
            f"limit is {MAX_PLACINGS}. Plan each squad, or each half of the day, on its own."
        )


def check_day(plan: Plan, time_limit: float) -> None:
    lineup = plan.heats[-1].boats[0]
    if not plan.is_regatta:
        check_limits(lineup, time_limit, len(plan.heats), len(plan.heats[0].boats))
        return
    check_limits(lineup, time_limit)
    races = len(plan.heats)
    people = _people(lineup)
    if races * people > MAX_RACE_PLACINGS:
        raise InputError(
            f"{races} races x {people} people is {races * people}, and the limit is {MAX_RACE_PLACINGS}. "
            "Use a sheet of those who are coming, or plan each half of the day on its own."
        )


def check_paddlers(lineup: Lineup) -> None:
    if not lineup.paddlers:
        where = f" in every boat of heat {lineup.heat}" if lineup.heat else ""
        cause = "is not listed as a woman" if lineup.rules.crew == "women" else "does not paddle"
        if lineup.race:
            where = f" in {lineup.title}"
        raise InputError(
            f"There is nobody to paddle{where}: everyone else is away, rests, has no weight or {cause}."
        )


def _people(lineup: Lineup) -> int:
    return sum(not why_out(lineup, person) for person in lineup.people)
