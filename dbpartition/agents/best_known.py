"""The best answer that can be had for a boat of any size."""

from dbpartition.agents import exact
from dbpartition.agents.baselines import HandGuide
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.core.boats import Boats
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps


def is_provable(paddlers: int) -> bool:
    return paddlers <= exact.MAX_PADDLERS


class BestKnown:
    """The exact solver, and past its limit a beam of ``width`` on the hand-made score."""

    def __init__(self, width: int = 1280) -> None:
        self.width = width

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        agent = exact.ExactAgent() if is_provable(boats.paddlers) else BeamSearch(HandGuide(), self.width)
        return agent.solve(boats, rules)
