"""A warm start from any agent, or from a Minari data set that ``record`` wrote from one."""

import json
from pathlib import Path

import gymnasium as gym
import minari
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

from dbpartition import InputError, Rules, learn
from dbpartition.agents.demonstrations import shown_swaps
from dbpartition.agents.exact import ExactAgent
from dbpartition.core.generators import Generator
from dbpartition.envs.observations import pictured_boats
from dbpartition.harness.suites import drawn_suite
from tests.learn.tiny import FRONT_BACK
from tests.oracle import draw


class Fidgeting:
    """The exact solver, after a swap within a quadrant, which is no action."""

    def solve(self, boats, rules):
        first = [[(0, 2)]] * len(boats)
        return [[(0, 2), *swaps] for swaps in ExactAgent().solve(boats.after(first), rules)]


def pupil():
    network = {"activation_fn": "tanh", "net_arch": [32], "features_extractor_kwargs": {"kernels": 8}}
    return DQN(learn.SortedDuelingPolicy, gym.make(FRONT_BACK), buffer_size=8, seed=0, policy_kwargs=network)


def warmed(model, **settings):
    """The accuracy on held-out examples after the last epoch."""
    accuracies, callback = (
        [],
        learn.WarmStart(**{"epochs": 20, "batch_size": 64, "learning_rate": 0.01} | settings),
    )
    _, callback = model._setup_learn(1, callback)
    model.logger.dump = lambda step: accuracies.append(model.logger.name_to_value["warm_start/test_accuracy"])
    callback.on_training_start({}, {})
    return accuracies[-1]


def test_a_swap_that_is_no_action_is_left_out_and_the_answer_still_solves():
    boats = draw(30)
    answers = shown_swaps(Fidgeting(), boats, Rules())
    assert Rules().solved(boats.after(answers)).all()
    assert list(map(len, answers)) == list(map(len, ExactAgent().solve(boats, Rules())))


@pytest.mark.parametrize(
    "settings",
    [
        {"teacher": "prl", "per_class": 250},
        {"teacher": "beam,guide=hand,width=4", "episodes": 300},
        {"teacher": Fidgeting(), "episodes": 400},
    ],
    ids=["shipped", "with settings", "object"],
)
def test_any_agent_teaches(settings):
    assert warmed(pupil(), **settings) > 0.25  # Chance is an eighth.


def test_an_actor_learns_a_race_through_its_normaliser():
    env = VecNormalize(
        learn.BoatVecEnv("DragonBoatRace-v0", paddlers=4, reserves=1, mixed=False, relaxation=500)
    )
    assert warmed(MaskablePPO("MlpPolicy", env, seed=0), teacher="lookahead", episodes=300) > 0.6


@pytest.mark.parametrize(
    ("puzzle", "settings"),
    [("DragonBoat-v0", ["trim=10"]), ("DragonBoatAnySize-v1", []), ("DragonBoatRace-v0", ["reward=shaped"])],
)
def test_a_data_set_holds_what_its_environment_would_have_given(puzzle, settings, command):
    arguments = ["record", "boats/shown-v0", "--agent", "lookahead", "--puzzle", puzzle, "--episodes", 8]
    assert command(*arguments, *(f"--set={setting}" for setting in settings))[0] == 0
    assert list(minari.list_local_datasets()) == ["boats/shown-v0"]
    dataset = minari.load_dataset("boats/shown-v0")
    env = dataset.recover_environment()
    assert dataset.total_episodes == 8
    for episode in dataset:
        assert all(map(env.observation_space.contains, episode.observations))
        assert len(episode.observations) == len(episode.actions) + 1
        assert (episode.terminations | episode.truncations).nonzero()[0].tolist() == [len(episode) - 1]
        assert episode.terminations[-1] == (episode.rewards[-1] >= 10)
        if puzzle == "DragonBoat-v0":
            env.reset(options={"boats": pictured_boats(episode.observations[:1])})
            steps = [env.step(action) for action in episode.actions]
            assert np.array_equal([step[0] for step in steps], episode.observations[1:])
            assert [step[1] for step in steps] == episode.rewards.tolist()
            evaluated = drawn_suite(Generator(), Rules(10), 500).groups[0].boats.weights
            assert not (evaluated == episode.observations[0, 0].ravel()).all(axis=1).any()
    assert "there already" in command(*arguments)[2]


def test_a_data_set_teaches_by_id_folder_or_object_and_only_its_own_puzzle(command):
    assert (
        command("record", "exact-v0", "--agent", "exact", "--puzzle", FRONT_BACK, "--episodes", 300)[0] == 0
    )
    accuracies = {
        warmed(pupil(), dataset=dataset)
        for dataset in ("exact-v0", Path("minari/exact-v0"), minari.load_dataset("exact-v0"))
    }
    assert len(accuracies) == 1
    assert accuracies.pop() > 0.25
    for env, dataset, message in (
        (gym.make("DragonBoat-v0"), "exact-v0", "8 actions, and this environment"),
        (gym.make(FRONT_BACK, trim=0), "exact-v0", "recorded for a trim of 30"),
        (gym.make(FRONT_BACK), "absent-v0", "nor the id of one on this machine"),
        (VecFrameStack(make_vec_env(FRONT_BACK), 2), "exact-v0", "which a wrapper changes"),
    ):
        with pytest.raises(InputError, match=message):
            warmed(PPO("MlpPolicy", env), dataset=dataset)
    Path("minari/exact-v0/data/main_data.hdf5").write_bytes(b"cut short")
    with pytest.raises(InputError, match="exact-v0 cannot be read"):
        warmed(PPO("MlpPolicy", FRONT_BACK), dataset="exact-v0")
    metadata = json.loads((path := Path("minari/exact-v0/data/metadata.json")).read_text())
    path.write_text(json.dumps({key: value for key, value in metadata.items() if key != "action_space"}))
    with pytest.raises(InputError, match="does not state its spaces"):
        warmed(PPO("MlpPolicy", FRONT_BACK), dataset="exact-v0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["../out-v0", "--agent", "exact"], "no Minari id"),
        (["unnumbered", "--agent", "exact"], "no Minari id"),
        (["race-v0", "--agent", "prl", "--puzzle", "DragonBoatRace-v0"], "only the thesis's puzzle"),
    ],
)
def test_a_recording_that_fails_leaves_nothing(arguments, message, command):
    status, _, error = command("record", *arguments, "--episodes", 2)
    assert (status, message in error, list(Path().glob("minari/*"))) == (1, True, []), error
