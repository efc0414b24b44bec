"""Everything that needs torch: a folder for each algorithm, and what they share.

Configs and zips name classes by this path, as in
``dbpartition.learn.DoublePolicy``; it will not move.
"""

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.all_action import AllActionCloning, AllActionDQN
from dbpartition.learn.apex import ApeX
from dbpartition.learn.catalogue import RequireAlgorithm
from dbpartition.learn.dqn import (
    BoatPolicy,
    DoublePolicy,
    DuelingDoublePolicy,
    DuelingPolicy,
    MaskedDuelingPolicy,
    SortedDuelingPolicy,
    SortedPolicy,
    TwoPhasePolicy,
    WarmStart,
)
from dbpartition.learn.evolution import EvolutionStrategy
from dbpartition.learn.gauge import GaugePolicy
from dbpartition.learn.maskable_ppo import SwapActorCritic
from dbpartition.learn.networks.cnn import BoatCNN
from dbpartition.learn.networks.soap import SOAP
from dbpartition.learn.networks.swap_scorer import SwapScorer
from dbpartition.learn.pairs import PairsPolicy
from dbpartition.learn.players.sb3_agent import SB3Agent
from dbpartition.learn.players.wrappers import Wrappers
from dbpartition.learn.q_lambda import QLambda
from dbpartition.learn.qrdqn import QuantilePolicy
from dbpartition.learn.rainbow import CategoricalPolicy, PrioritisedReplayBuffer, RainbowDQN, RainbowPolicy
from dbpartition.learn.recurrent_ppo import RecurrentBoatPolicy
from dbpartition.learn.self_play import TreeSearchLearning, TreeSearchPolicy
from dbpartition.learn.swap_dqn import SwapDQN, SwapPolicy
from dbpartition.learn.vec_env import BoatVecEnv

__all__ = [
    "SOAP",
    "Algorithm",
    "AllActionCloning",
    "AllActionDQN",
    "ApeX",
    "BoatCNN",
    "BoatPolicy",
    "BoatVecEnv",
    "CategoricalPolicy",
    "DoublePolicy",
    "DuelingDoublePolicy",
    "DuelingPolicy",
    "EvolutionStrategy",
    "GaugePolicy",
    "MaskedDuelingPolicy",
    "PairsPolicy",
    "PrioritisedReplayBuffer",
    "QLambda",
    "QuantilePolicy",
    "RainbowDQN",
    "RainbowPolicy",
    "RecurrentBoatPolicy",
    "RequireAlgorithm",
    "SB3Agent",
    "SortedDuelingPolicy",
    "SortedPolicy",
    "SwapActorCritic",
    "SwapDQN",
    "SwapPolicy",
    "SwapScorer",
    "TreeSearchLearning",
    "TreeSearchPolicy",
    "TwoPhasePolicy",
    "WarmStart",
    "Wrappers",
]

# Stable-Baselines3 pickles classes by their module's name, which must outlast any reshuffle of files.
for _name in __all__:
    globals()[_name].__module__ = __name__
