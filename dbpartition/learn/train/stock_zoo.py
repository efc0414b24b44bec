"""Mending the stock RL Zoo where it would train another network than a config's, or judge it on another puzzle.

The Zoo has no hook for this, so importing the package wraps three of its methods. Experiments on any other
environment than ours go through untouched.
"""

import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any
from unittest.mock import patch

from rl_zoo3.hyperparams_opt import HYPERPARAMS_SAMPLER
from wrapt import wrap_function_wrapper

from dbpartition.core.errors import InputError
from dbpartition.core.plugins import resolve
from dbpartition.learn.networks.cnn import ACTIVATIONS
from dbpartition.learn.train.settings import check_numbers

_CLASS_SETTINGS = "features_extractor_class", "optimizer_class", "activation_fn"

Method = Callable[..., Any]


def mend(exp_manager: ModuleType) -> None:
    mended: dict[str, Method] = {
        "_preprocess_hyperparams": _preprocess,
        "hyperparameters_optimization": _optimise,
        "load_trial": _load_trial,
    }
    for name, ours in mended.items():
        wrap_function_wrapper(exp_manager.ExperimentManager, name, partial(_on_our_environments, ours))


def is_ours(experiment: Any) -> bool:
    return experiment.env_name.gym_id.startswith("DragonBoat")


def _on_our_environments(ours: Method, stock: Method, experiment: Any, args: Any, kwargs: Any) -> Any:
    return ours(experiment, stock, *args, **kwargs) if is_ours(experiment) else stock(*args, **kwargs)


def _preprocess(experiment: Any, stock: Method, hyperparams: dict[str, Any]) -> Any:
    """Check the numbers, find the classes that ``policy_kwargs`` names, and evaluate on the config's puzzle."""
    check_numbers(hyperparams)
    hyperparams, *rest = stock(hyperparams)
    if own := hyperparams.get("policy_kwargs"):
        names = {key: own[key] for key in _CLASS_SETTINGS if isinstance(own.get(key), str)}
        hyperparams["policy_kwargs"] = own | {
            key: ACTIVATIONS.get(name.lower()) or resolve(name) for key, name in names.items()
        }
    if not experiment._eval_env_kwargs_args:
        # Short episodes are for training alone. Given time, though, any fair any-size agent solves every boat.
        settings = {key: value for key, value in experiment.env_kwargs.items() if key != "max_swaps"}
        is_any_size = experiment.env_name.gym_id.startswith("DragonBoatAnySize")
        experiment.eval_env_kwargs = settings | ({"max_swaps": 6} if is_any_size else {})
    return hyperparams, *rest


def _optimise(experiment: Any, stock: Method) -> None:
    if experiment.algo not in HYPERPARAMS_SAMPLER:
        raise InputError(f"The Zoo cannot tune {experiment.algo}: use a sweep.")
    sample = HYPERPARAMS_SAMPLER[experiment.algo]

    def sample_within_config(*arguments: Any) -> dict[str, Any]:
        return _within(experiment._hyperparams, sample(*arguments))

    with patch.dict(HYPERPARAMS_SAMPLER, {experiment.algo: sample_within_config}):
        stock()


def _load_trial(experiment: Any, stock: Method, *args: Any, **kwargs: Any) -> dict[str, Any]:
    with patch.object(experiment, "trial_id", None):
        configured, _ = experiment.read_hyperparameters()
    return _within(configured, stock(*args, **kwargs))


def _within(configured: dict[str, Any], sampled: dict[str, Any]) -> dict[str, Any]:
    """The Zoo's samples replace ``policy_kwargs`` whole. Let them choose only what the config leaves open."""
    own = configured.get("policy_kwargs")
    if "policy_kwargs" not in sampled or not own:
        return sampled
    if isinstance(own, str):
        own = eval(own, vars(sys.modules["rl_zoo3.exp_manager"]))  # As the Zoo is about to.
    return sampled | {"policy_kwargs": sampled["policy_kwargs"] | own}
