import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import optuna
import pytest
from stable_baselines3 import DQN
from stable_baselines3.common.vec_env import DummyVecEnv

from dbpartition import InputError, Rules, learn, load_policy
from dbpartition.core.shipped import shipped_configs, shipped_policies
from dbpartition.envs.simulator import Simulator
from dbpartition.learn.catalogue import algorithm_named
from dbpartition.learn.load.zips import export, read_policy
from dbpartition.learn.train.configs import read_config
from tests.learn.tiny import FRONT_BACK
from tests.oracle import draw

STOCK = [
    sys.executable,
    "-m",
    "rl_zoo3.train",
    "--algo",
    "dqn",
    "--gym-packages",
    "dbpartition",
    "--env",
    FRONT_BACK,
]


@pytest.mark.parametrize("name", ["thesis/srl", "thesis/prl", "dqn", "dqn_warm_start"])
def test_the_configs_of_stock_dqn_run_under_the_stock_zoo(name, tmp_path, monkeypatch):
    arguments = [
        "--conf-file",
        str(shipped_configs()[name]),
        "-n",
        "12",
        "-params",
        "learning_starts:8",
        "n_envs:2",
    ]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [*STOCK[2:], *arguments])
    import_module("rl_zoo3.train").train()
    player = load_policy(tmp_path / f"logs/dqn/{FRONT_BACK}_1/{FRONT_BACK}.zip")
    assert player.policy.net_arch == read_config(name)[FRONT_BACK]["policy_kwargs"]["net_arch"]
    assert len(player.solve(draw(2), Rules())) == 2


def test_two_optuna_workers_share_a_study_and_keep_our_extractor(tmp_path):
    shared = [
        "--conf-file",
        str(shipped_configs()["future/dqn"]),
        "-n",
        "128",
        "-optimize",
        "--n-trials",
        "2",
    ]
    shared += ["--storage", "study.log", "--study-name", "boats", "--no-optim-plots", "--n-evaluations", "1"]
    shared += ["--optimization-log-path", "trials", "--eval-episodes", "1"]
    workers = [subprocess.Popen([*STOCK, *shared, "--seed", seed], cwd=tmp_path) for seed in "12"]
    assert [worker.wait() for worker in workers] == [0, 0]
    storage = optuna.storages.JournalStorage(
        optuna.storages.journal.JournalFileBackend(str(tmp_path / "study.log"))
    )
    trials = optuna.load_study(study_name="boats", storage=storage).trials
    assert len({trial.params["learning_rate"] for trial in trials if trial.value is not None}) == 4
    assert isinstance(
        read_policy(tmp_path / "trials/trial_0/best_model.zip").q_net.features_extractor, learn.BoatCNN
    )


def test_our_algorithms_tune_through_the_zoo_and_are_judged_on_their_own_puzzle(
    command, tmp_path, monkeypatch
):
    made, build = [], learn.BoatVecEnv.__init__
    monkeypatch.setattr(
        learn.BoatVecEnv, "__init__", lambda env, *a, **k: made.append(k) or build(env, *a, **k)
    )
    config = tmp_path / "stern.yml"
    config.write_text(
        shipped_configs()["prl"].read_text().replace("max_swaps: 4", "max_swaps: 4\n    trim: -20")
    )
    arguments = [
        "--algo",
        "all_action_dqn",
        "--env",
        FRONT_BACK,
        "--conf-file",
        config,
        "-n",
        1536,
        "-optimize",
    ]
    options = ["--n-trials", 1, "--n-evaluations", 1, "--no-optim-plots", "--optimization-log-path", "trials"]
    assert command("zoo", *arguments, *options)[0] == 0
    assert made[-1] == {"trim": -20}
    assert isinstance(read_policy(tmp_path / "trials/trial_0/best_model.zip"), learn.SortedDuelingPolicy)


def zoo(command, name, algo, *options, env_id=FRONT_BACK):
    config = shipped_configs().get(name, name)
    return command("zoo", "--algo", algo, "--env", env_id, "--conf-file", config, *options)


@pytest.mark.parametrize("name", ["prl", "future/categorical"])
def test_the_stock_zoo_refuses_a_config_of_another_algorithm(name, command, monkeypatch):
    arguments = ["train", "--algo", "dqn", "--env", FRONT_BACK, "--conf-file", str(shipped_configs()[name])]
    monkeypatch.setattr(sys, "argv", [*arguments, "-n", "8", "-params", "n_envs:1"])
    with pytest.raises(InputError, match="This config is for the algorithm"):
        import_module("rl_zoo3.train").train()
    assert "This config is for" in zoo(command, name, "dqn", "-optimize")[2]


def test_every_shipped_config_that_stock_dqn_would_take_for_its_own_is_guarded():
    for name in shipped_configs():
        config = read_config(name)
        algorithm = algorithm_named(config.pop("launch")["algo"]).model
        if issubclass(algorithm, DQN) and algorithm is not DQN:
            assert all("RequireAlgorithm" in str(section["callback"]) for section in config.values()), name


