"""What can be read off any Stable-Baselines3 policy, ours or not."""

from typing import Any

import torch as th

from dbpartition.core.tracks import Track, track_of, widest


def network_track(policy: th.nn.Module) -> Track:
    """The observation's, unless the policy or one of its parts works out swaps, and says so in ``track``."""
    declaring = [part for part in policy.modules() if isinstance(getattr(part, "track", None), str)]
    return widest(Track.OBSERVATION, *map(track_of, declaring))


def has_values(policy: Any) -> bool:
    """Whether it plays by the highest of its actions' values, and so has no distribution to draw from."""
    return hasattr(policy, "q_net") or hasattr(policy, "quantile_net")


def action_logits(policy: Any, observations: th.Tensor) -> th.Tensor:
    """A Q-network's values, or the logits of an actor with no memory: (batch, actions)."""
    if hasattr(policy, "q_net"):
        return policy.q_net(observations)
    if hasattr(policy, "quantile_net"):
        return policy.quantile_net(observations).mean(dim=1)
    return policy.get_distribution(observations).distribution.logits
