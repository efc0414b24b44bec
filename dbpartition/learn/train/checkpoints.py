"""Saving all that a training needs to go on, and taking it up again."""

import pickle
import zipfile
from pathlib import Path
from typing import Any

from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.save_util import load_from_zip_file
from stable_baselines3.common.utils import LinearSchedule

from dbpartition.core.errors import InputError
from dbpartition.learn.catalogue import algorithm_state
from dbpartition.runtime.files import atomic_path

_COMMON_STATE = (
    "num_timesteps", "_n_updates", "_n_calls", "_episode_num", "_current_progress_remaining", "exploration_rate",
    "replay_buffer", "seconds", "cpu_seconds",
)  # fmt: skip
_STATISTICS = ("obs_rms", "ret_rms")
"""Those of ``VecNormalize``."""


def save_checkpoint(model: BaseAlgorithm, path: Path) -> None:
    """An ordinary SB3 zip, with all else that resuming needs as one more member."""
    progress = _attributes(model, [*_COMMON_STATE, *algorithm_state()])
    progress["statistics"] = _attributes(model.get_vec_normalize_env(), _STATISTICS)
    with atomic_path(path) as scratch:
        model.save(scratch, exclude=algorithm_state())
        with (
            zipfile.ZipFile(scratch, "a") as archive,
            archive.open("progress.pkl", "w", force_zip64=True) as member,
        ):
            pickle.dump(progress, member, 5)


def restore_checkpoint(model: BaseAlgorithm, path: Path) -> None:
    try:
        _, parameters, tensors = load_from_zip_file(path, load_data=False, device=model.device)
        model.set_parameters(parameters)
        with zipfile.ZipFile(path) as archive, archive.open("progress.pkl") as member:
            progress = pickle.load(member)
    except (ValueError, KeyError, RuntimeError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is damaged, or does not fit the run's config.") from error
    for name, tensor in (tensors or {}).items():
        if tensor is not None:
            getattr(model, name).data = tensor.data
    for name, statistic in progress.pop("statistics", {}).items():
        setattr(model.get_vec_normalize_env(), name, statistic)
    vars(model).update(progress)
    if buffer := getattr(model, "replay_buffer", None):
        buffer.device = model.device
        # The episodes under way are lost, so no n-step return may run on past them.
        last = buffer.pos - 1
        buffer.timeouts[last] = (buffer.timeouts[last] > 0) | (buffer.dones[last] == 0)
        buffer.dones[last] = 1
    model.set_random_seed(((model.seed or 0) + model.num_timesteps) % 2**32)


def keep_exploration_down(model: Any, progress_remaining: float) -> None:
    """A trained model that is given more to do explores no more than it did, though its schedule starts over."""
    if not hasattr(model, "exploration_schedule"):
        return
    final = model.exploration_final_eps
    reached = max(model.exploration_rate, final)
    if model.exploration_schedule(progress_remaining) > reached + 1e-9:
        model.exploration_schedule = LinearSchedule(reached, final, model.exploration_fraction)
        model.exploration_rate = reached


def _attributes(owner: object, names: Any) -> dict[str, Any]:
    return {name: vars(owner)[name] for name in names if name in getattr(owner, "__dict__", ())}
