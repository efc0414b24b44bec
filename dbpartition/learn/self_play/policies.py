"""The policy that tree searches train, and that plays with one."""

from typing import Any

from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.protocols import Agent
from dbpartition.learn.maskable_ppo.policies import SwapActorCritic
from dbpartition.learn.players.swaps import SwapPlayer


class SearchPlayer(SwapPlayer):
    def _agent(self) -> Agent:
        return TreeSearch(self)


class TreeSearchPolicy(SwapActorCritic):
    def player(self, name: str = "The policy") -> Any:
        return SearchPlayer(self)
