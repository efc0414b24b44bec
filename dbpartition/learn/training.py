"""Training one phase of a run in this process, from its start or from its checkpoint."""

import argparse
import contextlib
import io
import pickle
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import filelock
import torch as th
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm

from dbpartition.core.errors import InputError, blamed_on
from dbpartition.learn.checks import check_model
from dbpartition.learn.evolution import EvolutionStrategy
from dbpartition.learn.players import load_player
from dbpartition.learn.runs import Run, puzzle_of
from dbpartition.learn.supervision import Supervisor
from dbpartition.learn.warm_start import WarmStart
from dbpartition.learn.zips import export
from dbpartition.learn.zoo import ALGOS, BoatExperiment
from dbpartition.runtime.files import atomic_path
from dbpartition.runtime.workers import Workers

_PROGRESS = (
    "num_timesteps", "_n_updates", "_n_calls", "_episode_num", "_current_progress_remaining", "exploration_rate",
    "replay_buffer", "warm_start_epochs", "warm_started", "population", "examples", "seconds",
)  # fmt: skip


def train_phase(
    run: Run,
    env_id: str,
    device: str = "cpu",
    report: Callable[[float, str], bool] = lambda share, status: True,
    workers: Workers | None = None,
) -> bool:
    """Train until the config's end (true), or until ``report``, given the share done, returns false."""
    # One thread makes the result independent of the machine's load and size, and is no slower.
    th.set_num_threads(1)
    th.set_flush_denormal(True)
    workplace = run.workplace(env_id)
    workplace.mkdir(exist_ok=True)
    try:
        with filelock.FileLock(workplace / ".lock", timeout=0):
            return _train(run, env_id, device, report, workers or Workers())
    except filelock.Timeout:
        raise InputError(f"{run.folder} is being trained by another process.") from None
    finally:
        th.set_flush_denormal(False)


def _train(
    run: Run, env_id: str, device: str, report: Callable[[float, str], bool], workers: Workers
) -> bool:
    checkpoint = run.workplace(env_id) / "checkpoint.zip"
    experiment, model = build(run, env_id, device)
    if checkpoint.exists():
        _restore(model, checkpoint)
    elif start_from := run.config["launch"].get("start_from"):
        _start_from(model, start_from)
    if isinstance(model, EvolutionStrategy):
        model.workers = workers
    supervisor = Supervisor(run.workplace(env_id), lambda: _save(model, checkpoint), report)
    for callback in experiment.callbacks:
        if isinstance(callback, WarmStart):
            callback.go_on = supervisor.go_on
    # Whole rollouts keep a falling rate from passing zero, and asking for the remainder without a reset
    # keeps every schedule where it was.
    rollout = model.n_envs * (model.n_steps if isinstance(model, OnPolicyAlgorithm) else 1)
    if (remaining := -(-(experiment.n_timesteps - model.num_timesteps) // rollout) * rollout) > 0:
        model.set_logger(supervisor.make_logger())
        # The supervisor alone writes the log, so that each point has its validation beside it.
        options: dict[str, Any] = {"log_interval": None, "reset_num_timesteps": False}
        with blamed_on(f"Training on {env_id} failed"):
            model.learn(remaining, [supervisor, *experiment.callbacks], **options)
        model.logger.close()
        _save(model, checkpoint)
    export(model, run.zip_path(env_id))
    return not supervisor.stopped


def build(run: Run, env_id: str, device: str) -> tuple[BoatExperiment, BaseAlgorithm]:
    """The Zoo's untrained model for a phase of a run."""
    launch = run.config["launch"]
    if launch["algo"] not in ALGOS:
        raise InputError(f'There is no algorithm "{launch["algo"]}": use one of {", ".join(ALGOS)}.')
    if device.startswith("cuda") and not th.cuda.is_available():
        raise InputError("--device cuda was asked for, and torch finds no GPU here.")
    experiment = BoatExperiment(
        argparse.Namespace(**launch), launch["algo"], env_id, str(run.folder), eval_freq=0, seed=launch["seed"],
        verbose=0, device=device, config=str(run.config_path),
    )  # fmt: skip
    experiment.save_path = experiment.params_path = str(run.workplace(env_id))
    with (
        blamed_on(f"The config's settings for {env_id} cannot be used"),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        model, _ = experiment.setup_experiment()  # type: ignore[misc]
    check_model(model, puzzle_of(run.config, env_id))
    return experiment, model


def _start_from(model: BaseAlgorithm, source: str) -> None:
    player: Any = load_player(source)
    policy: Any = model.policy
    earlier = getattr(player, "policy", None) or player.policies.get(policy.puzzle["phase"])
    if type(earlier) is not type(policy) or earlier.settings != policy.settings:
        raise InputError(f"{source} has another network than this config, so training cannot start from it.")
    try:
        policy.load_state_dict(earlier.state_dict())
    except RuntimeError:
        raise InputError(
            f"{source} was trained for another size, so training cannot start from it."
        ) from None


def _save(model: BaseAlgorithm, path: Path) -> None:
    """An ordinary SB3 zip, with all else that resuming needs as one more member."""
    with atomic_path(path) as scratch:
        model.save(scratch, exclude=["examples", "population"])
        with (
            zipfile.ZipFile(scratch, "a") as archive,
            archive.open("progress.pkl", "w", force_zip64=True) as member,
        ):
            pickle.dump({name: getattr(model, name) for name in _PROGRESS if hasattr(model, name)}, member, 5)


def _restore(model: BaseAlgorithm, path: Path) -> None:
    try:
        model.set_parameters(str(path), device=model.device)
        with zipfile.ZipFile(path) as archive, archive.open("progress.pkl") as member:
            vars(model).update(pickle.load(member))
    except (ValueError, KeyError, RuntimeError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is damaged, or does not fit the run's config.") from error
    if buffer := getattr(model, "replay_buffer", None):
        buffer.device = model.device
        # The episodes under way are lost, so no n-step return may run on past them.
        last = buffer.pos - 1
        buffer.timeouts[last], buffer.dones[last] = (buffer.timeouts[last] > 0) | (buffer.dones[last] == 0), 1
    model.set_random_seed(((model.seed or 0) + model.num_timesteps) % 2**32)
