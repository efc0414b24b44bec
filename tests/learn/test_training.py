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
from dbpartition.envs.simulator import Simulator
from dbpartition.harness.curves import read_curves
from dbpartition.learn.dqn import warm_start
from dbpartition.learn.load.zips import read_policy
from dbpartition.learn.train import monitor
from dbpartition.learn.train.checkpoints import restore_checkpoint, save_checkpoint
from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.phases import build, train_phase
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.workers import Workers
from tests.learn.tiny import FRONT_BACK, SMALL, small_run
from tests.oracle import draw

ON_POLICY = {"n_timesteps": 100, "n_envs": 8, "n_steps": 8, "batch_size": 32}
SETTINGS = {
    "ppo": ON_POLICY,
    "recurrent_ppo": ON_POLICY,
    "evolved": {"n_timesteps": 192, "parents": 4, "boats": 8, "crossover": 0.5},
    "apex": SMALL | {"train_freq": 4, "actors": 2},
    "dqn_warm_start": SMALL | {"callback": [{"dbpartition.learn.WarmStart": {"per_class": 10, "epochs": 1}}]},
    **{name: {"n_timesteps": 400, "boats": 8, "batch_size": 64, "reuse": 1} for name in ("gauge", "pairs")},
    "mcts": {"n_timesteps": 40, "boats": 4, "simulations": 4, "gradient_steps": 2, "batch_size": 8},
}
THESIS = SMALL | {"policy_kwargs.net_arch": [16]}


def weights_of(path):
    return th.cat([parameter.flatten() for parameter in read_policy(path).parameters()])


@pytest.fixture(autouse=True)
def few_validation_boats(monkeypatch):
    monkeypatch.setattr(monitor, "VALIDATION_BOATS", 16)


@pytest.mark.parametrize("name", [name for name in shipped_configs() if not name.startswith("race/")])
def test_every_config_trains_the_same_twice_and_ours_take_no_masked_action(name, tmp_path, monkeypatch):
    masked, step = [], Simulator.step

    def watched(simulator, actions):
        masked.extend(~simulator.action_masks()[np.arange(simulator.count), actions])
        return step(simulator, actions)

    monkeypatch.setattr(Simulator, "step", watched)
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
    assert any(masked) == name.startswith(("thesis", "dqn", "quick"))  # Stock DQN explores without masks.
    assert len(load_policy(run.folder).solve(draw(3), Rules())) == 3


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


@pytest.fixture(scope="module")
def two_workers():
    with Workers(2) as workers:
        yield workers


@pytest.mark.parametrize("name", ["evolved", "apex"])
def test_two_workers_give_the_policy_of_one_process_even_if_one_is_killed(name, two_workers, tmp_path):
    worker = two_workers.map(os.getpid, [()])[0]
    killed = []

    def kill_midway(share, status):
        if share > 0.2 and not killed:
            os.kill(worker, signal.SIGKILL)
            killed.append(share)
        return True

    alone, spread = (Run.create(read_config(name, SETTINGS[name]), name, tmp_path / way) for way in "ab")
    train_phase(alone, alone.env_ids[0])
    train_phase(spread, spread.env_ids[0], report=kill_midway, workers=two_workers)
    assert killed[0] < 1
    assert th.equal(weights_of(alone.folder / "policy.zip"), weights_of(spread.folder / "policy.zip"))


def test_apex_resumes_with_its_priorities_and_its_turn(tmp_path):
    run = Run.create(read_config("apex", SETTINGS["apex"]), "apex", tmp_path)
    [env_id] = run.env_ids
    assert not train_phase(run, env_id, report=lambda share, _: share < 0.5)
    _, model = build(run, env_id, "cpu")
    restore_checkpoint(model, tmp_path / "policy" / "checkpoint.zip")
    assert model.turns == 2
    assert len(np.unique(model.replay_buffer.priorities[:8])) > 100
    assert train_phase(run, env_id)
    assert max(read_curves(tmp_path)["policy"]["test/solved"]) == 512


