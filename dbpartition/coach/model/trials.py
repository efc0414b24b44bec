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
        is_alike = measure_in(found.values()) == trial.measure != "rank"
        found = (_scaled(found, trial.results) if is_alike else {}) | trial.results
    return found


def _scaled(earlier: Mapping[Id, float], later: Mapping[Id, float]) -> dict[Id, float]:
    """Wind and distance differ from day to day, by the median ratio of those who did both."""
    ratios = [later[member] / earlier[member] for member in later if earlier.get(member)]
    ratio = median(ratios) if len(ratios) >= FEWEST_TO_COMPARE else 1
    return {member: round(result * ratio, 2) for member, result in earlier.items()}
