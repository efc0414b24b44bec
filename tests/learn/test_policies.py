import gymnasium as gym
import numpy as np
import pytest
import torch as th
from stable_baselines3 import DQN
from torch import nn

from dbpartition import learn
from dbpartition.core.swaps import swap_table
from dbpartition.learn.train.configs import read_config
from tests.learn.tiny import constant_outputs, one_transition

LEFT_RIGHT, FRONT_BACK = "DragonBoatLeftRight-v0", "DragonBoatFrontBack-v0"


@pytest.mark.parametrize(
    ("config", "env_id", "parameters"),
    [
        ("srl", LEFT_RIGHT, 3_420_240),
        ("srl", FRONT_BACK, 3_416_136),
        ("prl", LEFT_RIGHT, 3_420_753),
        ("prl", FRONT_BACK, 3_416_649),
    ],
)
def test_the_thesis_networks_have_its_parameter_counts(config, env_id, parameters):
    settings, env = read_config(f"thesis/{config}")[env_id], gym.make(env_id)
    policy_class = getattr(learn, settings["policy"].rpartition(".")[2])
    policy = policy_class(env.observation_space, env.action_space, lambda _: 0, **settings["policy_kwargs"])
    assert sum(parameter.numel() for parameter in policy.q_net.parameters()) == parameters
    assert (settings["learning_rate"], settings["batch_size"], settings["target_update_interval"]) == (
        1e-5,
        512,
        100,
    )


@pytest.mark.parametrize(
    ("name", "function"), [("sigmoid", th.sigmoid), ("tanh", th.tanh), ("relu", th.relu)]
)
def test_the_extractor_is_a_2x1_convolution(name, function):
    env = gym.make("DragonBoat-v0", paddlers=12)
    extractor, picture = (
        learn.BoatCNN(env.observation_space, activation=name),
        th.tensor(env.reset(seed=0)[0])[None],
    )
    scaled = picture.clone()
    scaled[:, 0] = (picture[:, 0] - picture[:, 0].mean()) / 12
    assert extractor.convolution.weight.shape == (64, 4, 2, 1)
    expected = function(
        nn.functional.conv2d(scaled, extractor.convolution.weight, extractor.convolution.bias)
    )
    assert th.allclose(extractor(picture), expected.permute(0, 2, 3, 1).flatten(1), atol=1e-5)


@pytest.mark.parametrize(
    ("policy", "target"), [(learn.BoatPolicy, 1 + 0.5 * 9), (learn.DoublePolicy, 1 + 0.5 * 3)]
)
def test_stock_dqn_trains_towards_the_target_worked_out_by_hand(policy, target):
    model = one_transition(DQN, policy, reward=1, gamma=0.5)
    constant_outputs(model.q_net.q_net[-1], [0, 0, 5, 0, 0, 0, 0, 0])
    constant_outputs(model.q_net_target.q_net[-1], [0, 9, 3, 0, 0, 0, 0, 0])
    model.train(gradient_steps=1, batch_size=1)
    # Action 0 is valued at 0, and beyond 1 the Huber loss is the error less a half.
    assert model.logger.name_to_value["train/loss"] == pytest.approx(target - 0.5)


def test_the_dueling_target_worked_out_by_hand():
    model = one_transition(DQN, learn.DuelingDoublePolicy, reward=1, gamma=0.5)
    for network, value, advantages in (
        (model.q_net, 1, [0, 0, 8, 0]),
        (model.q_net_target, 4, [0, 12, 4, 0]),
    ):
        constant_outputs(network.q_net[-1].value, [value])
        constant_outputs(network.q_net[-1].advantage, advantages + [0] * 4)
    assert model.q_net(th.ones(1, 4, 4, 2)).tolist() == [[0, 0, 8, 0, 0, 0, 0, 0]]
    model.train(gradient_steps=1, batch_size=1)
    assert model.logger.name_to_value["train/loss"] == pytest.approx(1 + 0.5 * (4 + 4 - 2) - 0.5)


@pytest.mark.parametrize("env_id", [LEFT_RIGHT, FRONT_BACK, "DragonBoat-v0"])
def test_a_sorted_network_scores_a_swap_by_its_people_and_not_their_seats(env_id):
    env = gym.make(env_id).unwrapped
    network = learn.SortedDuelingPolicy(env.observation_space, env.action_space, lambda _: 0).q_net
    weights, sides, order = (
        np.arange(120, 200, 10),
        np.array(list("LEEREREE")),
        np.array([2, 1, 0, 3, 4, 7, 6, 5]),
    )
    scores = []
    for seats in (np.arange(8), order):
        picture, _ = env.reset(options={"weights": weights[seats], "sides": sides[seats]})
        values = network(th.tensor(picture)[None])[0]
        assert (values > -1e3).tolist() == env.action_masks().tolist()
        pairs = seats[swap_table(8, env.rules.phase)].tolist()
        scores.append({tuple(pair): value for pair, value in zip(pairs, values.tolist(), strict=True)})
    assert scores[0] == scores[1]


def test_a_masked_network_is_the_plain_one_but_for_its_masks():
    envs = gym.make_vec(LEFT_RIGHT, 50)
    pictures = th.tensor(envs.reset(seed=0)[0])
    env = gym.make(LEFT_RIGHT)
    plain, masked = (
        policy(env.observation_space, env.action_space, lambda _: 0).q_net
        for policy in (learn.DuelingDoublePolicy, learn.MaskedDuelingPolicy)
    )
    masked.load_state_dict(plain.state_dict())
    allowed = th.tensor(envs.unwrapped.action_masks())
    assert not allowed.all()
    assert th.equal(masked(pictures) > -1e3, allowed)
    assert th.equal(masked(pictures)[allowed], plain(pictures)[allowed])
