"""The policy that tree searches train, and that plays with one."""

from typing import Any

from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.protocols import Agent
from dbpartition.core.tracks import Track
from dbpartition.learn.maskable_ppo.policies import SwapActorCritic
from dbpartition.learn.players.swaps import SwapPlayer


class SearchPlayer(SwapPlayer):
    def __init__(self, policy: Any) -> None:
        super().__init__(policy)
        self.track = Track.SEARCH

    def _agent(self) -> Agent:
        return TreeSearch(self)


class TreeSearchPolicy(SwapActorCritic):
    def player(self, name: str = "The policy") -> Any:
        return SearchPlayer(self)
