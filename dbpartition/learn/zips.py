"""Writing small, clean policy zips, and reading any of ours without running code from it."""

import io
import json
import zipfile
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import torch as th
from pydantic import BaseModel, Field, ValidationError
from stable_baselines3.common.base_class import BaseAlgorithm

from dbpartition import learn
from dbpartition.core.errors import InputError
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.description import ENCODING, Described
from dbpartition.runtime.files import atomic_path

MAX_BYTES = 512 * 2**20
_RUN_STATE = (
    *(
        "tensorboard_log",
        "start_time",
        "exploration_rate",
        "ep_info_buffer",
        "ep_success_buffer",
        "population",
    ),
    *("_last_obs", "_last_original_obs", "_last_episode_starts", "_last_lstm_states"),
    *("replay_buffer_class", "replay_buffer_kwargs", "examples"),
)

_Width = Annotated[int, Field(ge=1, le=4096)]
_Widths = Annotated[list[_Width], Field(max_length=8)]


class _Extractor(BaseModel, extra="forbid"):
    kernels: Annotated[int, Field(ge=1, le=1024)]
    activation: str
    scale: float


class _Settings(BaseModel, extra="forbid"):
    """All that a stranger's zip may ask of a policy's constructor."""

    net_arch: _Widths | dict[str, _Widths]
    activation_fn: str = ""
    features_extractor_kwargs: _Extractor | None = None
    atoms: Annotated[int, Field(ge=2, le=512)] = 2
    n_quantiles: Annotated[int, Field(ge=1, le=512)] = 1
    lstm_hidden_size: Annotated[int, Field(ge=1, le=2048)] = 1
    n_lstm_layers: Annotated[int, Field(ge=1, le=4)] = 1
    shared_lstm: bool = False
    enable_critic_lstm: bool = True


def export(model: BaseAlgorithm, path: Path) -> None:
    """Save for play: no optimiser state, no second copy of the weights, and nothing about this machine."""
    saved = io.BytesIO()
    model.save(saved, exclude=_RUN_STATE)
    weights = model.policy.state_dict()
    weights = {name: value.cpu().clone() if th.is_tensor(value) else value for name, value in weights.items()}
    members = {
        "policy.pth": {name: weights[name.replace("_net_target.", "_net.")] for name in weights},
        "policy.optimizer.pth": model.policy.optimizer.state_dict() | {"state": {}},
    }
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


def read_policy(path: Path) -> Any:
    """Rebuild the policy from the tensors and plain text in ``policy.pth``, the only member opened."""
    return rebuild(_read_weights(path), path)


def rebuild(weights: Any, path: Path | str) -> Any:
    """The policy that a state dict describes; ``path`` is its name in messages."""
    try:
        description = json.loads(weights["_extra_state"])
        encoding, name, extractor = (
            description["encoding"],
            str(description["policy"]),
            description["extractor"],
        )
    except (KeyError, TypeError, ValueError, IndexError):
        raise InputError(
            f"{path} does not use one of dbpartition's policy classes, so it cannot be loaded safely. "
            "If you trust it, load it yourself and pass it as --agent module:object."
        ) from None
    if encoding != ENCODING:
        raise InputError(f"{path} has encoding {encoding!r:.20}, and this release reads {ENCODING}: upgrade.")
    policy_class: Any = getattr(learn, name) if name in learn.__all__ else object
    if Described not in policy_class.__mro__ or extractor not in ("BoatCNN", "SwapScorer"):
        raise InputError(
            f"{path} needs code that is not dbpartition's ({name:.80} with {extractor!s:.80}). "
            "If you trust it, load it yourself and pass it as --agent module:object."
        )
    try:
        puzzle = Puzzle(**description["puzzle"], any_size=description["puzzle"]["paddlers"] is None)
        settings = _Settings(**description["settings"]).model_dump(exclude_unset=True)
        # Play needs no optimiser, and making one costs seconds of imports.
        build: Any = partial(policy_class, optimizer_class=_no_optimiser)
        with th.random.fork_rng(devices=[]):
            policy = build(puzzle.observation_space(), puzzle.action_space(), lambda _: 0.0, **settings)
        policy.load_state_dict(weights)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{path} cannot be loaded: its {first['loc'][0]} is past the limits (8 layers of 4,096 units), or unknown."
        ) from None
    except (KeyError, TypeError, ValueError, RuntimeError, IndexError, AssertionError) as error:
        raise InputError(f"{path} is damaged: its weights do not fit its description.") from error
    if not all(parameter.isfinite().all() for parameter in policy.parameters()):
        raise InputError(f"{path} holds weights that are not numbers: its training diverged.")
    policy.set_training_mode(False)
    return policy


def _no_optimiser(*args: Any, **kwargs: Any) -> None:
    return None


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
