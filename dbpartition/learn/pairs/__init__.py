"""``pairs``: the thesis's CNN with one head for all swaps, which plays any size from the picture alone."""

from dbpartition.learn.pairs.network import PairsPolicy

__all__ = ["PairsPolicy"]
