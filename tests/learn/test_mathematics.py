import math

import gymnasium as gym
import numpy as np
import pytest
import torch as th
from sb3_contrib import QRDQN
from stable_baselines3 import DQN
from stable_baselines3.common.logger import Logger

from dbpartition import Phase, Rules, learn
from dbpartition.agents.baselines import HandGuide
from dbpartition.agents.exact import ExactAgent
from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.swaps import swap_table
from dbpartition.learn.all_action.algorithm import action_targets, seating_graph
from dbpartition.learn.evolution.algorithm import breed
from dbpartition.learn.rainbow.policies import NoisyLinear, project
from dbpartition.learn.self_play.algorithm import self_play
from tests.learn.tiny import FRONT_BACK, constant_outputs, one_transition
from tests.oracle import draw


def filled_buffer(rewards, dones, timeouts=(), **settings):
    model = learn.RainbowDQN(
        learn.DoublePolicy, gym.make(FRONT_BACK), buffer_size=16, prioritised=True, **settings
    )
    for step, (reward, done) in enumerate(zip(rewards, dones, strict=True)):
        picture, info = np.full((1, 4, 4, 2), step, np.float32), {"TimeLimit.truncated": step in timeouts}
        model.replay_buffer.add(
            picture, picture + 1, np.array([0]), np.array([reward]), np.array([done]), [info]
        )
    return model.replay_buffer


def test_prioritised_replay_draws_and_weighs_by_the_error():
    np.random.seed(0)
    buffer = filled_buffer([0] * 3, [0] * 3, replay_buffer_kwargs={"alpha": 0.5})
    buffer.reprioritise((np.arange(3), np.zeros(3, int)), np.array([1.0, -4.0, 25.0]))
    (steps, _), weights = buffer.draw(20_000, beta=1)
    assert np.bincount(steps) / 20_000 == pytest.approx([1 / 8, 2 / 8, 5 / 8], abs=0.01)
    assert [weights[steps == step][0] for step in range(3)] == pytest.approx([1, 1 / 2, 1 / 5], abs=1e-3)


def test_n_step_returns_stop_at_ends_and_at_the_newest_step():
    buffer = filled_buffer(
        [1, 2, 4, 8, 16, 32, 64], [0, 0, 0, 1, 0, 1, 0], timeouts=[5], n_steps=3, gamma=0.5
    )
    batch = buffer.transitions((np.array([0, 2, 4, 6]), np.zeros(4, int)))
    assert batch.rewards[:, 0].tolist() == [1 + 1 + 1, 4 + 4, 16 + 16, 64]
    assert batch.discounts[:, 0].tolist() == [0.125, 0.25, 0.25, 0.5]
    assert batch.dones[:, 0].tolist() == [0, 1, 0, 0]
    assert batch.next_observations[:, 0, 0, 0].tolist() == [3, 4, 6, 7]


def test_stock_n_step_dqn_trains_towards_the_three_step_return():
    model = one_transition(DQN, learn.DoublePolicy, reward=1, gamma=0.5, n_steps=3)
    picture = model.replay_buffer.observations[0]
    for reward in (2, 4):
        model.replay_buffer.add(picture, picture, np.array([0]), np.array([reward]), np.array([False]), [{}])
    model.replay_buffer.sample = lambda *_, **__: model.replay_buffer._get_samples(np.array([0]))
    constant_outputs(model.q_net.q_net[-1], [0] * 8)
    constant_outputs(model.q_net_target.q_net[-1], [8] * 8)
    model.train(1, 1)
    assert model.logger.name_to_value["train/loss"] == pytest.approx(1 + 1 + 1 + 8 / 8 - 0.5)


def test_the_categorical_projection_by_hand():
    projected = project(th.tensor([[0.5, 0.3, 0.2]]), th.tensor([[1.0, 5.0, 12.0]]), th.tensor([0.0, 5, 10]))
    assert projected[0].tolist() == pytest.approx([0.4, 0.1 + 0.3, 0.2])


@pytest.mark.parametrize(
    ("policy", "target"), [(learn.CategoricalPolicy, [0, 1, 0]), (learn.RainbowPolicy, [0.5, 0.5, 0])]
)
def test_categorical_and_rainbow_losses_by_hand(policy, target):
    """The target network likes action 1 (worth 10), the online one action 2 (worth 5 to the target)."""
    model = one_transition(learn.RainbowDQN, policy, reward=0, gamma=0.5, policy_kwargs={"atoms": 3})
    online, later = th.zeros(8, 3), th.tensor([[50.0, 0, 0]]).repeat(8, 1)
    online[0], online[2] = th.tensor([0.5, 0.25, 0.25]).log(), th.tensor([0, 0, 50])
    later[1], later[2] = th.tensor([0, 0, 50]), th.tensor([0, 50, 0])
    for network, logits in ((model.q_net, online), (model.q_net_target, later)):
        constant_outputs(
            network.q_net[-1], th.cat([logits.mean(0, keepdim=True), logits]) if policy.dueling else logits
        )
    model.policy.set_training_mode(False)
    loss, _ = model.losses(model.replay_buffer.sample(1))
    assert loss.item() == pytest.approx(-np.dot(target, np.log([0.5, 0.25, 0.25])), abs=1e-4)


