"""Two phases as one policy, the targets that a picture does not show, and exporting."""

import io
import warnings

import gymnasium as gym
import numpy as np
import onnxruntime
import pytest
import torch as th
from stable_baselines3 import DQN
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

from dbpartition import Boats, InputError, Phase, Rules, learn, load_policy
from dbpartition.core.generators import Generator
from dbpartition.core.moves import action_masks
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import swap_table
from dbpartition.envs.observations import pictures
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite
from dbpartition.learn.networks.pictures import Masks
from tests.learn.tiny import FRONT_BACK
from tests.oracle import draw

SHIPPED = shipped_policies()
RULES = Rules()


class Stepping:
    """Steps an environment with ``predict``, keeps no state, and never stops of its own accord."""

    def __init__(self, policy):
        self.policy = policy

    def solve(self, boats, rules):
        env = gym.make_vec("DragonBoat-v0", len(boats))
        observations, _ = env.reset(options={"boats": boats})
        actions = []
        for _ in range(16):
            actions.append(self.policy.predict(observations, deterministic=True)[0])
            observations = env.step(actions[-1])[0]
        return [swaps.tolist() for swaps in swap_table(8)[np.transpose(actions)]]


@pytest.mark.parametrize("kind", ["planted", "unplanted"])
def test_every_way_to_play_the_same_weights_gives_the_same_boats(kind):
    whole = SHIPPED["prl"] / "full.zip"
    agents = {
        "prl": load_policy("prl"),
        "full.zip": load_policy(whole),
        "predict": Stepping(load_policy("prl")),
        "stock": Stepping(DQN.load(whole)),
    }
    played = evaluate(agents, drawn_suite(Generator(kind), RULES, 100), baselines=False).episodes
    for name in agents:
        assert played[name].standings.tolist() == played["prl"].standings.tolist()
        assert played[name].lengths.tolist() == played["prl"].lengths.tolist()


@pytest.mark.parametrize("name", ["dqn", "supervised", "srl", "prl"])
def test_each_two_phase_agent_has_a_zip_for_stock_tools(name):
    env = learn.BoatVecEnv("DragonBoat-v0", 100, max_swaps=12)
    env.seed(0)
    assert evaluate_policy(DQN.load(SHIPPED[name] / "full.zip", env=env), env, 100)[0] > 9


@pytest.mark.parametrize("settings", [{"trim": 0}, {"drummer": 115, "steer": 160}, {"heel": 10}])
def test_a_policy_and_an_environment_of_other_targets_are_not_paired_unnoticed(settings):
    observations = [
        gym.make("DragonBoat-v0", **settings).reset(seed=0)[0],
        gym.make_vec("DragonBoat-v0", 2, **settings).reset(seed=0)[0][0],
        make_vec_env("DragonBoat-v0", 2, env_kwargs=settings).reset(),
    ]
    model = DQN.load(SHIPPED["prl"] / "full.zip")
    for observation in observations:
        with pytest.raises(InputError, match="was trained for a"):
            load_policy("prl").predict(observation)
        with pytest.warns(UserWarning, match="plays the wrong puzzle"):
            model.predict(observation, deterministic=True)


def test_a_boat_given_with_its_own_drummer_is_noticed_too_and_a_net_trim_of_30_is_played():
    boat = {"weights": [152, 150, 150, 150, 150, 150, 150, 150], "sides": "E" * 8}
    with pytest.raises(InputError, match="needs -80 lb"):
        load_policy("prl").predict(gym.make("DragonBoat-v0").reset(options=boat | {"drummer": 110})[0])
    env = gym.make("DragonBoat-v0", trim=0, drummer=120, steer=150)
    assert 0 <= load_policy("prl").predict(env.reset(seed=0)[0])[0] < 24


def test_predict_ends_the_first_phase_at_the_relaxation_of_the_environment_or_the_rules():
    boat, player = Boats.one([152, 150, 152, 150, 150, 150, 150, 150], "E" * 8), load_policy("prl")
    relaxed, _ = gym.make("DragonBoat-v0", relaxation=4).reset(options={"boats": boat})
    assert player.predict(pictures(boat)[0])[0] < 16
    assert player.predict(relaxed)[0] >= 16
    assert player.predict(pictures(boat)[0], rules=Rules(relaxation=4))[0] >= 16


