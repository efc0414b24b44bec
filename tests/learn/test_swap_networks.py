"""What ``gauge`` and ``pairs`` share: stock algorithms, exports, devices, sizes, and their Q(λ)."""

import io

import gymnasium as gym
import numpy as np
import onnxruntime
import pytest
import torch as th
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN

from dbpartition import InputError, Phase, Rules, learn, load_policy
from dbpartition.agents.baselines import RandomAgent
from dbpartition.core.layout import Meter
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import SIZES
from dbpartition.envs.observations import pictured_boats
from dbpartition.learn.pairs.network import _seats_of
from dbpartition.learn.q_lambda.episodes import Step, returns
from tests.learn.test_zips import rewritten, with_description
from tests.oracle import crew_of, draw, takes_masked_swap

PICTURE, RACE = "DragonBoat-v0", "DragonBoatRace-v0"
RULES = Rules()


def solved_within(swaps, agent, boats, rules=RULES):
    return rules.solved(boats.after([answer[:swaps] for answer in agent.solve(boats, rules)])).mean()


@pytest.mark.parametrize("name", ["gauge", "pairs"])
def test_one_zip_plays_every_size_legally(name):
    agent = load_policy(name)
    rules, solved = Rules(relaxation=11), 0
    for paddlers in SIZES:
        boats = draw(1, paddlers)
        [swaps] = agent.solve(boats, rules)
        solved += rules.solved(boats.after([swaps]))[0]
        assert rules.legal(boats.after([swaps]))[0]
        assert not takes_masked_swap(crew_of(boats, 0), swaps)
    assert solved >= len(SIZES) - 3


@pytest.mark.parametrize("name", ["gauge", "pairs"])
def test_a_wide_tolerance_takes_it_fewer_swaps_than_none(name):
    agent, boats = load_policy(name), draw(16, 20)
    swaps = [sum(map(len, agent.solve(boats, Rules(relaxation=pounds)))) for pounds in (0, 50, 150)]
    assert max(swaps[1:]) < 0.8 * swaps[0]


@pytest.mark.parametrize(
    ("algorithm", "settings", "steps"),
    [
        (
            DQN,
            {"learning_starts": 256, "train_freq": 1, "target_update_interval": 256, "batch_size": 64},
            6000,
        ),
        (MaskablePPO, {"n_steps": 4, "n_epochs": 2, "batch_size": 128}, 4000),
    ],
)
def test_one_policy_class_learns_under_both_stock_algorithms(algorithm, settings, steps, tmp_path):
    env = learn.BoatVecEnv(PICTURE, 64, max_swaps=8)
    model = algorithm(learn.GaugePolicy, env, learning_rate=0.01, gamma=0.7, seed=0, **settings).learn(steps)
    model.save(tmp_path / "model.zip")
    boats = draw(200)
    assert solved_within(8, RandomAgent(), boats) < 0.1
    assert solved_within(8, load_policy(tmp_path / "model.zip"), boats) > 0.6


@pytest.mark.parametrize("algorithm", [DQN, MaskablePPO])
@pytest.mark.parametrize(("policy", "env_id"), [(learn.GaugePolicy, RACE), (learn.PairsPolicy, PICTURE)])
def test_stock_algorithms_train_it_with_no_tensor_off_its_device(algorithm, policy, env_id):
    settings = (
        {"buffer_size": 64, "learning_starts": 8} if algorithm is DQN else {"n_steps": 4, "n_epochs": 1}
    )
    model = algorithm(policy, learn.BoatVecEnv(env_id, 4), batch_size=8, seed=0, **settings)
    before = model.policy.features_extractor.swap.weight.clone()
    model.learn(32)
    assert not th.equal(model.policy.features_extractor.swap.weight, before)
    observations, player = th.tensor(model.env.reset()), model.policy.player()
    expected = model.policy.q_net(observations), player.score(draw(2, 12), RULES)
    _seats_of.cache_clear()
    with th.device("meta"):  # Where a tensor that names no device now goes.
        assert th.equal(model.policy.q_net(observations), expected[0])
        assert (player.score(draw(2, 12), RULES) == expected[1]).all()
        model.policy.features_extractor(observations).sum().backward()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("name", "env_id"), [("gauge", RACE), ("gauge", PICTURE), ("pairs", PICTURE)])
