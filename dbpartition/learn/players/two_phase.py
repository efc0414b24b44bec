"""Two players, one for each of the thesis's phases, as one agent for the whole boat."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.replay import cut_at_best
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Phase, Swaps, action_table, phase_actions
from dbpartition.core.tracks import widest
from dbpartition.envs.observations import pictured_boats, pictures
from dbpartition.envs.targets import Targets
from dbpartition.learn.players.checks import check_observation, check_targets

_LATER_PHASE = 100.0
"""Added to a guide's scores, so that a boat in the second phase outranks any in the first."""


class TwoPhasePlayer:
    """Left-right first. Each phase has half of the swaps, and ends at its best seating."""

    batched = True

    def __init__(self, left_right: Any, front_back: Any) -> None:
        self.phases = {Phase.LEFT_RIGHT: left_right, Phase.FRONT_BACK: front_back}
        self.name = left_right.name
        self.track = widest(left_right.track, front_back.track)
        if any(player.puzzle["phase"] != phase for phase, player in self.phases.items()):
            raise InputError(
                f"{self.name}: its two zips were not trained on the phases that they are named for."
            )

    @property
    def examined(self) -> int:
        return sum(player.examined for player in self.phases.values())

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        rules.require_thesis(boats, self.name)
        if rules.phase != Phase.FULL:
            return self.phases[rules.phase].solve(boats, rules)
        first = self._play(Phase.LEFT_RIGHT, boats, rules)
        second = self._play(Phase.FRONT_BACK, boats.after(first), rules)
        # A phase minds its own axis, and may pass a seating that is better on the two together.
        return cut_at_best(boats, rules, [early + late for early, late in zip(first, second, strict=True)])

    def score(self, boats: Boats, rules: Rules) -> Floats:
        """The outputs of the network for the phase that each boat is in."""
        if rules.phase != Phase.FULL:
            return self.phases[rules.phase].score(boats, rules)
        across, along = (player.score(boats, rules) for player in self.phases.values())
        level = replace(rules, phase=Phase.LEFT_RIGHT).solved(boats)
        return np.where(level[:, None], along, across - _LATER_PHASE)

    def predict(
        self,
        observation: NDArray[Any],
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = True,
        rules: Rules | None = None,
    ) -> tuple[NDArray[Any], Any]:
        """As in Stable-Baselines3, for ``DragonBoat-v0``: the swap that :meth:`solve` would begin with.

        The targets are those of ``rules``, or else of the environment that made the observation.
        """
        first, second = self.phases.values()
        paddlers = first.puzzle["paddlers"]
        observation = check_observation(self.name, observation, (4, paddlers // 2, 2))
        trained = Targets.named_in(first.puzzle | {"trim": second.puzzle["trim"]})
        targets = Targets.of_rules(rules) if rules else Targets.labelled_on(observation) or trained
        for player in (first, second):
            check_targets(self.name, player.puzzle, targets)
        boats = pictured_boats(observation.reshape(-1, *observation.shape[-3:]))
        actions = phase_actions(paddlers, Phase.FRONT_BACK).start + second.predict(pictures(boats))[0]
        for boat, swaps in enumerate(self._play(Phase.LEFT_RIGHT, boats, targets.rules())):
            if swaps:
                actions[boat] = action_table(paddlers)[swaps[0]]
        return actions.reshape(observation.shape[:-3]), state

    def _play(self, phase: Phase, boats: Boats, rules: Rules) -> list[Swaps]:
        return self.phases[phase].solve(boats, replace(rules, phase=phase), MAX_SWAPS // 2)
