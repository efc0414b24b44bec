"""Lists of names and numbers in a sentence."""

from collections.abc import Sequence
from itertools import groupby


def listed(items: Sequence[str], most: int | None = 12) -> str:
    """``"A, B and C"``. Names that hold commas are set apart by semicolons, and a long list is cut short."""
    shown = list(
        items if most is None or len(items) <= most + 1 else (*items[:most], f"{len(items) - most} more")
    )
    if any("," in item for item in shown):
        return "; ".join(shown)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def spans(numbers: Sequence[int]) -> str:
    """``"1-3, 7"``."""
    runs = [
        [n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda item: item[1] - item[0])
    ]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
