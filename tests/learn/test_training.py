import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import torch as th
from stable_baselines3 import DQN

from dbpartition import Rules, learn, load_policy
from dbpartition.core.shipped import shipped_configs
from dbpartition.envs.fleet import Fleet
from dbpartition.harness.curves import read_curves
from dbpartition.learn import supervision, warm_start
from dbpartition.learn.runs import Run, read_config
from dbpartition.learn.training import train_phase
from dbpartition.learn.zips import read_policy
from dbpartition.runtime.workers import Workers
from tests.learn.tiny import FRONT_BACK, SMALL, small_run
from tests.oracle import draw

ON_POLICY = {"n_timesteps": 100, "n_envs": 8, "n_steps": 8, "batch_size": 32}
SETTINGS = {
    "ppo": ON_POLICY,
    "recurrent_ppo": ON_POLICY,
    "evolved": {"n_timesteps": 128, "parents": 4, "boats": 8, "crossover": 0.5},
    "mcts": {"n_timesteps": 40, "boats": 4, "simulations": 4, "gradient_steps": 2, "batch_size": 8},
}
THESIS = SMALL | {"policy_kwargs.net_arch": [16]}


def weights_of(path):
    return th.cat([parameter.flatten() for parameter in read_policy(path).parameters()])


@pytest.fixture(autouse=True)
def few_validation_boats(monkeypatch):
    monkeypatch.setattr(supervision, "VALIDATION_BOATS", 16)


@pytest.mark.parametrize("name", shipped_configs())
def test_every_config_trains_the_same_twice_and_ours_take_no_masked_action(name, tmp_path, monkeypatch):
    masked, step = [], Fleet.step

    def watched(fleet, actions):
        masked.extend(~fleet.action_masks()[np.arange(fleet.count), actions])
        return step(fleet, actions)

    monkeypatch.setattr(Fleet, "step", watched)
    settings = SETTINGS.get(name, THESIS | {"n_timesteps": 128} if "thesis" in name else SMALL)
    env_id, results = list(read_config(name))[1], []
    for folder, seed in (("a", 0), ("b", 0), ("c", 1)):
        run = small_run(tmp_path / folder, name, settings, envs=[env_id], seed=seed)
        assert train_phase(run, env_id)
        results.append(weights_of(run.zip_path(env_id)))
    assert th.equal(results[0], results[1])
    assert not th.equal(results[0], results[2])
    rates = next(iter(read_curves(run.folder).values())).get("train/learning_rate", {})
    assert all(rate >= 0 for rate in rates.values())
    assert any(masked) == ("thesis" in name)
    assert len(load_policy(run.folder).solve(draw(3), Rules())) == 3


def test_all_action_training_learns(tmp_path, monkeypatch):
    monkeypatch.setattr(supervision, "VALIDATION_BOATS", 300)
    run = small_run(
        tmp_path, settings={"n_timesteps": 16_000, "policy_kwargs.net_arch": [48, 48], "batch_size": 288}
    )
    train_phase(run, FRONT_BACK)
    assert read_curves(tmp_path)["front_back"]["test/solved"].popitem()[1] > 0.6


def test_resuming_keeps_both_schedules_and_the_buffer(tmp_path):
    run, seen = small_run(tmp_path, settings=SMALL | {"exploration_fraction": 1.0}), []
    assert not train_phase(run, FRONT_BACK, report=lambda share, _: share < 0.5)
    assert learn.AllActionDQN.load(tmp_path / "front_back" / "checkpoint.zip").num_timesteps == 256
    train = learn.AllActionDQN.train

    def watched(model, **sizes):
        train(model, **sizes)
        seen.append(
            (model.exploration_rate, model.policy.optimizer.param_groups[0]["lr"], model.replay_buffer.pos)
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learn.AllActionDQN, "train", watched)
        assert train_phase(run, FRONT_BACK)
    done = 288 / 512
    assert seen[0] == pytest.approx((1 - 0.95 * done, 0.02 * (1 - done), 8))
    assert len(seen) == 8


