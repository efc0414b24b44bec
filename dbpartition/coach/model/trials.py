"""A club's time trials, and the one figure of strength that they give each member."""

from collections.abc import Iterable, Mapping
from statistics import median
from typing import Annotated

from pydantic import Field

from dbpartition.coach.model.ids import Id, Record
from dbpartition.coach.model.makeup import Measure, measure_in
from dbpartition.coach.model.people import MAX_STRENGTH

FEWEST_TO_COMPARE = 5
"""So many must have done two trials, for one to be scaled to the other."""
_OTHER_DISTANCE = 1.75
"""Times that are so many times as long as others were taken over another distance."""


class Trial(Record):
    id: Id
    name: str
    date: str = Field(
        default="", description="the day on which it was entered, in ISO form, if that is known"
    )
    results: dict[Id, Annotated[float, Field(ge=-MAX_STRENGTH, le=MAX_STRENGTH)]] = Field(
        description="as a person's strength: higher is stronger, and a time is minus its seconds"
    )

    @property
    def measure(self) -> Measure:
        return measure_in(self.results.values())


def strengths(trials: Iterable[Trial]) -> dict[Id, float]:
    """The results of the last of ``trials``. Whoever missed it keeps an earlier one, if the two compare."""
    found: dict[Id, float] = {}
    for trial in trials:
        ratio = _ratio(found, trial)
        found = {member: round(result * ratio, 2) for member, result in found.items()} if ratio else {}
        found |= trial.results
    return found


def _ratio(earlier: Mapping[Id, float], trial: Trial) -> float | None:
    """What scales earlier results to a trial's wind and distance, by those who did both. None if nothing does."""
    later = trial.results
    if not (earlier and measure_in(earlier.values()) == trial.measure != "rank"):
        return None
    ratios = [later[member] / earlier[member] for member in later if earlier.get(member)]
    if len(ratios) >= FEWEST_TO_COMPARE:
        return median(ratios)
    if trial.measure != "time":
        return 1
    rough = median(ratios) if ratios else median(later.values()) / median(earlier.values())
    return 1 if 1 / _OTHER_DISTANCE < rough < _OTHER_DISTANCE else None
