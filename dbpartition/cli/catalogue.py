"""The agents that ``--agent`` can name. Nothing heavy is imported until one is asked for."""

import inspect
import pkgutil
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from dbpartition import load_policy
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.plugins import names_an_object
from dbpartition.core.protocols import Agent, Guide

_CLASSICAL = {
    "random": "dbpartition.agents.baselines:RandomAgent",
    "greedy": "dbpartition.agents.baselines:greedy_agent",
    "lookahead": "dbpartition.agents.lookahead:LookaheadAgent",
    "heuristic": "dbpartition.agents.heuristic:HeuristicAgent",
    "exact": "dbpartition.agents.exact:ExactAgent",
}
_UNLISTED = {"cpsat": "dbpartition.agents.cpsat:CpSatAgent"}
"""It is slow, so it plays only when it is named."""
_SEARCHES = {
    "beam": ("dbpartition.agents.search.beam:BeamSearch", "scalable"),
    "mcts": ("dbpartition.agents.search.mcts:TreeSearch", "mcts"),
}
THESIS_MODELS = ("supervised", "srl", "prl")
_ANY_SIZE_POLICIES = ("pairs", "gauge", "scalable", "ppo", "evolved")
ANY_SIZE_AGENTS = (*_CLASSICAL, *_ANY_SIZE_POLICIES, *_SEARCHES)
ANY_PUZZLE_AGENTS = ("random", "greedy", "lookahead", "exact", "gauge", *_SEARCHES)
AGENTS = (*_CLASSICAL, "dqn", *THESIS_MODELS, *_ANY_SIZE_POLICIES, *_SEARCHES)


def search_working_folder() -> None:
    """So that ``module:object``, a config or a trusted zip can name a module that lies there."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)


def load_agent(name: str, trust: bool = False) -> Agent:
    """A name, a zip or a run, with any settings (``beam,width=64``, ``ppo,best_of=8``); or ``module:object``."""
    from dbpartition.runtime.settings import parse_settings

    search_working_folder()
    kind, *pairs = name.split(",")
    if factory := (_CLASSICAL | _UNLISTED).get(kind):
        return _build(kind, pkgutil.resolve_name(factory), parse_settings(pairs))
    if kind in _SEARCHES:
        search, guide = _SEARCHES[kind]
        settings = parse_settings(pairs)
        settings["guide"] = load_guide(str(settings.get("guide", guide)), trust)
        return _build(kind, pkgutil.resolve_name(search), settings)
    if pairs and not Path(name).exists():
        sampling = pkgutil.resolve_name("dbpartition.learn.load.players:sampling")
        return _build(kind, partial(sampling, load_policy(kind, trust), name), parse_settings(pairs))
    if (
        name not in AGENTS
        and not Path(name).exists()
        and not _is_object(name)
        and re.fullmatch(r"[\w,=-]*", name)
    ):
        raise InputError(
            f'There is no agent "{name}". Use {", ".join([*AGENTS, *_UNLISTED])}, a zip, a run, or module:object.'
        )
    return _users_object(name, Agent, "solve") if _is_object(name) else load_policy(name, trust)


def for_any_puzzle(name: str) -> str:
    """A search's usual guide knows only the thesis's puzzle. Elsewhere it takes the hand-made one, by name."""
    kind, *pairs = name.split(",")
    if kind not in _SEARCHES or any(pair.partition("=")[0].strip() == "guide" for pair in pairs):
        return name
    return ",".join([kind, "guide=hand", *pairs])


def load_guide(name: str, trust: bool = False) -> Guide:
    if name == "hand":
        return pkgutil.resolve_name("dbpartition.agents.baselines:HandGuide")()
    if _is_object(name):
        return _users_object(name, Guide, "score")
    if not isinstance(policy := load_policy(name, trust), Guide):
        raise InputError(f"{name} can play, but gives no scores by which to guide a search.")
    return policy


def _is_object(name: str) -> bool:
    return names_an_object(name) and not Path(name).exists()


def _build(kind: str, factory: Callable[..., Agent], settings: dict[str, Any]) -> Agent:
    defaults = {name: parameter.default for name, parameter in inspect.signature(factory).parameters.items()}
    for key, value in settings.items():
        if key == "guide" and key in defaults:
            continue
        if not isinstance(defaults.get(key), int | float):
            known = [name for name in defaults if defaults[name] is not None]
            raise InputError(
                f'The agent {kind} has no setting "{key}"; it has: {", ".join(known) or "none"}.'
            )
        if not isinstance(value, int if isinstance(defaults[key], int) else int | float) or not value >= 0:
            raise InputError(f'The setting {key} of {kind} is "{value}": give a value like {defaults[key]}.')
    return factory(**settings)


def _users_object(name: str, protocol: type, method: str) -> Any:
    """The object itself, or what calling it makes; its module may lie in the working folder."""
    import cloudpickle

    with blamed_on(f"Cannot load {name}"):
        found = pkgutil.resolve_name(name)
        if inspect.isclass(found) or (callable(found) and not isinstance(found, protocol)):
            found = found()
    if not isinstance(found, protocol):
        raise InputError(f"{name} has no method {method}(boats, rules).")
    module = sys.modules[name.partition(":")[0]]
    if not module.__name__.startswith("dbpartition"):
        cloudpickle.register_pickle_by_value(module)  # Workers do not have the user's file.
    return found
