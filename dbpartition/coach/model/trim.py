"""How a boat sits in the water, by sums and by moments."""

from collections.abc import Mapping
from dataclasses import dataclass

from dbpartition.coach.model.boat import BoatRules, Method
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER, row_of
from dbpartition.core.measures import axis_error, trim_levers

DECIMALS = 6


@dataclass(frozen=True)
class Axis:
    """The gap on an axis is ``(sum of lever * weight + fixed) / divisor``."""

    levers: dict[str, int]
    divisor: int = 1
    fixed: float = 0.0
    target: float = 0.0

    def gap(self, weights: Mapping[str, float]) -> float:
        return (
            sum(self.levers[place] * weight for place, weight in weights.items()) + self.fixed
        ) / self.divisor


def left_right(rules: BoatRules) -> Axis:
    return Axis({seat: 1 if seat.endswith("L") else -1 for seat in rules.seats} | {DRUMMER: 0, STEER: 0})


def front_back(rules: BoatRules, method: Method) -> Axis:
    """By moments, the gap is the weight that would have the same moment in the middle of the front half."""
    rows, end, divisor = trim_levers(rules.rows, method)
    levers = {seat: rows[row_of(seat) - 1] for seat in rules.seats} | {DRUMMER: end, STEER: -end}
    fixed = end * (rules.drum - rules.oar) if method == "moments" else 0.0
    return Axis(levers, divisor, fixed, rules.trim)


class Balance(Record):
    """Gaps in the lineup's unit: positive is heavy on the left, or at the bow. They give weights away."""

    left_right: float
    front_back: float
    front_back_by_moments: float
    method: Method
    left_right_error: float
    front_back_error: float
    error: float

    @property
    def trim(self) -> float:
        """The gap from front to back that the boat is judged by."""
        return self.front_back if self.method == "sums" else self.front_back_by_moments


def balance_of(weights: Mapping[str, float], rules: BoatRules) -> Balance:
    """``weights`` maps each taken place to its load."""
    method = rules.method_for(len(weights.keys() - ENDS))
    sideways = left_right(rules).gap(weights)
    sums = front_back(rules, "sums").gap(weights)
    moments = front_back(rules, "moments").gap(weights)
    trim = sums if method == "sums" else moments
    sideways_error = float(axis_error(sideways, rules.tolerance))
    trim_error = float(axis_error(trim - rules.trim, rules.tolerance))
    return Balance(
        left_right=_rounded(sideways),
        front_back=_rounded(sums),
        front_back_by_moments=_rounded(moments),
        method=method,
        left_right_error=_rounded(sideways_error),
        front_back_error=_rounded(trim_error),
        error=_rounded(sideways_error + trim_error),
    )


def _rounded(figure: float) -> float:
    return round(figure, DECIMALS) + 0.0  # Adding 0 turns -0 into 0.