def test_onnx_takes_the_same_actions(name, env_id):
    env = gym.make_vec(env_id, 40)
    policy, observations = load_policy(name).policy.for_env(env), env.reset(seed=0)[0]
    example, saved = (th.tensor(observations[:2]),), io.BytesIO()
    th.onnx.export(policy.q_net, example, saved, dynamo=False, input_names=["obs"], dynamic_axes={"obs": [0]})
    session, seen, differing = onnxruntime.InferenceSession(saved.getvalue()), set(), 0
    for _ in range(6):
        actions = policy.predict(observations, deterministic=True)[0]
        differing += (session.run(None, {"obs": observations})[0].argmax(axis=1) != actions).sum()
        observations, seen = env.step(actions)[0], seen | set(actions.tolist())
    assert len(seen) > 15
    assert differing <= (4 if name == "pairs" else 0)  # Its learned lengths leave near ties to rounding.


@pytest.mark.parametrize(("name", "env_id"), [("gauge", RACE), ("pairs", PICTURE)])
def test_maskable_ppo_loads_the_shipped_zips_too(name, env_id):
    observations = gym.make_vec(env_id, 20).reset(seed=0)[0]
    actions = MaskablePPO.load(shipped_policies()[name]).predict(observations, deterministic=True)[0]
    assert actions.tolist() == load_policy(name).predict(observations)[0].tolist()


@pytest.mark.parametrize("name", ["gauge", "pairs"])
def test_a_picture_is_played_for_the_targets_of_its_own_environment(name):
    usual, other = gym.make_vec(PICTURE, 100), gym.make_vec(PICTURE, 100, trim=-50, drummer=110, steer=150)
    policy = load_policy(name).policy.for_env(usual)
    for env in (other, usual):
        observations, solved = env.reset(seed=0)[0], np.zeros(100, bool)
        for _ in range(10):
            observations, _, ended, *_ = env.step(policy.predict(observations, deterministic=True)[0])
            solved |= ended
        assert solved.mean() > 0.85
    assert policy.features_extractor.targets.trim == 30


def test_pairs_scores_without_any_gap_being_worked_out(monkeypatch):
    network, boats = load_policy("pairs").network, pictured_boats(gym.make_vec(PICTURE, 3).reset(seed=0)[0])
    monkeypatch.delattr(Meter, "readings")
    sight = network.sight_of(boats, RULES, np.ones((3, 24), bool), None)
    survey, actions = network.survey(sight), th.tensor([0, 7, 23])
    assert network.judge(*survey.keep(actions)).tolist() == pytest.approx(
        survey.outputs[range(3), actions, 0].tolist(), abs=1e-3
    )


def test_pairs_refuses_what_its_picture_cannot_show():
    with pytest.raises(InputError, match="knows only the thesis's puzzle"):
        load_policy("pairs").solve(RaceGenerator()(np.random.default_rng(0), 1, race_rules()), race_rules())
    with pytest.raises(InputError, match="no network for the left_right phase"):
        load_policy("pairs").solve(draw(1), Rules(phase=Phase.LEFT_RIGHT))


@pytest.mark.parametrize("change", [{"cells": [0] * 10**5}, {"gauges": ["g"] * 10**5}, {"paddlers": 10**9}])
def test_a_zip_that_names_a_huge_puzzle_is_refused(change, tmp_path):
    puzzle = load_policy("gauge").policy.puzzle | change
    path = rewritten(
        shipped_policies()["gauge"], tmp_path / "big.zip", "policy.pth", with_description(puzzle=puzzle)
    )
    with pytest.raises(InputError, match="is damaged"):
        load_policy(path)


def test_returns_follow_greedy_swaps_and_are_cut_at_drawn_ones():
    def step(playing, best, greedy, succeeded):
        return Step(*map(np.array, (playing, best, greedy, succeeded)), ())

    # Boat 0 succeeds with its second swap, boat 1 is still playing at the end, and boat 2 draws its second.
    steps = [
        step([0, 1, 2], [0.1, 0.1, 0.1], [True] * 3, [False] * 3),
        step([0, 1, 2], [0.6, 0.2, 0.4], [True, True, False], [True, False, True]),
        step([1], [0.8], [True], [False]),
    ]
    first, second = returns(steps, gamma=0.5, trace=0.5)
    assert second == pytest.approx([1, 0.4, 1])
    assert first == pytest.approx([0.5 * (0.6 + 1) / 2, 0.5 * (0.2 + 0.4) / 2, 0.5 * 0.4])


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [({"paddlers": 8}, "names an env"), ({"env": PICTURE, "reward": "shaped"}, "sparse reward only")],
)
def test_a_further_puzzle_that_it_would_misread_is_refused(puzzle, message):
    with pytest.raises(InputError, match=message):
        learn.QLambda(learn.PairsPolicy, learn.BoatVecEnv(PICTURE), more_puzzles=[puzzle])
