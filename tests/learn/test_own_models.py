"""Other people's policies, extractors and wrappers, through ``train``, ``sweep`` and ``evaluate``."""

import json
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import gymnasium as gym
import pytest
import yaml
from rl_zoo3.hyperparams_opt import HYPERPARAMS_SAMPLER
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

from dbpartition import InputError, Phase, Rules, learn, load_policy
from dbpartition.core.generators import VALIDATION, Generator, stream
from dbpartition.core.replay import cut_at_best
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import swap_table
from dbpartition.envs.single import DragonBoatEnv
from dbpartition.harness.curves import read_curves
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite
from dbpartition.learn.train import monitor
from tests.learn.tiny import FRONT_BACK, SMALL
from tests.oracle import crew_of, draw, takes_masked_swap

MINE = """
import gymnasium, numpy, torch
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

class Net(BaseFeaturesExtractor):
    def __init__(self, space):
        super().__init__(space, 8)
        self.layer = torch.nn.Linear(32, 8)
    def forward(self, pictures):
        return self.layer(pictures.flatten(1) / 100)

class Dial(gymnasium.ActionWrapper):
    def __init__(self, env):
        super().__init__(env)
        self.action_space = gymnasium.spaces.Box(-1, 1, (env.action_space.n,))
    def action(self, action):
        return action.argmax()

class Doubled(gymnasium.RewardWrapper):
    def reward(self, reward):
        return 2 * reward
"""
SHORT = {"policy": "MlpPolicy", "n_timesteps": 32, "n_envs": 2}
ON_POLICY = {"n_steps": 8, "batch_size": 16}
OFF_POLICY = {"learning_starts": 8, "buffer_size": 64, "batch_size": 8}
OWN_NET = {"policy_kwargs": {"features_extractor_class": "own_parts:Net", "net_arch": [8]}}


@pytest.fixture(autouse=True)
def folder(command, monkeypatch):
    monkeypatch.setattr(monitor, "VALIDATION_BOATS", 4)
    monkeypatch.delitem(sys.modules, "own_parts", raising=False)
    Path("own_parts.py").write_text(MINE)


def write_config(algo, settings, env_id="DragonBoat-v0"):
    Path("own.yml").write_text(yaml.safe_dump({"launch": {"algo": algo}, env_id: SHORT | settings}))
    return "own.yml"


