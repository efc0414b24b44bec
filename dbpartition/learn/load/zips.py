"""Writing small, clean policy zips, and reading any of ours without running code from it."""

import io
import json
import re
import zipfile
from pathlib import Path
from typing import Any

import cloudpickle
import torch as th
from pydantic import ValidationError
from stable_baselines3.common.base_class import BaseAlgorithm

from dbpartition.core.errors import InputError
from dbpartition.learn.catalogue import algorithm_state
from dbpartition.learn.networks.description import ENCODING, described_policy, is_our_policy
from dbpartition.learn.players.wrappers import Wrappers
from dbpartition.runtime.files import atomic_path

MAX_BYTES = 512 * 2**20
WRAPPERS = "wrappers.pkl"
"""A member of the zip, if the policy was trained through wrappers that change what it sees or does."""

_OUR_EXTRACTORS = "BoatCNN", "SwapScorer", "GaugeNetwork", "PairsNetwork"
_RUN_STATE = (
    "tensorboard_log", "start_time", "exploration_rate", "ep_info_buffer", "ep_success_buffer",
    "_last_obs", "_last_original_obs", "_last_episode_starts", "_last_lstm_states",
)  # fmt: skip


class NeedsTrust(InputError):
    """The zip may be sound, but loading it means running its code."""

    @classmethod
    def because(cls, reason: str) -> "NeedsTrust":
        return cls(
            f"{reason}, so it cannot be loaded safely. If you trust it, add --trust (in Python, trust=True)."
        )


def export(model: BaseAlgorithm, path: Path, wrappers: Wrappers | None = None) -> None:
    """Save for play: no optimiser state, no second copy of the weights, and nothing about this machine."""
    left_out = [*_RUN_STATE, *algorithm_state()]
    if getattr(model, "replay_buffer_class", object).__module__.startswith("stable_baselines3.common"):
        left_out += ["replay_buffer_class", "replay_buffer_kwargs"]  # Loading chooses these again.
    model.save(saved := io.BytesIO(), exclude=left_out)
    members: dict[str, Any] = {
        f"{name}.pth": state | {"state": {}}
        for name, state in model.get_parameters().items()
        if "optimizer" in name
    }
    weights = {
        name: value.cpu().clone() if th.is_tensor(value) else value
        for name, value in model.policy.state_dict().items()
    }
    members["policy.pth"] = {name: weights[name.replace("_net_target.", "_net.")] for name in weights}
    with (
        zipfile.ZipFile(saved) as source,
        atomic_path(path) as scratch,
        zipfile.ZipFile(scratch, "w") as target,
    ):
        for name in source.namelist():
            content = io.BytesIO()
            if name in members:
                th.save(members[name], content)
            elif name != "system_info.txt":
                content.write(source.read(name))
            target.writestr(zipfile.ZipInfo(name), content.getvalue(), zipfile.ZIP_DEFLATED)
        if wrappers:
            target.writestr(zipfile.ZipInfo(WRAPPERS), cloudpickle.dumps(wrappers), zipfile.ZIP_DEFLATED)


def read_policy(path: Path) -> Any:
    """Rebuild the policy from the tensors and plain text in ``policy.pth``, the only member opened."""
    weights = _read_weights(path)
    with zipfile.ZipFile(path) as archive:
        if WRAPPERS in archive.namelist() or _zoo_wrapped_it(path):
            raise NeedsTrust.because(f"{path} was trained through wrappers, which are code")
    return _rebuild(weights, path)


def zoo_folder(path: Path) -> Path | None:
    """Where RL Zoo's script keeps the settings of the zips that it wrote beside it."""
    return next((config.parent for config in path.parent.glob("DragonBoat*/config.yml")), None)


def _zoo_wrapped_it(path: Path) -> bool:
    """Read as text, since the Zoo's YAML names classes. Normalised rewards alone change nothing in play."""
    if (folder := zoo_folder(path)) is None:
        return False
    settings = (folder / "config.yml").read_text(errors="replace")
    normalised = (folder / "vecnormalize.pkl").exists() and not re.search(r"norm_obs\W+false", settings, re.I)
    return normalised or bool(re.search(r"- (env_wrapper|vec_env_wrapper|frame_stack)$", settings, re.M))


def _rebuild(weights: Any, path: Path) -> Any:
    try:
        description = json.loads(weights["_extra_state"])
        encoding, name, extractor = (description[key] for key in ("encoding", "policy", "extractor"))
    except (KeyError, TypeError, ValueError, IndexError):
        raise NeedsTrust.because(f"{path} does not use one of dbpartition's policy classes") from None
    if encoding != ENCODING:
        raise InputError(f"{path} has encoding {encoding!r:.20}, and this release reads {ENCODING}: upgrade.")
    if not is_our_policy(str(name)) or extractor not in _OUR_EXTRACTORS:
        raise NeedsTrust.because(
            f"{path} needs code that is not dbpartition's ({name!s:.80} with {extractor!s:.80})"
        )
    try:
        policy = described_policy(name, description["puzzle"], description["settings"])
        policy.load_state_dict(weights)
    except ValidationError as error:
        setting = error.errors()[0]["loc"][0]
        raise NeedsTrust.because(
            f"The {setting} of {path} is past the limits (8 layers of 4,096 units), or unknown"
        ) from None
    except InputError as error:
        raise NeedsTrust.because(
            f"{path} has a setting that is not dbpartition's ({str(error).rstrip('.')})"
        ) from None
    except (KeyError, TypeError, ValueError, RuntimeError, IndexError, AssertionError) as error:
        raise InputError(f"{path} is damaged: its weights do not fit its description.") from error
    return ready_to_play(policy, path)


def ready_to_play(policy: Any, path: Path) -> Any:
    if not all(parameter.isfinite().all() for parameter in policy.parameters()):
        raise InputError(f"{path} holds weights that are not numbers: its training diverged.")
    policy.set_training_mode(False)
    return policy


def _read_weights(path: Path) -> Any:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.getinfo("policy.pth").file_size > MAX_BYTES:
                raise InputError(
                    f"{path} holds more than {MAX_BYTES >> 20} MB of weights, which is the limit."
                )
            content = io.BytesIO(archive.read("policy.pth"))
    except KeyError:
        raise InputError(f"{path} is not a Stable-Baselines3 policy: it has no policy.pth.") from None
    except (InputError, OSError):
        raise
    except Exception as error:  # zipfile passes on whatever a broken stream makes its decompressors raise.
        raise InputError(f"{path} is not a whole zip file; it may have been cut short.") from error
    try:
        with zipfile.ZipFile(content) as tensors:
            if sum(member.file_size for member in tensors.infolist()) > MAX_BYTES:
                raise ValueError("too large")
        content.seek(0)
        return th.load(content, map_location="cpu", weights_only=True)
    except Exception as error:
        raise InputError(
            f"{path} is damaged, or holds something other than weights; nothing was run."
        ) from error