def test_the_warm_start_learns_syncs_the_target_and_is_not_repeated(tmp_path, monkeypatch):
    callback = [
        {
            "dbpartition.learn.WarmStart": {
                "teacher": "exact",
                "per_class": 150,
                "epochs": 6,
                "batch_size": 32,
                "learning_rate": 0.01,
            }
        }
    ]
    run = small_run(tmp_path, "thesis/srl", THESIS | {"callback": callback})
    assert not train_phase(run, FRONT_BACK, report=lambda _, status: "epoch 3" not in status)
    assert not train_phase(run, FRONT_BACK, report=lambda _, status: "epoch" in status or "demo" in status)
    model = DQN.load(tmp_path / "front_back" / "checkpoint.zip")
    assert all(map(th.equal, model.q_net.parameters(), model.q_net_target.parameters()))
    monkeypatch.setattr(warm_start, "demonstrations", None)
    assert train_phase(run, FRONT_BACK)
    points = map(json.loads, (tmp_path / "front_back" / "curves.jsonl").read_text().splitlines())
    epochs = [point for point in points if "warm_start/epoch" in point]
    assert [point["warm_start/epoch"] for point in epochs] == [1, 2, 3, 4, 5, 6]
    assert epochs[-1]["warm_start/test_accuracy"] > 1.5 / 8


def test_evolution_gives_the_same_policy_on_two_workers(tmp_path):
    results = []
    for jobs in (1, 2):
        run = Run.create(read_config("evolved", SETTINGS["evolved"]), "evolved", tmp_path / str(jobs))
        with Workers(jobs) as workers:
            train_phase(run, run.env_ids[0], workers=workers)
        results.append(weights_of(run.folder / "policy.zip"))
    assert th.equal(*results)


def test_ctrl_c_saves_both_phases_and_the_resumed_run_goes_into_evaluate(command, tmp_path):
    arguments = [
        "train",
        "prl",
        "-n",
        "20000",
        "--set",
        "gradient_steps=1",
        "--set",
        "policy_kwargs.net_arch=[8]",
    ]
    process = subprocess.Popen(
        [sys.executable, "-m", "dbpartition", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    while not list(tmp_path.glob("runs/*/*/events*")) and process.poll() is None:
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=300)
    assert (process.returncode, "--resume runs/prl_1" in errors, "Traceback" in errors) == (130, True, False)
    assert len(list(tmp_path.glob("runs/prl_1/*/checkpoint.zip"))) == 2
    assert command("train", "prl", "--resume")[0] == 0
    assert [max(curves["test/solved"]) for curves in read_curves(Path("runs/prl_1")).values()] == [20224] * 2
    status, out, _ = command("evaluate", "--agent", "runs/prl_1", "--episodes", 20, "--format", "json")
    assert (status, json.loads(out)["agents"][0]["agent"]) == (0, "runs/prl_1")
    assert command("plot", "runs/prl_1")[0] == 0
    assert Path("runs/prl_1/curves.png").read_bytes().startswith(b"\x89PNG")


def test_a_new_run_never_overwrites_an_old_one(command):
    for _ in range(2):
        assert command("train", "future/dqn", "-n", 64)[0] == 0
    assert sorted(path.name for path in Path("runs").iterdir()) == ["future_dqn_1", "future_dqn_2"]
    status, _, error = command("train", "future/dqn", "--out", "runs/future_dqn_1")
    assert (status, "not empty" in error) == (1, True)
    assert command("train", "--resume", "elsewhere/future_dqn")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "neither a file nor a shipped config"),
        (["future/dqn", "--set", "bach_size=3"], "bach_size"),
        (["future/dqn", "--set", "env_kwargs.paddlers=9"], "9 paddlers"),
        (["future/dqn", "--start-from", "prl"], "another network"),
        (["future/dqn", "--device", "abacus"], "abacus"),
        (["scalable", "--set", "policy=MlpPolicy"], "needs a SwapPolicy"),
        (["future/dqn", "--set", "policy=MlpPolicy"], "cannot be loaded safely"),
        (["future/dqn", "--set", "policy_kwargs.net_arch=[5000]"], "past the limits"),
        (["future/dqn", "--set", "normalize=true"], "changes the observation"),
        (["future/dqn", "--set", "frame_stack=2"], "changes the observation"),
        (
            ["future/dqn", "--set", "env_wrapper=gymnasium.wrappers.NormalizeObservation"],
            "changes the observation",
        ),
        (["future/categorical", "--set", "env_kwargs.reward=shaped"], "sparse reward only"),
        (["future/dqn", "--set", "gamma=abc", "-n", 3000], "Training on DragonBoatFrontBack-v0 failed"),
        (["future/dqn", "--resume"], "no run"),
        (["future/dqn", "--jobs", 2], "evolution strategy alone"),
    ],
)
def test_bad_training_input_is_named_and_leaves_no_run(arguments, message, command):
    status, _, error = command("train", *arguments)
    assert (status, message in error) == (1, True)
    assert not list(Path().glob("runs/*"))
