"""``apex``: the any-size network, trained by actors on other cores or machines."""

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.apex.algorithm import ApeX

__all__ = ["ApeX"]

ALGORITHMS = [Algorithm("apex", ApeX, state=("turns",), sparse_only=True, uses_workers=True)]
