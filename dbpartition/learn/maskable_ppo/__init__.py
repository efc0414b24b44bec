"""``ppo``: sb3-contrib's ``MaskablePPO``, which RL Zoo lacks, and the any-size policy for it."""

from sb3_contrib import MaskablePPO

from dbpartition.learn.algorithm import Algorithm, sample_rates
from dbpartition.learn.maskable_ppo.policies import SwapActorCritic

__all__ = ["SwapActorCritic"]

ALGORITHMS = [Algorithm("maskable_ppo", MaskablePPO, sampler=sample_rates)]
