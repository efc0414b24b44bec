"""Everything that needs torch: networks, algorithms, callbacks, zips and the launcher.

Configs and zips name classes by this path, as in ``dbpartition.learn.DoublePolicy``; it will not move.
"""

from dbpartition.learn.all_action import AllActionCloning, AllActionDQN
from dbpartition.learn.distributional import CategoricalPolicy, QuantilePolicy, RainbowPolicy
from dbpartition.learn.evolution import EvolutionStrategy
from dbpartition.learn.extractors import BoatCNN
from dbpartition.learn.policies import BoatPolicy, DoublePolicy, DuelingDoublePolicy, DuelingPolicy
from dbpartition.learn.rainbow import PrioritisedReplayBuffer, RainbowDQN
from dbpartition.learn.recurrent import RecurrentBoatPolicy
from dbpartition.learn.self_play import TreeSearchLearning, TreeSearchPolicy
from dbpartition.learn.soap import SOAP
from dbpartition.learn.sorted_policies import SortedDuelingPolicy, SortedPolicy
from dbpartition.learn.swap_network import SwapActorCritic, SwapDQN, SwapPolicy, SwapScorer
from dbpartition.learn.vec_env import BoatVecEnv
from dbpartition.learn.warm_start import WarmStart

__all__ = [
    "SOAP",
    "AllActionCloning",
    "AllActionDQN",
    "BoatCNN",
    "BoatPolicy",
    "BoatVecEnv",
    "CategoricalPolicy",
    "DoublePolicy",
    "DuelingDoublePolicy",
    "DuelingPolicy",
    "EvolutionStrategy",
    "PrioritisedReplayBuffer",
    "QuantilePolicy",
    "RainbowDQN",
    "RainbowPolicy",
    "RecurrentBoatPolicy",
    "SortedDuelingPolicy",
    "SortedPolicy",
    "SwapActorCritic",
    "SwapDQN",
    "SwapPolicy",
    "SwapScorer",
    "TreeSearchLearning",
    "TreeSearchPolicy",
    "WarmStart",
]

# Stable-Baselines3 pickles classes by their module's name, which must outlast any reshuffle of files.
for _name in __all__:
    globals()[_name].__module__ = __name__
