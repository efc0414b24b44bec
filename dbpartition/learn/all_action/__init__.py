"""``prl``, ``srl`` and ``supervised``: fitting every action of every seating, with the rules as a known model."""

from dbpartition.learn.algorithm import Algorithm, sample_rates
from dbpartition.learn.all_action.algorithm import AllActionCloning, AllActionDQN

__all__ = ["AllActionCloning", "AllActionDQN"]

ALGORITHMS = [
    Algorithm("all_action_dqn", AllActionDQN, sampler=sample_rates, sparse_only=True),
    Algorithm("all_action_cloning", AllActionCloning, sampler=sample_rates, sparse_only=True),
]