def test_a_noisy_layer_has_the_stated_spread_in_training_and_none_at_play():
    th.manual_seed(0)
    layer, inputs = NoisyLinear(4, 500), th.zeros(1, 4)
    assert (layer(inputs) - layer.bias).var().item() == pytest.approx(
        0.25**2 * math.sqrt(2 / math.pi), rel=0.15
    )
    assert th.equal(layer.eval()(inputs)[0], layer.bias)


def test_the_quantile_loss_by_hand():
    model = one_transition(QRDQN, learn.QuantilePolicy, reward=1, gamma=0.5, policy_kwargs={"n_quantiles": 2})
    constant_outputs(model.quantile_net.quantile_net[-1], [[0.0] * 8, [6.0] * 8])
    constant_outputs(model.quantile_net_target.quantile_net[-1], [4.0] * 16)
    model.train(1, 1)
    # Both targets are 3: the quantile at 1/4 is 3 under, and the one at 3/4 is 3 over.
    assert model.logger.name_to_value["train/loss"] == pytest.approx(0.25 * 2.5 + 0.25 * 2.5)


@pytest.mark.parametrize(("phase", "seatings"), [(Phase.LEFT_RIGHT, 70), (Phase.FRONT_BACK, 36)])
def test_all_action_targets_converge_on_the_exact_solvers_distances(phase, seatings):
    rules, (orders, successors) = Rules(phase=phase), seating_graph(8, phase)
    boats = draw(1, rules=rules)[[0] * len(orders)].reseated(orders)
    solved, values = th.tensor(rules.solved(boats))[None], th.zeros(1, seatings)
    for _ in range(5):
        values = action_targets(values, solved, th.tensor(successors), 0.5).amax(dim=2)
    distances = np.array([len(swaps) for swaps in ExactAgent().solve(boats, rules)])
    assert values[0, distances > 0].tolist() == (0.5 ** (distances[distances > 0] - 1)).tolist()


@pytest.mark.parametrize(
    ("algorithm", "policy", "env_id"),
    [
        (learn.AllActionDQN, learn.SortedPolicy, "DragonBoatLeftRight-v0"),
        (learn.SwapDQN, learn.SwapPolicy, "DragonBoatAnySize-v0"),
    ],
)
def test_exploring_flips_a_coin_for_each_environment(algorithm, policy, env_id):
    model = algorithm(policy, learn.BoatVecEnv(env_id, 200), buffer_size=400, seed=0)
    model.set_logger(Logger(None, []))
    observations, model.exploration_rate = model.env.reset(), 0.5
    changed = model.predict(observations)[0] != model.predict(observations, deterministic=True)[0]
    assert 0.2 < changed.mean() < 0.6


def test_soap_solves_a_badly_conditioned_problem_that_adam_does_not():
    th.manual_seed(0)
    inputs = th.randn(64, 8) * th.logspace(0, -3, 8) @ th.linalg.qr(th.randn(8, 8))[0]
    outputs, errors = inputs @ th.randn(8, 4), []
    for optimiser_class in (learn.SOAP, th.optim.Adam):
        weights = th.zeros(8, 4, requires_grad=True)
        optimiser = optimiser_class([weights], lr=0.05)
        for step in range(300):
            optimiser.param_groups[0]["lr"] = 0.05 * (1 - step / 300)
            optimiser.zero_grad()
            (loss := ((inputs @ weights - outputs) ** 2).mean()).backward()
            optimiser.step()
        errors.append(loss.item())
    assert errors[0] < errors[1] / 100


def test_soap_takes_no_leap_when_units_go_quiet_and_wake():
    th.manual_seed(0)
    weights = th.zeros(12, 12, requires_grad=True)
    optimiser, largest = learn.SOAP([weights], lr=1.0, warmup=0), 0.0
    for _ in range(200):
        before = weights.detach().clone()
        weights.grad = th.randn(12, 12) * (th.rand(12, 1) < 0.05) * (th.rand(1, 12) < 0.3)
        optimiser.step()
        largest = max(largest, (weights - before).abs().max().item())
    assert largest < 100


def test_breeding_adapts_its_steps_and_crosses_over_when_asked():
    rng, weights = np.random.default_rng(0), np.array([[0.0] * 10_000, [100.0] * 10_000])
    children, sigmas = breed(rng, weights, np.full_like(weights, 0.1), crossover=0)
    assert np.log(sigmas / 0.1).std() == pytest.approx(1 / math.sqrt(2 * 100), rel=0.05)
    assert ((children - weights) / sigmas).std() == pytest.approx(1, rel=0.05)
    mixed, _ = breed(rng, weights, np.full_like(weights, 0.1), crossover=1)
    assert (mixed > 50).mean(axis=1) == pytest.approx([0.5, 0.5], abs=0.03)


def test_self_play_labels_each_seating_with_its_search_and_outcome():
    boat = draw(1)
    examples = self_play(TreeSearch(HandGuide(), 64), boat, Rules())
    moves = len(examples.boats)
    assert examples.returns.tolist() == pytest.approx([10 * 0.95**left for left in reversed(range(moves))])
    assert examples.shares.sum(axis=1) == pytest.approx(1)
    assert Rules().solved(boat.after([swap_table(8)[examples.shares.argmax(axis=1)].tolist()]))[0]
