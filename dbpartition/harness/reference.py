"""What answers are measured against: the optimum, or where that is out of reach, the best known."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dbpartition.agents.proofs import Effort, Proof, prove
from dbpartition.core import scores
from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.measures import NOISE
from dbpartition.core.replay import winners
from dbpartition.core.swaps import Swaps
from dbpartition.harness.running import Episodes, replayed
from dbpartition.harness.suites import Suite
from dbpartition.runtime.workers import Workers


class BeatenProof(RuntimeError):
    """An answer is better than what was proven possible. No figure that rests on that proof can be believed."""


@dataclass(frozen=True)
class Reference:
    """The best known ``episodes``, and for each boat the two floors of its ``Proof``."""

    episodes: Episodes
    error_floors: Floats
    swaps_floors: Ints

    @property
    def error_proven(self) -> Flags:
        return self.episodes.standings <= self.error_floors + NOISE

    @property
    def wholly_proven(self) -> Flags:
        """Both the least error and the fewest swaps."""
        return self.error_proven & (self.episodes.lengths <= self.swaps_floors)

    @property
    def proven(self) -> bool:
        return bool(self.wholly_proven.all())

    def at_best(self, played: Episodes) -> Flags:
        return scores.at_best(played.standings, self.episodes.standings)

    def within_two(self, played: Episodes) -> Flags:
        best = self.episodes
        return scores.within_two(played.standings, played.lengths, best.standings, best.lengths)

    def check(self, agent: str, played: Episodes) -> None:
        too_level = played.standings < self.error_floors - NOISE
        too_short = (played.standings <= self.error_floors + NOISE) & (played.lengths < self.swaps_floors)
        for boat in np.flatnonzero(too_level | too_short).tolist():
            raise BeatenProof(
                f"On boat {boat}, {agent} reached an error of {played.standings[boat]:g} in "
                f"{played.lengths[boat]} swaps, where {self.error_floors[boat]:g} in {self.swaps_floors[boat]} "
                "was proven best. That is a fault of the harness, so it reports nothing."
            )


def reference_for(
    suite: Suite, played: Mapping[str, Episodes] | None = None, workers: Workers | None = None
) -> Reference:
    """A frozen suite's own answers. For any other, what was ``played`` counts too, where it is not proven beaten."""
    played = played or {}
    proofs = suite.proofs or find_proofs(suite, Effort(), workers)
    answers, error_floors, swaps_floors = zip(*proofs, strict=True)
    floors = np.array(error_floors), np.array(swaps_floors)
    reference = Reference(replayed(suite, list(answers)), *floors)
    for agent, episodes in played.items():
        reference.check(agent, episodes)
    if suite.proofs or reference.proven:
        return reference
    return Reference(replayed(suite, best_answers([reference.episodes, *played.values()])), *floors)


def find_proofs(suite: Suite, effort: Effort, workers: Workers | None = None) -> list[Proof]:
    """In the suite's order."""
    batches = suite.batches()
    proofs: dict[int, Proof] = {}
    for number, outcome in (workers or Workers()).outcomes(
        prove, [(*batch[1:], effort) for batch in batches]
    ):
        if isinstance(outcome, Exception):
            raise outcome
        proofs |= dict(zip(batches[number].places, outcome, strict=True))
    return [proofs[place] for place in range(len(suite))]


def best_answers(played: list[Episodes]) -> list[Swaps]:
    """For each boat, the shortest of the answers that reach the best seating."""
    tries = [episodes.swaps for episodes in played]
    standings = np.array([episodes.standings for episodes in played])
    return [tries[winner][boat] for boat, winner in enumerate(winners(standings, tries))]
