"""RL Zoo, taught our algorithms and the batched environment, and rid of the traps that it sets them."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any
from unittest.mock import patch

import gymnasium
from optuna.storages import journal
from rl_zoo3 import exp_manager
from rl_zoo3.callbacks import TrialEvalCallback
from rl_zoo3.hyperparams_opt import HYPERPARAMS_CONVERTER, HYPERPARAMS_SAMPLER
from rl_zoo3.utils import ALGOS
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv, VecFrameStack

from dbpartition.core.errors import InputError
from dbpartition.learn.catalogue import RequireAlgorithm, algorithm_named, declared_algorithms
from dbpartition.learn.networks.description import Described
from dbpartition.learn.players.wrappers import Normaliser, Wrappers
from dbpartition.learn.train.checkpoints import keep_exploration_down
from dbpartition.learn.train.stock_zoo import is_ours
from dbpartition.learn.train.wrapping import change_play, change_rewards
from dbpartition.learn.vec_env import BoatVecEnv

_JournalFile = journal.JournalFileBackend

for _algorithm in declared_algorithms().values():
    ALGOS[_algorithm.name] = _algorithm.model
    if _algorithm.sampler:
        HYPERPARAMS_SAMPLER[_algorithm.name] = _algorithm.sampler
        HYPERPARAMS_CONVERTER[_algorithm.name] = lambda sampled_params: sampled_params


class _MaskableTrialEvalCallback(TrialEvalCallback, MaskableEvalCallback):
    pass


class BoatExperiment(exp_manager.ExperimentManager):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.algorithm = algorithm_named(self.algo)
        ALGOS[self.algo] = self.algorithm.model

    def wrappers_of(self, model: BaseAlgorithm) -> Wrappers | None:
        """What ``model`` must play through; None if that is only what changes rewards or keeps records."""
        normaliser = Normaliser.of(model.get_vec_normalize_env())
        if not (self.env_wrapper or self.vec_env_wrapper or normaliser or self.frame_stack):
            return None
        bare = self._single_env().action_space
        wrappers = Wrappers(self.env_wrapper, self.vec_env_wrapper, normaliser, self.frame_stack, bare)
        return wrappers if normaliser or self.frame_stack or change_play(wrappers, self._single_env) else None

    def create_envs(self, n_envs: int, eval_env: bool = False, no_log: bool = False) -> VecEnv:
        one_by_one = self.env_wrapper or self.vec_env_class is not DummyVecEnv
        if one_by_one or not is_ours(self):
            return super().create_envs(n_envs, eval_env, no_log)
        env: VecEnv = BoatVecEnv(
            self.env_name.gym_id, n_envs, **(self.eval_env_kwargs if eval_env else self.env_kwargs)
        )
        env.seed(self.seed)
        if self.vec_env_wrapper:
            env = self.vec_env_wrapper(env)
        env = self._maybe_normalize(env, eval_env)
        return VecFrameStack(env, self.frame_stack) if self.frame_stack else env

    def create_callbacks(self) -> None:
        for callback in self.callbacks:
            if isinstance(callback, RequireAlgorithm):
                callback.check(self.algorithm.model)
        with self._evaluating_with_masks():
            super().create_callbacks()

    def hyperparameters_optimization(self) -> None:
        with self._evaluating_with_masks():
            super().hyperparameters_optimization()

    def _preprocess_hyperparams(self, hyperparams: dict[str, Any]) -> Any:
        hyperparams, env_wrapper, callbacks, vec_env_wrapper = super()._preprocess_hyperparams(hyperparams)
        if self.algorithm.sparse_only or getattr(hyperparams.get("policy"), "sparse_only", False):
            self._refuse_what_it_would_ignore(Wrappers(env_wrapper, vec_env_wrapper, frames=self.frame_stack))
        return hyperparams, env_wrapper, callbacks, vec_env_wrapper

    def _refuse_what_it_would_ignore(self, wrappers: Wrappers) -> None:
        """For an algorithm or a policy that takes the sparse reward for granted."""
        is_wrapped = wrappers != Wrappers()
        causes = {
            "the setting reward": self.env_kwargs.get("reward", "sparse") != "sparse",
            "normalize": self.normalize and self.normalize_kwargs.get("norm_reward", True),
            "a wrapper": is_wrapped and change_rewards(wrappers, self._single_env),
        }
        for cause in filter(causes.get, causes):
            raise InputError(
                f"With this policy, {self.algo} works with the sparse reward only, which {cause} changes. "
                "Stock dqn and maskable_ppo take any."
            )
        if self.algorithm.sparse_only and (
            self.normalize or (is_wrapped and change_play(wrappers, self._single_env))
        ):
            raise InputError(
                f"{self.algo} works from the boats themselves, and would not learn through a wrapper."
            )

    def _load_pretrained_agent(self, hyperparams: dict[str, Any], env: VecEnv) -> BaseAlgorithm:
        model = super()._load_pretrained_agent(hyperparams, env)
        # The spaces name the puzzle, and loading brought back those of the zip.
        model.observation_space, model.action_space = env.observation_space, env.action_space
        if isinstance(model.policy, Described):
            model.policy.puzzle = env.action_space.puzzle  # type: ignore[attr-defined]
        keep_exploration_down(model, progress_remaining=1.0)
        return model

    def _single_env(self) -> gymnasium.Env:
        return gymnasium.make(self.env_name.gym_id, **self.env_kwargs)

    @contextmanager
    def _evaluating_with_masks(self) -> Iterator[None]:
        with ExitStack() as patches:
            if issubclass(self.algorithm.model, MaskablePPO):
                patches.enter_context(patch.object(exp_manager, "EvalCallback", MaskableEvalCallback))
                patches.enter_context(
                    patch.object(exp_manager, "TrialEvalCallback", _MaskableTrialEvalCallback)
                )
            yield


def _journal_without_links(path: str) -> journal.JournalFileBackend:
    """Optuna's usual lock is a symbolic link, which Windows lets few accounts make."""
    return _JournalFile(path, lock_obj=journal.JournalFileOpenLock(path))


def zoo_train(arguments: list[str]) -> None:
    """``python -m rl_zoo3.train`` with these arguments."""
    script: Any = import_module("rl_zoo3.train")
    with (
        patch.object(script, "ExperimentManager", BoatExperiment),
        patch.object(sys, "argv", ["dbpartition zoo", *arguments]),
        patch.object(journal, "JournalFileBackend", _journal_without_links),
    ):
        script.train()
