"""``mcts``: AlphaGo Zero's loop."""

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.self_play.algorithm import Examples as Examples  # Checkpoints pickle it by this path.
from dbpartition.learn.self_play.algorithm import TreeSearchLearning
from dbpartition.learn.self_play.policies import TreeSearchPolicy

__all__ = ["TreeSearchLearning", "TreeSearchPolicy"]

ALGORITHMS = [Algorithm("tree_search", TreeSearchLearning, state=("examples",), sparse_only=True)]
