"""A network that reads the thesis's picture, as an agent and a guide."""

from typing import Any

import numpy as np
import torch as th
from numpy.typing import NDArray

from dbpartition.agents.rollout import play
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.replay import cut_at_best
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps, phase_actions, swap_table
from dbpartition.envs.observations import pictures
from dbpartition.envs.targets import Targets
from dbpartition.learn.networks.description import MASKED
from dbpartition.learn.networks.outputs import network_track
from dbpartition.learn.players.checks import check_observation, check_targets, phase_rules


class PicturePlayer:
    """Plays its own phase, at its own size and targets, from the observation alone."""

    batched = True

    def __init__(self, policy: Any, name: str = "The policy") -> None:
        self.policy = policy
        self.name = name
        self.track = network_track(policy)
        self.examined = 0

    @property
    def puzzle(self) -> dict[str, Any]:
        return self.policy.puzzle

    def solve(self, boats: Boats, rules: Rules, max_swaps: int = MAX_SWAPS) -> list[Swaps]:
        own_rules = phase_rules(self.name, self.puzzle, boats, rules)
        choose = self.policy.chooser(boats)

        def counted(playing: Ints, seatings: Boats) -> Ints:
            self.examined += len(playing)
            return choose(playing, seatings)

        answers = play(boats, own_rules, counted, max_swaps)
        return answers if own_rules == rules else cut_at_best(boats, rules, answers)

    @th.no_grad()
    def score(self, boats: Boats, rules: Rules) -> Floats:
        """The network's own outputs for its phase's actions, and less for all others."""
        phase = phase_rules(self.name, self.puzzle, boats, rules).phase
        scores = np.full((len(boats), len(swap_table(boats.paddlers))), 2 * MASKED)
        outputs = self.policy.scores(self.policy.obs_to_tensor(pictures(boats))[0])
        scores[:, phase_actions(boats.paddlers, phase)] = outputs.cpu().numpy()
        return scores

    def predict(
        self,
        observation: NDArray[Any],
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = True,
        rules: Rules | None = None,
    ) -> tuple[NDArray[Any], Any]:
        """As in Stable-Baselines3, for its own environment. It refuses other ``rules``, or their pictures."""
        observation = check_observation(self.name, observation, self.policy.observation_space.shape)
        if shown := Targets.of_rules(rules) if rules else Targets.labelled_on(observation):
            check_targets(self.name, self.puzzle, shown)
        return self.policy.predict(observation, state, episode_start, deterministic)
