"""Answering a request with its lineups, or else with the reason why it has none."""

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.planner.explain.rule_conflicts import rule_conflict
from dbpartition.coach.planner.explain.schedule_conflicts import schedule_conflict
from dbpartition.coach.planner.search.counts import NoSeating
from dbpartition.coach.planner.search.request import Progress, Request


def lineups_or_conflict(request: Request, progress: Progress | None = None) -> list[Lineup]:
    """Return a lineup for each boat of ``request``, or raise a ``Conflict`` that names the smallest fix."""
    try:
        return request.lineups(progress)
    except NoSeating as failure:
        if failure.specs[0].lineup.team:
            raise schedule_conflict(failure.specs, failure.day, request.others) from None
        raise rule_conflict(failure.specs, failure.settled) from None
