"""The optimum: the least error, then the fewest swaps."""

from dbpartition.agents.exact.agent import MAX_PADDLERS, ExactAgent, least_standings

__all__ = ["MAX_PADDLERS", "ExactAgent", "least_standings"]