@pytest.mark.parametrize(
    ("algo", "settings"),
    [
        ("dqn", OFF_POLICY | OWN_NET | {"policy": "dbpartition.learn.DoublePolicy"}),
        ("qrdqn", OFF_POLICY),
        ("a2c", OWN_NET),
        ("ppo", ON_POLICY | {"normalize": True, "frame_stack": 2}),
        ("trpo", ON_POLICY | {"env_wrapper": "gymnasium.wrappers.FlattenObservation"}),
        ("ppo_lstm", ON_POLICY | {"policy": "MlpLstmPolicy", "policy_kwargs": {"lstm_hidden_size": 8}}),
        ("maskable_ppo", ON_POLICY),
        ("ars", {"n_envs": 1, "n_delta": 2, "env_kwargs": {"max_swaps": 4}}),
        ("sac", OFF_POLICY | OWN_NET | {"env_wrapper": "own_parts.Dial"}),
        ("stable_baselines3:DQN", OFF_POLICY),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_model_trains_is_extended_and_is_judged_with_trust_alone(algo, settings, command):
    status, out, error = command("train", write_config(algo, settings), "--out", "run")
    assert status == 0, error
    assert out.endswith("--agent run --trust\n")
    assert command("train", "--resume", "run", "-n", 64)[0] == 0
    judge = ["evaluate", "--agent", "run", "--episodes", 4, "--format", "json"]
    assert "add --trust" in command(*judge)[2]
    status, out, error = command(*judge, "--trust")
    assert status == 0, error
    assert json.loads(out)["agents"][0]["examined"] >= 1


def test_a_sweep_trains_and_judges_them_and_evaluate_groups_its_seeds(command):
    grid = {
        "configs": [write_config("a2c", OWN_NET, FRONT_BACK)],
        "seeds": [0, 1],
        "evaluate": {"episodes": 30},
    }
    Path("grid.yml").write_text(yaml.safe_dump(grid))
    assert command("sweep", "grid.yml")[0] == 0
    [row] = json.loads(Path("runs/grid/report.json").read_text())["rows"]
    cells = [f"--agent={cell}" for cell in Path("runs/grid/cells").iterdir()]
    found = json.loads(
        command("evaluate", *cells, "--trust", "--phase", "front_back", "--episodes", 30, "--format", "json")[
            1
        ]
    )
    [group] = found["groups"]
    assert len(group["runs"]) == 2
    assert group["within_two"] == row["within_two"] > 0
    assert {pair["agent"] for pair in found["pairs"]} == {group["group"]}


def by_hand(model, env, boats, masked=False):
    """Play each boat as the manual of Stable-Baselines3 would."""
    answers = []
    for index in range(len(boats)):
        env.set_options({"boats": boats[index]})
        observation, state, swaps = env.reset(), None, []
        while True:
            masks = {"action_masks": env.env_method("action_masks")[0]} if masked else {}
            action, state = model.predict(observation, state, deterministic=True, **masks)
            swaps.append(tuple(swap_table(8)[action[0]].tolist()))
            observation, _, done, _ = env.step(action)
            if done[0]:
                break
        answers.append(swaps)
    return cut_at_best(boats, Rules(), answers)


@pytest.mark.parametrize(
    ("algorithm", "policy"), [(PPO, "MlpPolicy"), (MaskablePPO, "MlpPolicy"), (RecurrentPPO, "MlpLstmPolicy")]
)
def test_an_agent_plays_as_its_model_does_through_its_normaliser_frames_masks_and_memory(algorithm, policy):
    normaliser = VecNormalize(make_vec_env("DragonBoat-v0", seed=0))
    env = VecFrameStack(normaliser, 2)
    model = algorithm(policy, env, seed=0, n_steps=32, batch_size=32, n_epochs=1).learn(32)
    boats = draw(6)
    answers = learn.SB3Agent(model).solve(boats, Rules())
    normaliser.training = False
    assert answers == by_hand(model, env, boats, masked=algorithm is MaskablePPO)
    assert any(answers)


def test_our_own_network_scores_the_same_as_a_foreign_one():
    path, rules = shipped_policies()["prl"] / "front_back.zip", Rules(phase=Phase.FRONT_BACK)
    boats = draw(200, rules=rules)
    assert learn.SB3Agent(DQN.load(path)).solve(boats, rules, 99) == load_policy(path).solve(boats, rules)
    with pytest.raises(InputError, match="trim of 30"):
        learn.SB3Agent(DQN.load(path)).solve(boats, Rules(trim=0))


@pytest.mark.parametrize(("paddlers", "version"), [(8, 0), (10, 0), (8, 1)])
def test_a_masked_any_size_model_plays_each_size_of_its_frame(paddlers, version):
    agent = learn.SB3Agent(
        MaskablePPO("MlpPolicy", gym.make(f"DragonBoatAnySize-v{version}", paddlers=[8, 10]), seed=0)
    )
    boats = draw(5, paddlers)
    answers = agent.solve(boats, Rules())
    assert (Rules().standing(boats.after(answers)) < Rules().standing(boats)).all()
    assert not any(takes_masked_swap(crew_of(boats, index), swaps) for index, swaps in enumerate(answers))
    with pytest.raises(InputError, match="cannot hold 24"):
        agent.solve(draw(1, 24), Rules())


def test_a_model_of_another_game_is_refused():
    with pytest.raises(InputError, match="not trained on the actions"):
        learn.SB3Agent(DQN("MlpPolicy", "CartPole-v1", buffer_size=1))


def stock_zoo(monkeypatch, *arguments):
    sys.path.append(str(Path.cwd()))
    monkeypatch.setattr(
        sys, "argv", ["train", "--algo", "ppo", "--env", FRONT_BACK, "--conf-file", *map(str, arguments)]
    )
    import_module("rl_zoo3.train").train()


@pytest.mark.parametrize(
    "network",
    [
        OWN_NET["policy_kwargs"],
        "dict(features_extractor_class=get_class_by_name('own_parts.Net'), net_arch=[8])",
    ],
)
def test_the_stock_zoo_trains_and_tunes_the_configs_own_network(network, monkeypatch):
    config = write_config(
        "ppo", ON_POLICY | {"policy_kwargs": network, "env_kwargs": {"trim": 5}}, FRONT_BACK
    )
    small = {"n_steps": 8, "batch_size": 16, "n_epochs": 1}
    sample = HYPERPARAMS_SAMPLER["ppo"]
    monkeypatch.setitem(HYPERPARAMS_SAMPLER, "ppo", lambda *arguments: sample(*arguments) | small)
    tuning = ["--n-trials", 1, "--n-evaluations", 1, "--no-optim-plots", "--optimization-log-path", "trials"]
    stock_zoo(monkeypatch, config, "-optimize", *tuning, "--eval-episodes", 1)
    tuned = PPO.load("trials/trial_0/best_model.zip").policy
    assert (type(tuned.features_extractor).__name__, tuned.net_arch) == ("Net", [8])


def test_the_stock_zoo_evaluates_on_the_configs_puzzle_and_its_logs_are_plotted(command, monkeypatch):
    trims, build = [], DragonBoatEnv.__init__
    monkeypatch.setattr(
        DragonBoatEnv, "__init__", lambda env, **own: trims.append(own["trim"]) or build(env, **own)
    )
    config = write_config(
        "ppo", ON_POLICY | OWN_NET | {"env_kwargs": {"trim": 5, "max_swaps": 2}}, FRONT_BACK
    )
    stock_zoo(monkeypatch, config, "--eval-freq", 16, "--eval-episodes", 1)
    assert trims == [5] * 3
    curves = read_curves(run := Path(f"logs/ppo/{FRONT_BACK}_1"))["front_back"]
    assert (list(curves["test/solved"]), 30 <= max(curves["train/score"]) <= 32) == ([16, 32], True)
    assert command("plot", run, "--out", "curves.pdf")[0] == 0


@pytest.mark.parametrize("modules", ["rl_zoo3.train, dbpartition", "dbpartition, rl_zoo3.train"])
def test_the_zoo_is_mended_whichever_is_imported_first(modules):
    code = f"import {modules}; rl_zoo3.exp_manager.ExperimentManager.load_trial.__wrapped__"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("config", "setting", "message"),
    [
        ("prl", "env_wrapper=own_parts.Doubled", "which a wrapper changes"),
        ("evolved", "env_wrapper=own_parts.Doubled", "which a wrapper changes"),
        ("future/categorical", "normalize=true", "which normalize changes"),
        ("mcts", "frame_stack=2", "would not learn through a wrapper"),
    ],
)
def test_a_wrapper_that_an_algorithm_would_ignore_is_refused(config, setting, message, command):
    status, _, error = command("train", config, "--set", setting, *["--env", FRONT_BACK] * (config == "prl"))
    assert (status, message in error, list(Path().glob("runs/*"))) == (1, True, []), error


def test_a_wrapper_that_changes_nothing_is_not_and_in_python_a_changed_reward_is(command):
    settings = [f"--set={key}={value}" for key, value in (SMALL | {"n_envs": 2, "n_timesteps": 8}).items()]
    recording = "--set=env_wrapper=gymnasium.wrappers.OrderEnforcing"
    assert command("train", "prl", "--env", FRONT_BACK, recording, *settings)[0] == 0
    env = gym.wrappers.TransformReward(gym.make(FRONT_BACK), lambda reward: reward - 1)
    with pytest.raises(InputError, match="would ignore this one"):
        learn.AllActionDQN(learn.SortedPolicy, env, buffer_size=8).learn(4)


def test_a_zip_of_one_phase_is_judged_on_it(command):
    assert command("train", write_config("a2c", {}, FRONT_BACK), "--out", "run")[0] == 0
    for agent in ("run/front_back.zip", shipped_policies()["prl"] / "front_back.zip"):
        status, out, _ = command(
            "evaluate", "--agent", agent, "--agent", "heuristic", "--trust", "--episodes", 5
        )
        assert (status, "front_back phase" in out) == (0, True)
    assert "--phase front_back" in command("evaluate", "--agent", "run", "--trust", "--suite", "thesis-v1")[2]


def test_train_ends_on_its_final_score(command, monkeypatch):
    monkeypatch.setattr(monitor, "VALIDATION_BOATS", 200)
    monkeypatch.setattr(monitor, "LEAST_SPACING", 1024)
    settings = [
        f"--set={key}={value}"
        for key, value in (
            SMALL | {"n_timesteps": 2048, "gradient_steps": 3, "policy_kwargs.activation_fn": "tanh"}
        ).items()
    ]
    status, out, error = command("train", "prl", "--env", FRONT_BACK, *settings, "--out", "run")
    rules = Rules(phase=Phase.FRONT_BACK)
    suite = drawn_suite(Generator(), rules, 200, purpose=VALIDATION)
    boats = Generator()(stream(VALIDATION, 0), 200, rules)
    suite = replace(suite, groups=[suite.groups[0]._replace(boats=boats)])
    row = evaluate({"run": load_policy("run")}, suite, baselines=False).rows["run"]
    score = f"{row['within_two']:.1%} within two, {row['solved']:.1%} solved"
    assert (status, out.startswith(f"Done. On validation boats: {score}."), score in error) == (0, True, True)
    assert len(set(read_curves(Path("run"))["front_back"]["test/solved"].values())) == 2


def test_a_run_that_earns_no_reward_and_one_with_no_full_zip_say_so(command):
    section = SHORT | OWN_NET | {"env_kwargs": {"generator": "unplanted", "trim": 0.3, "heel": 0.3}}
    config = {"launch": {"algo": "a2c"}, "DragonBoatLeftRight-v0": section, FRONT_BACK: section}
    Path("own.yml").write_text(yaml.safe_dump(config))
    status, out, error = command("train", "own.yml", "--out", "run")
    assert status == 0, error
    assert ("Done" in out, out.count("set goal: best"), "There is no full.zip" in out) == (False, 2, True)
    assert out.endswith("--agent run --puzzle run --trust\n")
