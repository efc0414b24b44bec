"""A policy's plain account of itself, kept among its weights so that loading needs no pickle."""

import json
from typing import Annotated, Any, ClassVar

import torch as th
from gymnasium import spaces
from pydantic import BaseModel, Field

from dbpartition.core.errors import InputError
from dbpartition.envs.puzzle import spaces_named_in

ENCODING = 1
"""The version of the observations, the action order and the networks' inputs."""

MASKED = -1e4
"""A masked action's score. It is finite, and set after any dueling mean, so that no loss blows up."""

UNWRAPPED = (
    "It reads the environment's own numbers, and scales them itself: leave out VecNormalize (norm_obs), "
    "VecFrameStack and any other wrapper that changes the observation."
)

Widths = Annotated[list[Annotated[int, Field(ge=1, le=4096)]], Field(max_length=8)]

_OUR_POLICIES: dict[str, type["Described"]] = {}


class Settings(BaseModel, extra="forbid"):
    """All that a stranger's zip may ask of a policy's constructor. A policy with more to ask extends it."""

    net_arch: Widths | dict[str, Widths]


class Described:
    """Mixin for a policy, whose ``settings`` are the plain keyword arguments that rebuild its network."""

    allowed_settings: ClassVar[type[BaseModel]] = Settings
    sparse_only: ClassVar[bool] = False
    plays_races: ClassVar[bool] = False

    action_space: spaces.Space
    features_extractor_class: type
    settings: dict[str, Any]
    _trained_on: dict[str, Any] | None = None

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("dbpartition.") and issubclass(cls, th.nn.Module):
            _OUR_POLICIES[cls.__name__] = cls

    def player(self, name: str = "The policy") -> Any:
        """This policy as an agent and a guide; ``name`` is for messages."""
        raise NotImplementedError

    @property
    def puzzle(self) -> dict[str, Any]:
        """The size (None for any), phase, targets and relaxation that the policy trains on."""
        if not (puzzle := self._trained_on or getattr(self.action_space, "puzzle", None)):
            raise InputError(f"{type(self).__name__} needs a dbpartition environment's own action space.")
        if puzzle.get("race") and not self.plays_races:
            raise InputError(
                f"{type(self).__name__} knows only the thesis's puzzle: use GaugePolicy or a stock policy."
            )
        return puzzle

    @puzzle.setter
    def puzzle(self, puzzle: dict[str, Any]) -> None:
        self._trained_on = puzzle

    def description(self) -> dict[str, Any]:
        """In plain values alone."""
        return json.loads(self.get_extra_state())

    def _get_constructor_parameters(self) -> dict[str, Any]:
        """For Stable-Baselines3's ``policy.save``, whose own list lacks our settings."""
        return super()._get_constructor_parameters() | self.settings  # type: ignore[misc]

    def get_extra_state(self) -> str:
        description = {
            "encoding": ENCODING,
            "policy": class_name(type(self)),
            "extractor": class_name(self.features_extractor_class),
            "puzzle": self._trained_on or getattr(self.action_space, "puzzle", None),
            "settings": self.settings,
        }
        return json.dumps(description, default=_as_text)

    def set_extra_state(self, state: Any) -> None:
        description = json.loads(state)
        if description["encoding"] != ENCODING:
            raise InputError(
                f"The policy has encoding {description['encoding']}, and this release reads {ENCODING}."
            )
        self._trained_on = description["puzzle"]


def described_policy(
    name: str, puzzle: dict[str, Any], settings: dict[str, Any], family: type = Described
) -> Any:
    """A new policy of our class ``name``, for play. Nothing in the arguments is trusted."""
    policy_class = _OUR_POLICIES[name]
    if not issubclass(policy_class, family):
        raise TypeError(f"{name} is no {family.__name__}")
    allowed = policy_class.allowed_settings(**settings).model_dump(exclude_unset=True)
    build: Any = policy_class
    with th.random.fork_rng(devices=[]):
        # Play needs no optimiser, and making one costs seconds of imports.
        return build(*spaces_named_in(puzzle), _no_rate, optimizer_class=_no_optimiser, **allowed)


def is_being_exported() -> bool:
    """Whether torch is tracing a network, which then cannot look at its input's values."""
    return th.jit.is_tracing() or th.compiler.is_exporting()


def is_our_policy(name: str) -> bool:
    return name in _OUR_POLICIES


def _no_rate(progress: float) -> float:
    return 0.0


def _no_optimiser(*args: Any, **kwargs: Any) -> None:
    return None


def class_name(cls: type) -> str:
    """Our own classes go by their bare names, which stay put when a module moves."""
    return cls.__name__ if cls.__module__.startswith("dbpartition.") else f"{cls.__module__}.{cls.__name__}"


def _as_text(setting: object) -> str:
    return setting.__name__.lower() if isinstance(setting, type) else type(setting).__name__
