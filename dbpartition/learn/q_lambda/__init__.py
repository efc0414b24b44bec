"""The algorithm of ``gauge`` and ``pairs``: one network learns on several puzzles in turn."""

from dbpartition.learn.algorithm import Algorithm, sample_rates
from dbpartition.learn.q_lambda.algorithm import QLambda

__all__ = ["QLambda"]

ALGORITHMS = [Algorithm("q_lambda", QLambda, state=("turns",), sampler=sample_rates, sparse_only=True)]
