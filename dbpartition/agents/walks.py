"""From a seating that a solver has chosen to the swaps that lead there."""

from collections.abc import Sequence

from dbpartition.core.bars import strands
from dbpartition.core.swaps import Swaps


def swaps_to(goals: Sequence[int], cells: Sequence[int], bars: Sequence[int]) -> Swaps:
    """Swaps that take the person at each place to a place of the cell ``goals[place]``, unmasked where they can be.

    They are the fewest possible when at most one cell has several places.
    """
    goals, bars, swaps = list(goals), list(bars), []
    while astray := [place for place, goal in enumerate(goals) if goal != cells[place]]:
        # Each takes someone home. Best is one that takes two, and worst one that only fills a shared cell.
        *_, first, second = min(
            (
                goals[second] != cells[first],
                cells.count(cells[second]) > 1,
                strands(bars[first], bars[second], first, second),
                first,
                second,
            )
            for first in astray
            for second in astray
            if goals[first] == cells[second]
        )
        goals[first], goals[second] = goals[second], goals[first]
        bars[first], bars[second] = bars[second], bars[first]
        swaps.append((min(first, second), max(first, second)))
    return swaps
