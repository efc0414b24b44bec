"""The two spirit levels above a boat."""

from dataclasses import dataclass

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.trim import Balance
from dbpartition.coach.model.units import format_weight


@dataclass(frozen=True)
class Gauge:
    """``needle`` and ``band`` are percentages of the track, whose middle is the target."""

    ends: tuple[str, str]
    reading: str
    target: str
    needle: float
    band: float
    good: bool


def gauges(lineup: Lineup, balance: Balance | None = None) -> list[Gauge]:
    """For the lineup as it is, or at another ``balance``."""
    balance = balance or lineup.balance
    tolerance = lineup.rules.tolerance

    def swing(offset: float) -> float:
        """Fine near the target, and never off the end."""
        return round(50 * offset / (abs(offset) + max(3 * tolerance, 4)), 2)

    def gauge(ends: tuple[str, str], gap: float, target: float, error: float) -> Gauge:
        heavy = ends[0] if gap > 0 else ends[1]
        wanted = ends[0] if target > 0 else ends[1]
        shown = round(abs(gap), 2 if 0 < error < 0.1 else 1)  # Or a fault would be rounded away.
        aim = f"{wanted.lower()} +{round(abs(target), 1):g}" if target else "level"
        return Gauge(
            ends=ends,
            reading=f"{heavy} +{format_weight(shown, lineup.unit)}" if shown else "Level",
            target=f"{aim} ± {round(tolerance, 2):g}",
            needle=50 - swing(gap - target),
            band=2 * swing(tolerance),
            good=not error,
        )

    return [
        gauge(("Left", "Right"), balance.left_right, 0, balance.left_right_error),
        gauge(("Bow", "Stern"), balance.trim, lineup.rules.trim, balance.front_back_error),
    ]
