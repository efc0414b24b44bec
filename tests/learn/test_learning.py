"""Every trainer, briefly and with a seed, ends up playing far better than chance."""

import numpy as np
import pytest

from dbpartition import Phase, Rules, load_policy
from dbpartition.agents.baselines import RandomAgent
from dbpartition.agents.rollout import Rollout
from dbpartition.learn.catalogue import declared_algorithms
from dbpartition.learn.train import monitor
from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.phases import train_phase
from dbpartition.learn.train.runs import Run
from tests.learn.tiny import FRONT_BACK
from tests.oracle import draw

# Four paddlers have four front-back seatings and two swaps: chance takes the right one half of the time.
PICTURES = {
    "env_kwargs": {"paddlers": 4, "max_swaps": 2},
    "policy_kwargs.net_arch": [32],
    "policy_kwargs.activation_fn": "tanh",
    "policy_kwargs.features_extractor_kwargs": {"kernels": 8},
    "learning_rate": "lin_0.02",
    "n_envs": 32,
    "n_timesteps": 6000,
}
OFF_POLICY = PICTURES | {
    "batch_size": 128,
    "gradient_steps": 1,
    "learning_starts": 128,
    "target_update_interval": 256,
}
EIGHT = {"env_kwargs": {"paddlers": [8], "max_swaps": 20}}
TEMPORAL = EIGHT | {
    "n_timesteps": 12_000,
    "n_envs": 64,
    "batch_size": 64,
    "learning_starts": 512,
    "target_update_interval": 320,
}
TRAINERS = {
    "dqn": OFF_POLICY,
    "supervised": OFF_POLICY | {"n_timesteps": 3000},
    "prl": OFF_POLICY | {"n_timesteps": 3000},
    "future/rainbow": OFF_POLICY,
    "future/qrdqn": OFF_POLICY,
    "recurrent_ppo": PICTURES | {"n_steps": 8, "batch_size": 256, "policy_kwargs.lstm_hidden_size": 16},
    "gauge": {"env_kwargs": {"max_swaps": 8}, "more_puzzles": [], "n_timesteps": 5000, "boats": 64},
    "scalable": TEMPORAL,
    "apex": TEMPORAL | {"train_freq": 8, "gradient_steps": 8},
    "ppo": EIGHT | {"n_timesteps": 6000, "n_envs": 64, "n_steps": 8, "batch_size": 128},
    "evolved": EIGHT | {"n_timesteps": 3000, "parents": 8, "boats": 16, "max_swaps": 10},
    "mcts": EIGHT
    | {"n_timesteps": 1200, "boats": 32, "simulations": 8, "gradient_steps": 15, "batch_size": 64},
}


def test_no_algorithm_is_left_out():
    assert {read_config(name)["launch"]["algo"] for name in TRAINERS} == set(declared_algorithms())


@pytest.mark.parametrize("name", TRAINERS)
def test_it_learns(name, tmp_path, monkeypatch):
    monkeypatch.setattr(monitor, "VALIDATION_BOATS", 4)
    config = read_config(name, TRAINERS[name])
    env_id = {"DragonBoatAnySize-v0": "DragonBoatAnySize-v0", "DragonBoatRace-v0": "DragonBoat-v0"}.get(
        list(config)[1], FRONT_BACK
    )
    any_size = env_id != FRONT_BACK
    run = Run.create({"launch": config["launch"], env_id: config[list(config)[1]]}, name, tmp_path)
    train_phase(run, env_id)

    player = load_policy(tmp_path)
    rules = Rules() if any_size else Rules(phase=Phase.FRONT_BACK)
    boats = draw(400, 8 if any_size else 4, rules=rules)
    boats = boats[~rules.solved(boats)]
    limit = 8 if any_size else 2

    def solved_in_time(agent):
        answers = agent.solve(boats, rules)
        return np.mean(rules.solved(boats.after(answers)) & [len(answer) <= limit for answer in answers])

    # The network alone is judged, since a search would make up for it.
    learned = solved_in_time(Rollout(player.score) if name == "mcts" else player)
    chance = solved_in_time(RandomAgent())
    assert learned > chance + 0.4 * (1 - chance)
