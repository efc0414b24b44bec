"""Training and judging on the race boat, on a club's crews, and with two tolerances."""

import json
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import yaml
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.vec_env import VecNormalize

from dbpartition import InputError, Rules, learn, load_policy
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.learn.train import monitor
from dbpartition.learn.train.phases import join_phases, train_phase
from tests.learn.tiny import FRONT_BACK, SMALL, small_run
from tests.oracle import draw

RACE = "DragonBoatRace-v0"
ON_POLICY = {"n_timesteps": 64, "n_envs": 8, "n_steps": 8, "batch_size": 32}
CLUB = Path(__file__).parents[2] / "examples" / "members.csv"


@pytest.fixture(autouse=True)
def few_validation_boats(monkeypatch):
    monkeypatch.setattr(monitor, "VALIDATION_BOATS", 8)


def as_options(settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]


@pytest.mark.parametrize(("name", "algorithm"), [("dqn", DQN), ("ppo", PPO), ("maskable_ppo", MaskablePPO)])
def test_a_stock_algorithm_trains_from_its_config_and_is_judged_on_its_own_puzzle(command, name, algorithm):
    settings = (SMALL if name == "dqn" else ON_POLICY) | {"env_kwargs.reserves": 3}
    status, out, error = command("train", f"race/{name}", *as_options(settings), "--out", "run")
    assert status == 0, error
    assert algorithm.load("run/policy.zip")._n_updates > 0
    advised = out.split("dbpartition ")[-1].split()
    found = json.loads(command(*advised, "--episodes", 4, "--format", "json")[1])
    assert (found["suite"]["reserves"], found["agents"][0]["agent"]) == (3, "run")
    status, _, error = command("evaluate", "--agent", "run", "--trust", "--suite", "race-repair-v1")
    assert (status, "trained for 20 seats, 3 reserves and the gauges heel, trim, women" in error) == (1, True)


def test_a_model_answers_with_the_swaps_that_it_makes_in_the_environment():
    env = gym.make(RACE).unwrapped
    model, boats = (
        MaskablePPO("MlpPolicy", env, seed=0),
        RaceGenerator()(np.random.default_rng(0), 6, race_rules()),
    )
    answers = learn.SB3Agent(model).solve(boats, race_rules())
    assert any(answers)
    for index, swaps in enumerate(answers):
        observation, _ = env.reset(options={"boats": boats[index]})
        for swap in swaps:
            action = model.predict(observation, action_masks=env.action_masks(), deterministic=True)[0]
            assert tuple(env.swaps[action]) == swap
            observation = env.step(action)[0]


def test_a_plain_network_learns_from_the_observation_to_replace_a_no_show():
    settings = {"paddlers": 4, "reserves": 1, "mixed": False, "relaxation": 1000, "max_swaps": 1}
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(learn.BoatVecEnv(RACE, 64, **settings)),
        3e-3,
        8,
        256,
        4,
        seed=0,
        device="cpu",
    )
    rules = Rules(0, 1000, balance="moments")
    boats = RaceGenerator(4, 1)(np.random.default_rng(5), 200, rules)

    def mended_at_once():
        return rules.solved(boats.after(learn.SB3Agent(model).solve(boats, rules, max_swaps=1))).mean()

    before = mended_at_once()
    model.learn(8000)
    assert mended_at_once() > before + 0.3


def test_a_sweep_judges_a_race_on_its_own_puzzle(command):
    settings = ON_POLICY | {"env_kwargs.locks": 1}
    grid = {
        "configs": ["race/ppo"],
        "seeds": [0],
        "set": settings,
        "evaluate": {"episodes": 4, "relaxation": [1, 5]},
    }
    Path("grid.yml").write_text(yaml.safe_dump(grid))
    assert command("sweep", "grid.yml", "--jobs", 1)[0] == 0
    [suite] = [
        json.loads(path.read_text())["suite"] for path in Path("runs").glob("grid/cells/*/result-*.json")
    ]
    assert (suite["generator"], suite["locks"], suite["relaxation"]) == ("race", 1, [1, 5])


@pytest.mark.parametrize("policy", [learn.DuelingDoublePolicy, learn.SortedPolicy, learn.SwapPolicy])
def test_a_policy_for_the_thesiss_puzzle_refuses_the_race(policy):
    with pytest.raises(InputError, match=r"thesis's|AnySize"):
        DQN(policy, gym.make(RACE), buffer_size=8)


def test_two_tolerances_survive_training_and_the_zip_for_the_whole_boat(tmp_path):
    run = small_run(tmp_path, "prl", SMALL | {"env_kwargs.relaxation": [1, 5]}, envs=None)
    assert all(train_phase(run, env_id) for env_id in run.env_ids)
    join_phases(run)
    player = load_policy(run.full_zip_path)
    assert player.phases["front_back"].policy.targets.relaxation == (1, 5)
    assert DQN.load(run.full_zip_path).q_net.relaxation == 1
    assert len(player.solve(draw(3), Rules(relaxation=(1, 5)))) == 3


def test_a_warm_start_and_its_training_run_on_a_clubs_crews(tmp_path):
    warm_start = [{"dbpartition.learn.WarmStart": {"per_class": 10, "epochs": 1}}]
    settings = {"callback": warm_start, "env_kwargs.generator": f"roster:{CLUB}", "env_kwargs.goal": "best"}
    run = small_run(tmp_path, "dqn_warm_start", SMALL | settings)
    assert train_phase(run, FRONT_BACK)
    assert "warm_start/test_accuracy" in (run.workplace(FRONT_BACK) / "curves.jsonl").read_text()
