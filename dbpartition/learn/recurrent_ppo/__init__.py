"""A policy for sb3-contrib's ``RecurrentPPO``."""

from sb3_contrib import RecurrentPPO

from dbpartition.learn.algorithm import Algorithm
from dbpartition.learn.recurrent_ppo.policies import RecurrentBoatPolicy

__all__ = ["RecurrentBoatPolicy"]

ALGORITHMS = [Algorithm("ppo_lstm", RecurrentPPO)]
