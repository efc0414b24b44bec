"""Training one phase of a run in this process, from its start or from its checkpoint."""

import argparse
import contextlib
import io
from collections.abc import Callable
from typing import Any

import filelock
import torch as th
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm

from dbpartition.core.errors import InputError, blamed_on
from dbpartition.learn.dqn.policies import BoatPolicy
from dbpartition.learn.dqn.two_phase import joined
from dbpartition.learn.load.players import policy_zips
from dbpartition.learn.load.zips import NeedsTrust, export, read_policy
from dbpartition.learn.networks.description import Described
from dbpartition.learn.train.checkpoints import keep_exploration_down, restore_checkpoint, save_checkpoint
from dbpartition.learn.train.configs import puzzle_of
from dbpartition.learn.train.monitor import Monitor
from dbpartition.learn.train.runs import Run
from dbpartition.learn.train.zoo import BoatExperiment
from dbpartition.runtime.files import writing_in
from dbpartition.runtime.workers import Workers

Report = Callable[[float, str], bool]
"""Hears the share done and a status, and says whether to go on."""


def train_phase(
    run: Run,
    env_id: str,
    device: str = "cpu",
    report: Report = lambda share, status: True,
    workers: Workers | None = None,
) -> bool:
    """Train until the config's end (true), or until ``report`` returns false."""
    # One thread makes the result independent of the machine's load and size, and is no slower.
    th.set_num_threads(1)
    th.set_flush_denormal(True)
    workplace = run.workplace(env_id)
    workplace.mkdir(exist_ok=True)
    try:
        with filelock.FileLock(workplace / ".lock", timeout=0), writing_in(workplace):
            return _train(run, env_id, device, report, workers or Workers())
    except filelock.Timeout:
        raise InputError(f"{run.folder} is being trained by another process.") from None
    finally:
        th.set_flush_denormal(False)


def _train(run: Run, env_id: str, device: str, report: Report, workers: Workers) -> bool:
    checkpoint = run.workplace(env_id) / "checkpoint.zip"
    experiment, model = build(run, env_id, device)
    # Whole rollouts keep a falling rate from passing zero.
    rollout = model.n_envs * (model.n_steps if isinstance(model, OnPolicyAlgorithm) else 1)
    total = -(-experiment.n_timesteps // rollout) * rollout
    if checkpoint.exists():
        restore_checkpoint(model, checkpoint)
        if model.num_timesteps:
            keep_exploration_down(model, 1 - model.num_timesteps / total)
    elif start_from := run.config["launch"].get("start_from"):
        _start_from(model, start_from)
    if experiment.algorithm.uses_workers:
        vars(model)["workers"] = workers
    wrappers = experiment.wrappers_of(model)
    monitor = Monitor(
        run.workplace(env_id),
        puzzle_of(run.config, env_id),
        wrappers,
        lambda: save_checkpoint(model, checkpoint),
        report,
    )
    for callback in experiment.callbacks:
        if hasattr(callback, "go_on"):  # One that works long between steps, as a warm start does.
            callback.go_on = monitor.go_on
    if model.num_timesteps < total:
        model.set_logger(monitor.make_logger())
        # The monitor alone writes the log, so that each point has its validation beside it. Asking for
        # the remainder without a reset keeps every schedule where it was.
        options: dict[str, Any] = {"log_interval": None, "reset_num_timesteps": False}
        with blamed_on(f"Training on {env_id} failed"):
            model.learn(total - model.num_timesteps, [monitor, *experiment.callbacks], **options)
        model.logger.close()
        save_checkpoint(model, checkpoint)
    export(model, run.zip_path(env_id), wrappers)
    return not monitor.stopped


def join_phases(run: Run) -> None:
    """Write the zip for the whole boat, if the run has two phases of our Q-networks."""
    with contextlib.suppress(NeedsTrust):
        policies = {
            policy.puzzle["phase"]: policy for policy in map(read_policy, map(run.zip_path, run.env_ids))
        }
        sizes = {policy.puzzle["paddlers"] for policy in policies.values()}
        if (
            len(policies) == 2
            and len(sizes) == 1
            and all(isinstance(one, BoatPolicy) for one in policies.values())
        ):
            export(joined(**policies), run.full_zip_path)


def build(run: Run, env_id: str, device: str) -> tuple[BoatExperiment, BaseAlgorithm]:
    """The Zoo's untrained model for a phase of a run."""
    launch = run.config["launch"]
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
    return experiment, model


def _start_from(model: BaseAlgorithm, source: str) -> None:
    policy: Any = model.policy
    puzzle = policy.puzzle if isinstance(policy, Described) else {}
    earlier = [read_policy(path) for path in policy_zips(source)]
    alike = [
        other
        for other in earlier
        if type(other) is type(policy)
        and other.puzzle["phase"] == puzzle["phase"]
        and other.description()["settings"] == policy.description()["settings"]
    ]
    if not alike:
        raise InputError(f"{source} has another network than this config, so training cannot start from it.")
    try:
        policy.load_state_dict(alike[0].state_dict())
    except RuntimeError:
        raise InputError(
            f"{source} was trained for another size, so training cannot start from it."
        ) from None
    policy.puzzle = puzzle
