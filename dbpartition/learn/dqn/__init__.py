"""The thesis's algorithm: policies and a warm start for stock ``DQN``."""

from stable_baselines3 import DQN

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.dqn.policies import (
    BoatPolicy,
    DoublePolicy,
    DuelingDoublePolicy,
    DuelingPolicy,
    MaskedDuelingPolicy,
)
from dbpartition.learn.dqn.sorted_policies import SortedDuelingPolicy, SortedPolicy
from dbpartition.learn.dqn.two_phase import TwoPhasePolicy
from dbpartition.learn.dqn.warm_start import WarmStart

__all__ = [
    "BoatPolicy",
    "DoublePolicy",
    "DuelingDoublePolicy",
    "DuelingPolicy",
    "MaskedDuelingPolicy",
    "SortedDuelingPolicy",
    "SortedPolicy",
    "TwoPhasePolicy",
    "WarmStart",
]

ALGORITHMS = [Algorithm("dqn", DQN, state=("warm_start_epochs", "warm_started"))]
