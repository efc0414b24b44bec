"""Every algorithm, found by looking in the folders of this package: adding one changes no list."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from stable_baselines3.common.callbacks import BaseCallback

from dbpartition.core.errors import InputError
from dbpartition.core.plugins import names_an_object, resolve
from dbpartition.learn.algorithm import Algorithm


@cache
def algorithm_folders() -> list[ModuleType]:
    """The packages that declare ``ALGORITHMS``."""
    names = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.ispkg]
    packages = [import_module(f"{__package__}.{name}") for name in names]
    return [package for package in packages if hasattr(package, "ALGORITHMS")]


def declared_algorithms() -> dict[str, Algorithm]:
    return {algorithm.name: algorithm for folder in algorithm_folders() for algorithm in folder.ALGORITHMS}


def algorithm_state() -> list[str]:
    """Every attribute that some algorithm needs for resuming. A subclass or a callback may bring another's."""
    return [name for algorithm in declared_algorithms().values() for name in algorithm.state]


def algorithm_named(name: str) -> Algorithm:
    """One of ours, one of RL Zoo's, or ``module:object`` for an :class:`Algorithm` or a model's class."""
    from rl_zoo3.utils import ALGOS

    if names_an_object(name):
        found = resolve(name)
        return found if isinstance(found, Algorithm) else Algorithm(name, found)
    known = {key: Algorithm(key, model) for key, model in ALGOS.items()} | declared_algorithms()
    if name not in list(known):
        raise InputError(f'There is no algorithm "{name}": use one of {", ".join(known)}, or module:object.')
    return known[name]


class RequireAlgorithm(BaseCallback):
    """Given a config's ``launch`` section, stops RL Zoo from training that config with another ``--algo``."""

    def __init__(self, algo: str, **rest_of_launch: Any) -> None:
        super().__init__()
        self.algo = algo

    def check(self, model_class: type) -> None:
        if model_class is not algorithm_named(self.algo).model:
            raise InputError(
                f"This config is for the algorithm {self.algo}, and {model_class.__name__} would learn something else "
                f"from it. Use dbpartition train, or dbpartition zoo --algo {self.algo}."
            )

    def _init_callback(self) -> None:
        self.check(type(self.model))

    def _on_step(self) -> bool:
        return True
