"""A policy for sb3-contrib's ``QRDQN``."""

from sb3_contrib import QRDQN

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.qrdqn.policies import QuantilePolicy

__all__ = ["QuantilePolicy"]

ALGORITHMS = [Algorithm("qrdqn", QRDQN)]
