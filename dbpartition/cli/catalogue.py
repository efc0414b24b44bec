"""The agents that ``--agent`` can name. Nothing heavy is imported until one is asked for."""

from dbpartition.core.protocols import Agent


def load_agent(name: str) -> Agent:
    from dbpartition.agents.exact import ExactAgent

    return ExactAgent()
