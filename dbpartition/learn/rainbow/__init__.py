"""Rainbow, and its parts one by one: prioritised replay, categorical values and noisy layers."""

from dbpartition.learn.algorithm import Algorithm, sample_rates
from dbpartition.learn.rainbow.algorithm import RainbowDQN
from dbpartition.learn.rainbow.buffer import PrioritisedReplayBuffer
from dbpartition.learn.rainbow.policies import CategoricalPolicy, RainbowPolicy

__all__ = ["CategoricalPolicy", "PrioritisedReplayBuffer", "RainbowDQN", "RainbowPolicy"]

ALGORITHMS = [Algorithm("rainbow", RainbowDQN, sampler=sample_rates)]