@pytest.mark.parametrize("name", ["prl", "scalable"])
@pytest.mark.parametrize(
    "observation",
    [np.full((4, 4, 2), np.nan), np.full(944, np.nan), [1, [2]], "boat", (np.ones(944), {}), np.ones(3)],
)
def test_predict_names_a_bad_observation(name, observation):
    with pytest.raises(InputError, match="takes"):
        load_policy(name).predict(observation)


def test_predict_takes_a_list():
    picture = pictures(draw(1))[0]
    assert load_policy("prl").predict(picture.tolist())[0] == load_policy("prl").predict(picture)[0]


@pytest.mark.parametrize("algorithm", [DQN, learn.AllActionDQN])
def test_a_policy_that_goes_on_training_at_another_trim_names_that_trim(algorithm, tmp_path):
    env = learn.BoatVecEnv(FRONT_BACK, 8, trim=-20)
    model = algorithm.load(
        SHIPPED["prl"] / "front_back.zip", env=env, learning_starts=0, gradient_steps=1, batch_size=36
    )
    with warnings.catch_warnings(action="ignore"):
        model.learn(16).save(tmp_path / "stern.zip")
    assert model.policy.targets.rules().trim == -20
    assert DQN.load(tmp_path / "stern.zip").policy.puzzle["trim"] == -20
    with pytest.raises(InputError, match="trim of -20 lb"):
        load_policy(tmp_path / "stern.zip").solve(draw(1), RULES)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("algorithm", [DQN, learn.AllActionDQN])
def test_an_evaluation_at_another_trim_leaves_the_policys_own(algorithm):
    env = learn.BoatVecEnv(FRONT_BACK, 8, trim=0)
    settings = {"learning_starts": 0, "train_freq": 1, "batch_size": 36, "policy_kwargs": {"net_arch": [8]}}
    evaluation = EvalCallback(gym.make(FRONT_BACK, max_swaps=2), n_eval_episodes=1, eval_freq=1, verbose=0)
    model = algorithm(learn.SortedPolicy, env, **settings).learn(16, evaluation)
    assert model.policy.targets.rules().trim == 0


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("paddlers", [4, 10])
def test_the_masks_in_torch_are_those_of_the_rules(paddlers, phase):
    boats = Boats.join([draw(50, paddlers), Boats.one([150] * paddlers, "LR" * (paddlers // 2))])
    masks = action_masks(boats.bars(), swap_table(paddlers, phase))
    masks[:, 0] |= ~masks.any(axis=1)
    assert np.array_equal(Masks(paddlers, phase)(th.tensor(pictures(boats))), masks)


@pytest.mark.filterwarnings("ignore")
def test_traced_exported_and_onnx_networks_take_the_same_actions():
    network = DQN.load(SHIPPED["dqn"] / "full.zip").q_net
    example, boats = th.tensor(pictures(draw(2, seed=1))), th.tensor(pictures(draw(300)))
    exported = th.export.export(network, (example,), dynamic_shapes=({0: th.export.Dim("boats")},))
    th.onnx.export(
        network,
        (example,),
        saved := io.BytesIO(),
        dynamo=False,
        input_names=["obs"],
        dynamic_axes={"obs": {0: "boats"}},
    )
    [from_onnx] = onnxruntime.InferenceSession(saved.getvalue()).run(None, {"obs": boats.numpy()})
    expected = network(boats).argmax(dim=1).tolist()
    assert len(set(expected)) > 20
    for scores in (th.jit.trace(network, example)(boats), exported.module()(boats), from_onnx):
        assert scores.argmax(1).tolist() == expected


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["scalable", "ppo"])
@pytest.mark.parametrize("convert", [th.jit.trace, th.export.export])
def test_an_any_size_network_says_that_it_cannot_be_traced(name, convert):
    observation = th.tensor(gym.make_vec("DragonBoatAnySize-v0", 2).reset(seed=0)[0])
    with pytest.raises(InputError, match="cannot be traced"):
        convert(load_policy(name).policy, (observation,))
