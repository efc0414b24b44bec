"""Other people's policies, extractors and wrappers, through ``train``, ``sweep`` and ``evaluate``."""

import json
import sys
from pathlib import Path

import gymnasium as gym
import pytest
import yaml
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

from dbpartition import InputError, Phase, Rules, learn, load_policy
from dbpartition.core.replay import cut_at_best
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import swap_table
from dbpartition.learn.train import monitor
from tests.learn.tiny import FRONT_BACK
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
    assert learn.SB3Agent(DQN.load(path)).solve(boats, rules) == load_policy(path).solve(boats, rules)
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
