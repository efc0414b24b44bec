"""A network with one head for all swaps, as an agent and a guide."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch as th

from dbpartition.agents.rollout import Turn, play_anew
from dbpartition.core.boats import Boats, Floats
from dbpartition.core.moves import action_masks
from dbpartition.core.records import Records
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps
from dbpartition.core.tracks import track_of
from dbpartition.learn.networks.swap_network import Survey, SwapNetwork, log_values
from dbpartition.learn.players.checks import check_observation

DISCOUNT = 0.8
"""Values are read as this to the power of the swaps that follow; the configs train with it."""

_BOATS_AT_ONCE = 256


class NetworkPlayer:
    """Plays any size with no search, and never returns to a seating."""

    batched = True

    def __init__(self, policy: Any, name: str = "The policy") -> None:
        self.policy = policy
        self.network: SwapNetwork = policy.features_extractor
        self.name = name
        self.track = track_of(self.network)
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules, enough: Floats | None = None) -> list[Swaps]:
        """In training, a boat may stop at a standing that is ``enough``."""
        self.network.check_plays(self.name, boats, rules)

        def score(turn: Turn, records: Floats) -> Floats:
            self.examined += int(turn.fresh.sum())
            return self._log_values(turn.seatings, rules, turn.fresh, records)

        return play_with_records(boats, rules, score, MAX_SWAPS, enough)

    def score(self, boats: Boats, rules: Rules) -> Floats:
        """Minus the swaps that the network expects to need, as at an episode's start."""
        self.network.check_plays(self.name, boats, rules)
        everyone, records = np.arange(len(boats)), Records(len(boats))
        records.note(everyone, rules.standing(boats))
        masks = action_masks(boats.bars(), rules.swaps(boats))
        return -1 - self._log_values(boats, rules, masks, records.table) / np.log(DISCOUNT)

    def predict(
        self, observation: Any, state: Any = None, episode_start: Any = None, deterministic: bool = True
    ) -> Any:
        """As in Stable-Baselines3, for the environment that it trained on."""
        advice = f"{self.name} (its policy.for_env(env) plays another environment)"
        observation = check_observation(advice, observation, self.policy.observation_space.shape)
        return self.policy.predict(observation, state, episode_start, deterministic)

    def _log_values(self, boats: Boats, rules: Rules, is_open: Any, records: Floats) -> Floats:
        pieces = [slice(at, at + _BOATS_AT_ONCE) for at in range(0, len(boats), _BOATS_AT_ONCE)]
        surveys = (survey(self.network, boats[own], rules, is_open[own], records[own]) for own in pieces)
        return th.cat([log_values(one.outputs[..., 0]) for one in surveys]).cpu().numpy()


@th.inference_mode()
def survey(network: SwapNetwork, boats: Boats, rules: Rules, is_open: Any, records: Floats) -> Survey:
    return network.survey(network.sight_of(boats, rules, is_open, records))


def play_with_records(
    boats: Boats, rules: Rules, score: Callable[[Turn, Floats], Floats], max_swaps: int, enough: Floats | None
) -> list[Swaps]:
    """As ``play_anew``, and ``score`` is also told each boat's record."""
    records = Records(len(boats))

    def told(turn: Turn) -> Floats:
        records.note(turn.playing, rules.standing(turn.seatings))
        return score(turn, records.table[turn.playing])

    return play_anew(boats, rules, told, max_swaps, enough)
