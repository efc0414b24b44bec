"""Loading any Stable-Baselines3 zip, whichever algorithm wrote it. This unpickles, and so runs its code."""

import inspect
import pickle
import zipfile
from pathlib import Path
from typing import Any

import yaml
from stable_baselines3.common.save_util import load_from_zip_file

from dbpartition.core.errors import blamed_on
from dbpartition.learn.load.zips import WRAPPERS, ready_to_play, zoo_folder
from dbpartition.learn.networks.description import Described
from dbpartition.learn.players.sb3_agent import SB3Agent
from dbpartition.learn.players.wrappers import Normaliser, Wrappers


def player_for(policy: Any, wrappers: Wrappers | None, name: str) -> Any:
    """Our own policies know how to play, and are guides too."""
    if isinstance(policy, Described) and not wrappers:
        return policy.player(name)
    return SB3Agent(policy, wrappers, name)


def load_trusted(path: Path, name: str) -> Any:
    with blamed_on(f"Cannot load {path}"):
        return player_for(_policy(path), _wrappers(path), name)


def _policy(path: Path) -> Any:
    data: Any
    data, parameters, _ = load_from_zip_file(path, device="cpu")
    policy_class = data["policy_class"]
    arguments = dict(data["policy_kwargs"])
    if "lr_schedule" in inspect.signature(policy_class).parameters or issubclass(policy_class, Described):
        arguments["lr_schedule"] = lambda progress: 0.0
    if data.get("use_sde"):
        arguments["use_sde"] = True
    policy = policy_class(data["observation_space"], data["action_space"], **arguments)
    policy.load_state_dict(parameters["policy"])
    return ready_to_play(policy, path)


def _wrappers(path: Path) -> Wrappers | None:
    with zipfile.ZipFile(path) as archive:
        if WRAPPERS in archive.namelist():
            return pickle.loads(archive.read(WRAPPERS))
    if (folder := zoo_folder(path)) is None:
        return None
    from rl_zoo3.utils import get_wrapper_class

    settings = yaml.unsafe_load((folder / "config.yml").read_bytes())
    statistics = folder / "vecnormalize.pkl"
    wrappers = Wrappers(
        env=get_wrapper_class(settings),
        vec_env=get_wrapper_class(settings, "vec_env_wrapper"),  # type: ignore[arg-type]
        normaliser=Normaliser.of(pickle.loads(statistics.read_bytes()) if statistics.exists() else None),
        frames=settings.get("frame_stack"),
    )
    return None if wrappers == Wrappers() else wrappers
