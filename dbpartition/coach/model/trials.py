"""A club's trials, and the one figure of strength that they give each member.

Two trials' figures are compared as they stand only if their ``course`` is the same.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import fmean, median
from typing import Annotated, Literal

from pydantic import Field

from dbpartition.coach.model.ids import Id, Record
from dbpartition.coach.model.names import name_key

MAX_STRENGTH = 1e9
FEWEST_TO_SCALE = 5
"""So many must have done two trials, for one to be scaled to the other."""
EARLIER = "Earlier results"
"""The name for strengths that come with no trial, as those in a saved plan do."""

Measure = Literal["time", "rank", "score"]
Results = Mapping[Id, float]


class Trial(Record):
    id: Id
    name: str
    date: str = Field(default="", pattern=r"^(\d{4}-\d\d-\d\d)?$", description="in ISO form, if it is known")
    measure: Measure
    course: str = Field(default="", description='the distance or the test, such as "OC1 200m"')
    results: dict[Id, Annotated[float, Field(ge=-MAX_STRENGTH, le=MAX_STRENGTH)]] = Field(
        description="as a person's strength: higher is stronger, so a time or a rank is negative"
    )

    def is_like(self, other: "Trial") -> bool:
        """Whether a figure means the same in both. A rank never does: it depends on who else took part."""
        return self.measure == other.measure != "rank" and name_key(self.course) == name_key(other.course)


class Link(IntEnum):
    """How a result became a strength, from the surest way to the roughest."""

    AS_IT_STANDS = 0
    SCALED = 1
    BY_STANDING = 2


@dataclass(frozen=True)
class Figure:
    """Someone's strength, and the trial that it comes from."""

    strength: float
    trial: Trial
    link: Link = Link.AS_IT_STANDS


def as_strength(result: float, measure: Measure) -> float:
    """Turn seconds, a rank or a score into a strength, or a strength back."""
    return result if measure == "score" else -result


def figures(trials: Iterable[Trial]) -> dict[Id, Figure]:
    """Return everyone's figure. The last trial is in use, and whoever missed it has their latest other result."""
    found: dict[Id, Figure] = {}
    scale = None
    for trial in (trial for trial in trials if trial.results):
        found, scale = _with_trial(found, scale or trial, trial)
    return found


def _with_trial(found: dict[Id, Figure], scale: Trial, trial: Trial) -> tuple[dict[Id, Figure], Trial]:
    """Add a trial to figures that are on the ``scale`` of an earlier one. Return them with their new scale."""
    own = {member: Figure(result, trial) for member, result in trial.results.items()}
    missed = {member: figure for member, figure in found.items() if member not in own}
    earlier = {member: figure.strength for member, figure in found.items()}
    if not missed:
        return own, trial
    if ratio := _median_ratio(scale, earlier, trial):
        carried = _converted(missed, lambda strength: strength * ratio, Link.SCALED)
    elif scale.is_like(trial):
        carried = missed
    elif len(own) < len(missed):
        # A few results make no scale for a club, so these people take places on the one that it has.
        return missed | _converted(own, _by_standing(trial.results, earlier), Link.BY_STANDING), scale
    else:
        carried = _converted(missed, _by_standing(earlier, trial.results), Link.BY_STANDING)
    return carried | _scaled_directly(missed, trial) | own, trial


def _scaled_directly(missed: Mapping[Id, Figure], trial: Trial) -> dict[Id, Figure]:
    """Scale each result by those who did both its own trial and this one, where there are enough of them."""
    by_trial: dict[Id, dict[Id, Figure]] = defaultdict(dict)
    for member, figure in missed.items():
        by_trial[figure.trial.id][member] = Figure(figure.trial.results[member], figure.trial)
    scaled: dict[Id, Figure] = {}
    for own in by_trial.values():
        source = next(iter(own.values())).trial
        if ratio := _median_ratio(source, source.results, trial):
            scaled |= _converted(own, ratio.__mul__, Link.SCALED)
    return scaled


def _median_ratio(scale: Trial, earlier: Results, trial: Trial) -> float | None:
    """Return what scales ``earlier`` figures to a trial. Times scale from any distance, and scores within one test."""
    if not (scale.measure == trial.measure == "time" or scale.is_like(trial)):
        return None
    later = trial.results
    ratios = [later[one] / earlier[one] for one in later if later[one] * earlier.get(one, 0) > 0]
    return median(ratios) if len(ratios) >= FEWEST_TO_SCALE else None


def _converted(found: Mapping[Id, Figure], convert: Callable[[float], float], link: Link) -> dict[Id, Figure]:
    def limited(strength: float) -> float:
        return max(-MAX_STRENGTH, min(round(strength, 2 if abs(strength) >= 10 else 4), MAX_STRENGTH))

    return {
        member: Figure(limited(convert(figure.strength)), figure.trial, max(link, figure.link))
        for member, figure in found.items()
    }


def _by_standing(source: Results, target: Results) -> Callable[[float], float]:
    """Return what gives a figure of ``source`` the one with the same standing in ``target``.

    Those who are in both tie the two together: the best of them in one stands where the best of them does in the other,
    and so on down. So it does not matter if one field was the stronger.
    """
    from_field = sorted(source.values())
    to_field = sorted(target.values())
    both = source.keys() & target.keys()
    anchors = zip(
        sorted(_standing(source[member], from_field) for member in both),
        sorted(_standing(target[member], to_field) for member in both),
        strict=True,
    )
    to_standing = _line_through([(0, 0), *anchors, (1, 1)])
    # Just beyond each end of the field, but never so far that a time or a rank changes its sign.
    margin = min((to_field[-1] - to_field[0]) / len(to_field), abs(to_field[-1]) or 1) / 2
    places = [(_standing(figure, to_field), figure) for figure in to_field]
    to_figure = _line_through([(0, to_field[0] - margin), *places, (1, to_field[-1] + margin)])
    return lambda figure: to_figure(to_standing(_standing(figure, from_field)))


def _standing(figure: float, field: Sequence[float]) -> float:
    """Return the share of a sorted field that is weaker, with equals counted half. It lies strictly between 0 and 1."""
    return (bisect_left(field, figure) + bisect_right(field, figure)) / (2 * len(field))


def _line_through(points: Iterable[tuple[float, float]]) -> Callable[[float], float]:
    """Return the function that joins sorted points with straight lines. Those with one x count as their mean."""
    by_x = defaultdict(list)
    for x, y in points:
        by_x[x].append(y)
    xs = list(by_x)
    ys = [fmean(by_x[x]) for x in xs]

    def at(x: float) -> float:
        after = min(bisect_right(xs, x), len(xs) - 1)
        share = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
        return ys[after - 1] + share * (ys[after] - ys[after - 1])

    return at
