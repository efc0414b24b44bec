"""What answers are measured against: the optimum, or where that is out of reach, the best known."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dbpartition.agents.best_known import BestKnown, is_provable
from dbpartition.core.boats import Flags
from dbpartition.core.measures import NOISE
from dbpartition.core.swaps import Swaps
from dbpartition.harness.running import Episodes, replayed, run_agents
from dbpartition.harness.suites import Suite
from dbpartition.runtime.workers import Workers

SPARE_SWAPS = 2
_BEAM_WIDTH = 96


@dataclass(frozen=True)
class Reference:
    """``proven`` is false if any boat is too large for the exact solver."""

    episodes: Episodes
    proven: bool

    def at_best(self, played: Episodes) -> Flags:
        return played.legal & (played.standings <= self.episodes.standings + NOISE)

    def within_two(self, played: Episodes) -> Flags:
        """At the best balance in at most two swaps more than the fewest, or better than the best known."""
        better = played.standings < self.episodes.standings - NOISE
        return self.at_best(played) & (better | (played.lengths <= self.episodes.lengths + SPARE_SWAPS))


def reference_for(suite: Suite, played: Iterable[Episodes] = (), workers: Workers | None = None) -> Reference:
    """A frozen suite's own answers. For any other that is out of the solver's reach, what was ``played`` counts too."""
    proven = all(is_provable(group.boats.paddlers) for group in suite.groups)
    if suite.answers is not None:
        return Reference(replayed(suite, suite.answers), proven)
    best = run_agents({"reference": BestKnown(_BEAM_WIDTH)}, suite, workers)["reference"]
    return Reference(best if proven else replayed(suite, best_answers([best, *played])), proven)


def best_answers(played: list[Episodes]) -> list[Swaps]:
    """For each boat, the shortest of the answers that reach the best seating."""
    standings = np.array([episodes.standings for episodes in played])
    lengths = np.array([episodes.lengths for episodes in played])
    winners = np.where(standings <= standings.min(axis=0) + NOISE, lengths, np.inf).argmin(axis=0)
    return [played[winner].swaps[boat] for boat, winner in enumerate(winners)]
