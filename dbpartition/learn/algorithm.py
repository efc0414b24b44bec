"""What an algorithm's folder declares about it, so that training, resuming and tuning need know no more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from stable_baselines3.common.base_class import BaseAlgorithm

from dbpartition.core.errors import InputError

Sampler = Callable[..., dict[str, Any]]


@dataclass(frozen=True)
class Algorithm:
    """``name`` is what a config's ``launch.algo`` and the Zoo's ``--algo`` call the class ``model``."""

    name: str
    model: type[BaseAlgorithm]
    state: tuple[str, ...] = ()
    """The model's attributes that resuming needs and playing does not, beyond those that any model has."""
    sampler: Sampler | None = None
    """Draws a trial's settings for Optuna. Without one, the Zoo's own is used if it has one."""
    sparse_only: bool = False
    """Whether it takes values for shares of the sparse reward, and would ignore or misread another."""
    uses_workers: bool = False
    """Whether it spreads its playing over ``model.workers``, which ``--jobs`` and ``--ray`` set."""


def sample_rates(trial: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
    """The Zoo's ranges suit neither SOAP nor episodes of a few swaps. The network stays as configured."""
    return {
        "learning_rate": trial.suggest_float("learning_rate", 1e-4, 5e-2, log=True),
        "gamma": trial.suggest_float("gamma", 0.3, 0.95),
    }


def check_policy(model: Any) -> None:
    """Our algorithms each work with one family of policies, which their ``needs`` names."""
    if not issubclass(model.policy_class, model.needs):
        raise InputError(
            f"{type(model).__name__} needs a {model.needs.__name__}, not a {model.policy_class.__name__}."
        )
