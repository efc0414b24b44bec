"""Episodes as Minari data sets. Nothing is ever downloaded."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import gymnasium
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.dataset.minari_storage import MinariStorage
from minari.namespace import create_namespace, list_local_namespaces
from minari.storage.datasets_root_dir import get_dataset_path

from dbpartition.core.errors import InputError
from dbpartition.envs.episodes import Episode
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.targets import Targets

_EPISODES_AT_ONCE = 1000


def write_dataset(
    dataset_id: str, env: gymnasium.Env, episodes: Iterable[Episode], agent: str, about: str
) -> Path:
    """Add a data set to Minari's folder, whole or not at all. Returns where it lies."""
    try:
        namespace, _, number = parse_dataset_id(dataset_id)
    except (ValueError, TypeError):
        number = None
    if number is None:
        raise InputError(f'"{dataset_id}" is no Minari id: write one such as dragonboat/exact-v0.')
    if (folder := get_dataset_path(dataset_id)).exists():
        raise InputError(
            f"{folder} is there already: choose another version, or run minari delete {dataset_id}."
        )
    # Minari takes any folder with a "data" in it for a data set, unless the folder is hidden.
    with tempfile.TemporaryDirectory(prefix=".", dir=get_dataset_path()) as scratch:
        (data := Path(scratch) / "set" / "data").mkdir(parents=True)
        storage = MinariStorage.new(data, env.observation_space, env.action_space, env.spec)
        storage.update_metadata(
            {
                "dataset_id": dataset_id,
                "minari_version": minari.__version__,
                "algorithm_name": agent,
                "description": about,
                "dbpartition_version": version("dbpartition"),
            }
        )
        buffers = map(_as_buffer, episodes)
        while some := list(islice(buffers, _EPISODES_AT_ONCE)):
            storage.update_episodes(some)
        if not storage.total_episodes:
            raise InputError(f"{agent} made no swap on any of the boats, so there is nothing to write.")
        if namespace and namespace not in list_local_namespaces():
            create_namespace(namespace)
        data.parent.rename(folder)
    return folder


def _as_buffer(episode: Episode) -> EpisodeBuffer:
    """One that stops short of the environment's end is truncated there."""
    is_last = np.arange(len(episode.actions)) == len(episode.actions) - 1
    parts: dict[str, Any] = {
        "observations": episode.observations,
        "actions": episode.actions,
        "rewards": episode.rewards,
        "terminations": is_last & episode.terminated,
        "truncations": is_last & (not episode.terminated),
        "infos": {"is_success": np.append(False, is_last & episode.succeeded)},
    }
    return EpisodeBuffer(**parts)


def dataset_folder(name: str | os.PathLike) -> Path:
    """The folder of a data set's files, from its own folder or its id."""
    if not (Path(name) / "data").is_dir() and not (get_dataset_path(str(name)) / "data").is_dir():
        raise InputError(
            f'"{name}" is neither the folder of a Minari data set, nor the id of one on this machine.'
        )
    return (Path(name) if (Path(name) / "data").is_dir() else get_dataset_path(str(name))) / "data"


def read_dataset(dataset: Any, puzzle: Puzzle) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each episode's observations before its actions, and those, if the data set is one of this ``puzzle``.

    ``dataset`` is a ``MinariDataset``, its folder or its id.
    """
    name = dataset.id if isinstance(dataset, minari.MinariDataset) else dataset
    try:
        if not isinstance(dataset, minari.MinariDataset):
            dataset = _opened(dataset_folder(dataset))
        _check_fit(name, dataset, puzzle)
        for episode in dataset.iterate_episodes():
            observations, actions = (
                np.asarray(episode.observations, np.float32)[:-1],
                np.asarray(episode.actions),
            )
            is_sound = observations.shape == (len(actions), *dataset.observation_space.shape)
            if not (
                is_sound
                and np.isfinite(observations).all()
                and np.isin(actions, range(len(puzzle.swaps))).all()
            ):
                raise InputError(
                    f"Episode {episode.id} of {name} has steps that this environment cannot have."
                )
            yield observations, actions.astype(np.int64)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AssertionError, ImportError) as error:
        raise InputError(f"The data set {name} cannot be read: {error!r:.200}") from error


def _opened(folder: Path) -> minari.MinariDataset:
    """Where its spaces are not written down, Minari would import whatever the data set names to find them."""
    if not {"observation_space", "action_space"} <= MinariStorage.read_raw_metadata(folder).keys():
        raise InputError(
            f"{folder} does not state its spaces. If you trust it, pass minari.load_dataset(ID)."
        )
    return minari.MinariDataset(folder)


def _check_fit(name: str, dataset: minari.MinariDataset, puzzle: Puzzle) -> None:
    theirs = dataset.observation_space.shape, getattr(dataset.action_space, "n", None)
    if theirs != (ours := (puzzle.observation_space().shape, len(puzzle.swaps))):
        raise InputError(
            f"The data set {name} has observations of shape {theirs[0]} and {theirs[1]} actions, and this "
            f"environment {ours[0]} and {ours[1]}: record it with the same --puzzle."
        )
    if dataset.env_spec and not (puzzle.race or puzzle.any_size):  # A picture does not show its targets.
        stated = {"trim": Puzzle.trim, "heel": 0, "drummer": 0, "steer": 0} | dataset.env_spec.kwargs
        shown = Targets(stated["trim"] - stated["drummer"] + stated["steer"], stated["heel"], 0)
        if misfit := shown.misfit(puzzle.targets, puzzle.rules.phase):
            raise InputError(f"The data set {name} {misfit.replace('trained', 'recorded')}.")
