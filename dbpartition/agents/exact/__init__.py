"""The optimum: the least error, then the fewest swaps."""

from dbpartition.agents.exact.agent import MAX_PADDLERS, MAX_PLACES, ExactAgent, in_reach, least_standings

__all__ = ["MAX_PADDLERS", "MAX_PLACES", "ExactAgent", "in_reach", "least_standings"]
