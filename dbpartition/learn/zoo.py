"""RL Zoo, taught our algorithms and the batched environment."""

import sys
from importlib import import_module
from typing import Any

import optuna
from rl_zoo3.exp_manager import ExperimentManager
from rl_zoo3.hyperparams_opt import HYPERPARAMS_CONVERTER, HYPERPARAMS_SAMPLER
from rl_zoo3.utils import ALGOS
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from dbpartition import learn
from dbpartition.core.errors import InputError

ALGOS.update(
    all_action_dqn=learn.AllActionDQN,
    all_action_cloning=learn.AllActionCloning,
    rainbow=learn.RainbowDQN,
    swap_dqn=learn.SwapDQN,
    maskable_ppo=MaskablePPO,
    evolution=learn.EvolutionStrategy,
    tree_search=learn.TreeSearchLearning,
)


def _sample_rates(trial: optuna.Trial, *args: Any, **kwargs: Any) -> dict[str, Any]:
    """The Zoo's ranges suit neither SOAP nor episodes of a few swaps. The network stays as configured."""
    return {
        "learning_rate": trial.suggest_float("learning_rate", 1e-4, 5e-2, log=True),
        "gamma": trial.suggest_float("gamma", 0.3, 0.95),
    }


for _algo in ("all_action_dqn", "all_action_cloning", "rainbow", "swap_dqn", "maskable_ppo"):
    HYPERPARAMS_SAMPLER[_algo] = _sample_rates
    HYPERPARAMS_CONVERTER[_algo] = lambda sampled_params: sampled_params


class BoatExperiment(ExperimentManager):
    def hyperparameters_optimization(self) -> None:
        if self.algo not in HYPERPARAMS_SAMPLER:
            raise InputError(
                f"The Zoo cannot tune {self.algo}, which does not step environments: use a sweep."
            )
        super().hyperparameters_optimization()

    def create_envs(self, n_envs: int, eval_env: bool = False, no_log: bool = False) -> VecEnv:
        if eval_env and not self._eval_env_kwargs_args:
            # The Zoo would judge on the default puzzle; short episodes, though, are for training alone.
            self.eval_env_kwargs = {
                key: value for key, value in self.env_kwargs.items() if key != "max_swaps"
            }
            if self.env_name.gym_id == "DragonBoatAnySize-v0":
                # Given time, any fair agent solves every boat, and all would score alike.
                self.eval_env_kwargs["max_swaps"] = 6
        wrapped = self.env_wrapper or self.vec_env_wrapper or self.normalize or self.frame_stack
        if wrapped or not self.env_name.gym_id.startswith("DragonBoat"):
            return super().create_envs(n_envs, eval_env, no_log)
        env = learn.BoatVecEnv(
            self.env_name.gym_id, n_envs, **(self.eval_env_kwargs if eval_env else self.env_kwargs)
        )
        env.seed(self.seed)
        return env


def zoo_train(arguments: list[str]) -> None:
    """``python -m rl_zoo3.train`` with these arguments."""
    script: Any = import_module("rl_zoo3.train")
    script.ExperimentManager, sys.argv = BoatExperiment, ["dbpartition zoo", *arguments]
    script.train()
