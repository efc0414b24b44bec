"""What the harness asks of an agent, and what a search asks of a guide."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, runtime_checkable

# The command line imports this module, and starts faster without NumPy.
if TYPE_CHECKING:
    from dbpartition.core.boats import Boats, Floats
    from dbpartition.core.rules import Rules
    from dbpartition.core.swaps import Swaps


@runtime_checkable
class Agent(Protocol):
    """Boats and rules in, swaps out.

    The harness also reads three optional attributes: ``track`` (a ``Track``, for what the agent uses),
    ``batched`` (true if it works on many boats at once) and ``examined`` (a running count of the seatings
    that it has scored).
    """

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        """Return, for each boat, the swaps to the best seating found."""


@runtime_checkable
class Guide(Protocol):
    """Boats in, a score per swap out."""

    def score(self, boats: Boats, rules: Rules) -> Floats:
        """Score every action of ``rules.swaps(boats)``, (boats, actions). Higher is better, also between boats.

        Searches work best when a score is about minus the number of swaps left, that one included.
        """
