"""A policy's plain account of itself, kept among its weights so that loading needs no pickle."""

import json
from typing import Any

from gymnasium import spaces

from dbpartition.core.errors import InputError
from dbpartition.learn.extractors import activation_name

ENCODING = 1
"""The version of the observations, the action order and the networks' inputs."""


class Described:
    """Mixin for a policy, whose ``settings`` are the plain keyword arguments that rebuild its network."""

    action_space: spaces.Space
    features_extractor_class: type
    settings: dict[str, Any]

    @property
    def puzzle(self) -> dict[str, Any]:
        """The size (None for any), phase, targets and relaxation that the policy trains on."""
        if not hasattr(self.action_space, "puzzle"):
            raise InputError(f"{type(self).__name__} needs a dbpartition environment's own action space.")
        return self.action_space.puzzle

    def get_extra_state(self) -> str:
        return json.dumps(
            {
                "encoding": ENCODING,
                "policy": _name(type(self)),
                "extractor": _name(self.features_extractor_class),
                "puzzle": getattr(self.action_space, "puzzle", None),
                "settings": self.settings,
            },
            default=activation_name,
        )

    def set_extra_state(self, state: Any) -> None:
        if (encoding := json.loads(state)["encoding"]) != ENCODING:
            raise InputError(f"The policy has encoding {encoding}, and this release reads {ENCODING}.")


def _name(cls: type) -> str:
    """Our own classes go by their bare names, which stay put when a module moves."""
    return cls.__name__ if cls.__module__.startswith("dbpartition.") else f"{cls.__module__}.{cls.__name__}"
