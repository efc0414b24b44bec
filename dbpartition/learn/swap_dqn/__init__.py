"""``scalable``: one network for every size, by temporal differences."""

from dbpartition.learn.algorithm import Algorithm, sample_rates
from dbpartition.learn.swap_dqn.algorithm import SwapDQN
from dbpartition.learn.swap_dqn.policies import SwapPolicy

__all__ = ["SwapDQN", "SwapPolicy"]

ALGORITHMS = [Algorithm("swap_dqn", SwapDQN, sampler=sample_rates, sparse_only=True)]
