"""``evolved``: an evolution strategy, or with crossover a genetic algorithm."""

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.evolution.algorithm import EvolutionStrategy

__all__ = ["EvolutionStrategy"]

ALGORITHMS = [
    Algorithm("evolution", EvolutionStrategy, state=("population",), sparse_only=True, uses_workers=True)
]