def test_a_finished_run_is_extended_without_exploring_anew(command):
    settings = [f"--set={key}={value}" for key, value in SMALL.items() if key != "n_timesteps"]
    assert command("train", "future/dqn", "-n", 256, *settings, "--out", "run")[0] == 0
    before, rates, train = weights_of(Path("run/front_back.zip")), [], DQN.train
    assert "new total" in command("train", "--resume", "run", "-n", 100)[2]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            DQN, "train", lambda model, **sizes: rates.append(model.exploration_rate) or train(model, **sizes)
        )
        assert command("train", "--resume", "run", "-n", 2048)[0] == 0
    assert rates == pytest.approx([0.05] * ((2048 - 256) // 32))
    assert not th.equal(before, weights_of(Path("run/front_back.zip")))


def test_a_run_that_was_stopped_before_its_first_step_still_explores(tmp_path):
    run = small_run(tmp_path, "future/dqn", SMALL)
    save_checkpoint(build(run, FRONT_BACK, "cpu")[1], tmp_path / "front_back" / "checkpoint.zip")
    assert not train_phase(run, FRONT_BACK, report=lambda share, _: share < 0.1)
    _, model = build(run, FRONT_BACK, "cpu")
    restore_checkpoint(model, tmp_path / "front_back" / "checkpoint.zip")
    assert model.exploration_rate > 0.5


def test_resuming_keeps_the_variance_of_normalised_rewards(tmp_path):
    run = small_run(tmp_path, "future/dqn", SMALL | {"normalize": {"norm_obs": False, "norm_reward": True}})
    assert not train_phase(run, FRONT_BACK, report=lambda share, _: share < 0.5)
    _, model = build(run, FRONT_BACK, "cpu")
    restore_checkpoint(model, tmp_path / "front_back" / "checkpoint.zip")
    assert model.get_vec_normalize_env().ret_rms.count == pytest.approx(256, abs=0.1)
    assert read_policy(tmp_path / "front_back.zip")  # Rewards play no part in playing, so it needs no trust.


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
    assert DQN.load("runs/prl_1/full.zip").action_space.n == 24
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
        (["future/dqn", "--set", "env_kwargs.generator=realistic"], "not in the picture"),
        (
            ["future/dqn", "--set", "policy_kwargs.features_extractor_class=absent:Net"],
            "Cannot load absent:Net",
        ),
        (["future/categorical", "--set", "env_kwargs.reward=shaped"], "sparse reward only"),
        (["future/dqn", "--set", "train_freq=[1,2,3]"], "cannot be used"),
        (
            ["future/dqn", "--set", "max_grad_norm=[1]", "-n", 3000],
            "Training on DragonBoatFrontBack-v0 failed",
        ),
        (["future/dqn", "--set", "gamma=abc"], "gamma is 'abc': give a number from 0 to 1"),
        (["dqn", "--set", "gamma=5"], "gamma is 5"),
        (["dqn", "--set", "batch_size=0"], "batch_size is 0"),
        (["dqn", "--set", "buffer_size=1e11"], "buffer_size needs 25,600 GB"),
        (["dqn", "--set", "learning_rate=lin_-1"], "learning_rate is 'lin_-1'"),
        (["ppo", "--set", "n_steps=1e9"], "n_envs times n_steps needs"),
        (["prl", "--env", FRONT_BACK, "--set", "env_kwargs.goal=best"], "would ignore the goal best"),
        (["future/dqn", "--resume"], "no run"),
        (["future/dqn", "--jobs", 2], "evolution strategy alone"),
    ],
)
def test_bad_training_input_is_named_and_leaves_no_run(arguments, message, command):
    status, _, error = command("train", *arguments)
    assert (status, message in error) == (1, True)
    assert not list(Path().glob("runs/*"))


def test_unusual_numbers_that_the_libraries_take_are_not_refused(command):
    settings = ["target_update_interval=100.0", "exploration_fraction=0", "max_grad_norm=.inf"]
    assert command("train", "future/dqn", "-n", 64, *(f"--set={setting}" for setting in settings))[0] == 0