@pytest.mark.parametrize(
    "tuning", [[], ["-optimize", "--n-trials", 1, "--n-evaluations", 1, "--no-optim-plots"]]
)
def test_a_maskable_model_is_evaluated_with_its_masks(tuning, command, monkeypatch):
    masked, step = [], Simulator.step

    def watched(simulator, actions):
        if simulator.count == 1:  # Training has two.
            masked.append(not simulator.action_masks()[0, actions[0]])
        return step(simulator, actions)

    monkeypatch.setattr(Simulator, "step", watched)
    Path("masked.yml").write_text(
        "default: {policy: MlpPolicy, n_timesteps: 16, n_envs: 2, n_steps: 8, batch_size: 16}"
    )
    assert (
        zoo(command, "masked.yml", "maskable_ppo", "--eval-freq", 16, *tuning, env_id="DragonBoat-v0")[0] == 0
    )
    assert len(masked) > 100
    assert not any(masked)


def test_tuning_keeps_the_extractor_as_configured_and_makes_no_symbolic_link(command, monkeypatch):
    monkeypatch.delattr(os, "symlink")
    settings = "{activation_fn: tanh, features_extractor_kwargs: {kernels: 5, scale: 3.0}}"
    Path("own.yml").write_text(
        f"default: {{policy: dbpartition.learn.DoublePolicy, n_timesteps: 8, policy_kwargs: {settings}}}"
    )
    study = ["--storage", "study.log", "--study-name", "boats"]
    options = ["--n-trials", 2, "--n-evaluations", 1, "--no-optim-plots", "--optimization-log-path", "trials"]
    assert zoo(command, "own.yml", "dqn", "-optimize", *study, *options)[0] == 0
    assert zoo(command, "own.yml", "dqn", *study, "--trial-id", 1)[0] == 0
    for path in (Path("trials/trial_0/best_model.zip"), Path(f"logs/dqn/{FRONT_BACK}_2/{FRONT_BACK}.zip")):
        assert read_policy(path).description()["settings"]["features_extractor_kwargs"] == {
            "kernels": 5,
            "activation": "tanh",
            "scale": 3.0,
        }


def test_going_on_from_a_zip_takes_the_new_trim_and_explores_no_more(command):
    start = shipped_policies()["prl"] / "front_back.zip"
    options = [
        "-i",
        start,
        "-n",
        8,
        "--env-kwargs",
        "trim:-20",
        "-params",
        "n_envs:4",
        "exploration_fraction:1.0",
    ]
    rates, sample = [], learn.AllActionDQN._sample_action
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            learn.AllActionDQN,
            "_sample_action",
            lambda model, *a: rates.append(model.exploration_rate) or sample(model, *a),
        )
        assert zoo(command, "prl", "all_action_dqn", *options)[0] == 0
    assert max(rates) == pytest.approx(0.05)
    assert read_policy(next(Path().glob(f"logs/*/*/{FRONT_BACK}.zip"))).puzzle["trim"] == -20


def test_an_exported_rainbow_keeps_its_prioritised_buffer(tmp_path):
    settings = {"prioritised": True, "n_steps": 3, "replay_buffer_kwargs": {"alpha": 0.3}}
    export(
        learn.RainbowDQN(learn.RainbowPolicy, FRONT_BACK, buffer_size=8, **settings), tmp_path / "rainbow.zip"
    )
    buffer = learn.RainbowDQN.load(tmp_path / "rainbow.zip").replay_buffer
    assert (type(buffer), buffer.alpha, buffer.n_steps) == (learn.PrioritisedReplayBuffer, 0.3, 3)


def test_the_zoos_own_wrappers_and_choice_of_vector_environment_are_obeyed(command, monkeypatch):
    made = []
    monkeypatch.setattr(
        "rl_zoo3.exp_manager.SubprocVecEnv", lambda makers: made.append(len(makers)) or DummyVecEnv(makers)
    )
    Path("own.yml").write_text(
        "default: {policy: dbpartition.learn.DoublePolicy, n_timesteps: 8, n_envs: 2, normalize: true}"
    )
    assert zoo(command, "own.yml", "dqn", "--vec-env", "subproc")[0] == 0
    assert 2 in made
    path = Path(f"logs/dqn/{FRONT_BACK}_1/{FRONT_BACK}.zip")
    with pytest.raises(InputError, match="through wrappers"):
        load_policy(path)
    assert load_policy(path, trust=True).wrappers.normaliser.statistics.mean[0].min() > 100


def test_the_zoos_enjoy_plays_a_zip_for_the_whole_boat(command, monkeypatch, capsys):
    (folder := Path("logs/dqn/DragonBoat-v0_1")).mkdir(parents=True)
    shutil.copy(shipped_policies()["dqn"] / "full.zip", folder / "DragonBoat-v0.zip")
    monkeypatch.setattr(
        sys,
        "argv",
        ["enjoy", "--algo", "dqn", "--env", "DragonBoat-v0", "-f", "logs", "-n", "40", "--no-render"],
    )
    import_module("rl_zoo3.enjoy").enjoy()
    assert "Episode Reward: 10.00" in capsys.readouterr().out
