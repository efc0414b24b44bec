"""RL Zoo, taught our algorithms and the batched environment, and rid of the traps that it sets them."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any
from unittest.mock import patch

import gymnasium
import numpy as np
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
from dbpartition.core.plugins import resolve
from dbpartition.learn.catalogue import RequireAlgorithm, algorithm_named, declared_algorithms
from dbpartition.learn.networks.cnn import ACTIVATIONS
from dbpartition.learn.networks.description import Described
from dbpartition.learn.players.wrappers import Normaliser, Wrappers
from dbpartition.learn.train.checkpoints import keep_exploration_down
from dbpartition.learn.vec_env import BoatVecEnv

_CLASS_SETTINGS = ("features_extractor_class", "optimizer_class", "activation_fn")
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
        bare = DummyVecEnv([self._single_env])
        wrappers = Wrappers(
            self.env_wrapper, self.vec_env_wrapper, normaliser, self.frame_stack, bare.action_space
        )
        if normaliser or self.frame_stack:
            return wrappers
        wrapped = wrappers.around(
            DummyVecEnv([lambda: (self.env_wrapper or gymnasium.Wrapper)(self._single_env())])
        )
        return None if _play_alike(bare, wrapped) else wrappers

    def create_envs(self, n_envs: int, eval_env: bool = False, no_log: bool = False) -> VecEnv:
        if eval_env and not self._eval_env_kwargs_args:
            # The Zoo would judge on the default puzzle; short episodes, though, are for training alone.
            self.eval_env_kwargs = {
                key: value for key, value in self.env_kwargs.items() if key != "max_swaps"
            }
            if self.env_name.gym_id.startswith("DragonBoatAnySize"):
                # Given time, any fair agent solves every boat, and all would score alike.
                self.eval_env_kwargs["max_swaps"] = 6
        one_by_one = self.env_wrapper or self.vec_env_class is not DummyVecEnv
        if one_by_one or not self.env_name.gym_id.startswith("DragonBoat"):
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
        if self.algo not in HYPERPARAMS_SAMPLER:
            raise InputError(f"The Zoo cannot tune {self.algo}: use a sweep.")
        sample = HYPERPARAMS_SAMPLER[self.algo]

        def sample_within_config(*arguments: Any) -> dict[str, Any]:
            return _within(self._hyperparams, sample(*arguments))

        with (
            patch.dict(HYPERPARAMS_SAMPLER, {self.algo: sample_within_config}),
            self._evaluating_with_masks(),
        ):
            super().hyperparameters_optimization()

    def load_trial(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        with patch.object(self, "trial_id", None):
            configured, _ = self.read_hyperparameters()
        return _within(configured, super().load_trial(*args, **kwargs))

    def _preprocess_hyperparams(self, hyperparams: dict[str, Any]) -> Any:
        """In ``policy_kwargs``, a class may be given by its name."""
        hyperparams, *rest = super()._preprocess_hyperparams(hyperparams)
        policy_kwargs = hyperparams.get("policy_kwargs") or {}
        for key in _CLASS_SETTINGS:
            if isinstance(name := policy_kwargs.get(key), str):
                policy_kwargs[key] = ACTIVATIONS.get(name.lower()) or resolve(name)
        return hyperparams, *rest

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


def _within(configured: dict[str, Any], sampled: dict[str, Any]) -> dict[str, Any]:
    """The Zoo's samples replace ``policy_kwargs`` whole. Let them choose the layers, and what is not configured."""
    own = configured.get("policy_kwargs")
    if "policy_kwargs" not in sampled or not isinstance(own, dict):
        return sampled
    kept = {key: value for key, value in own.items() if key != "net_arch"}
    return sampled | {"policy_kwargs": own | sampled["policy_kwargs"] | kept}


def _play_alike(bare: VecEnv, wrapped: VecEnv, steps: int = 8) -> bool:
    """Whether the same actions on the same boat show the same."""
    if (bare.observation_space, bare.action_space) != (wrapped.observation_space, wrapped.action_space):
        return False
    shown = []
    for env in (bare, wrapped):
        env.seed(0)
        actions = np.random.default_rng(0).integers(env.action_space.n, size=(steps, 1))  # type: ignore[attr-defined]
        shown.append([env.reset(), *(env.step(action)[0] for action in actions)])
    return np.array_equal(*shown)  # type: ignore[arg-type]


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
