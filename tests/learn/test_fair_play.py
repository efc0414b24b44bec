"""Models under ``SB3Agent`` and under wrappers: played as they were trained, at their own cost, or refused."""

import gymnasium as gym
import numpy as np
import pytest
import torch as th
from sb3_contrib import ARS, QRDQN, RecurrentPPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

from dbpartition import Boats, InputError, Phase, Rules, learn, load_policy
from dbpartition.core.replay import cut_at_best
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import swap_table
from dbpartition.envs import stock
from dbpartition.learn.load.zips import read_policy
from tests.learn.tiny import FRONT_BACK, constant_outputs
from tests.oracle import draw

ANY_SIZE = "DragonBoatAnySize-v0"


def test_a_model_that_stacks_and_then_normalises_is_played_in_that_order():
    env = VecNormalize(VecFrameStack(learn.BoatVecEnv("DragonBoat-v0"), 3))
    model, boats = DQN("MlpPolicy", env, seed=0, buffer_size=64, learning_starts=8).learn(32), draw(4)
    answers, by_hand = learn.SB3Agent(model).solve(boats, Rules(), max_swaps=6), []
    env.training = False
    for boat in range(len(boats)):
        env.set_options({"boats": boats[boat]})
        observation, actions = env.reset(), []
        for _ in range(6):
            actions.append(model.predict(observation, deterministic=True)[0])
            observation = env.step(actions[-1])[0]
        by_hand.append(list(map(tuple, swap_table(8)[np.ravel(actions)].tolist())))
    assert answers == cut_at_best(boats, Rules(), by_hand)
    assert any(answers)


@pytest.mark.parametrize("wrap", [VecNormalize, lambda env: VecFrameStack(env, 2)])
@pytest.mark.parametrize(
    ("policy", "env_id"),
    [
        (learn.MaskedDuelingPolicy, "DragonBoat-v0"),
        (learn.SortedPolicy, FRONT_BACK),
        (learn.SwapPolicy, ANY_SIZE),
    ],
)
def test_a_policy_that_reads_raw_numbers_names_the_wrapper(policy, env_id, wrap):
    with pytest.raises(InputError, match="leave out VecNormalize"):
        DQN(policy, wrap(learn.BoatVecEnv(env_id, 4)), buffer_size=64, learning_starts=8).learn(32)


@pytest.mark.parametrize(
    "make",
    [
        lambda: DQN.load(shipped_policies()["dqn"] / "full.zip"),
        lambda: DQN.load(shipped_policies()["scalable"]),
        lambda: DQN(learn.RainbowPolicy, FRONT_BACK, buffer_size=1, policy_kwargs={"atoms": 5}),
        lambda: QRDQN(learn.QuantilePolicy, FRONT_BACK, buffer_size=1, policy_kwargs={"n_quantiles": 3}),
        lambda: RecurrentPPO(learn.RecurrentBoatPolicy, FRONT_BACK, policy_kwargs={"lstm_hidden_size": 5}),
        lambda: learn.TreeSearchLearning.load(shipped_policies()["mcts"]),
    ],
)
def test_a_policy_saved_alone_loads_with_its_settings(make, tmp_path):
    policy = make().policy
    policy.save(tmp_path / "policy.pth")
    again = type(policy).load(tmp_path / "policy.pth")
    assert again.description() == policy.description()
    assert all(map(th.equal, again.parameters(), policy.parameters()))


def test_a_recurrent_policy_scores_on_its_own_device():
    model = RecurrentPPO(learn.RecurrentBoatPolicy, FRONT_BACK)
    observations = th.as_tensor(model.env.reset())
    expected = model.policy.scores(observations)
    with th.device("meta"):  # Where a tensor that names no device now goes.
        assert th.equal(model.policy.scores(observations), expected)


@pytest.mark.parametrize("wrappers", [None, learn.Wrappers(env=gym.Wrapper)])
def test_the_network_is_asked_no_more_than_under_its_own_player_and_no_boats_are_dealt(wrappers, monkeypatch):
    path, rules = shipped_policies()["dqn"] / "front_back.zip", Rules(phase=Phase.FRONT_BACK)
    boats, own, model, asked = draw(200, rules=rules), load_policy(path), DQN.load(path), []
    model.q_net.register_forward_hook(lambda _, inputs, outputs: asked.append(len(outputs)))
    monkeypatch.setattr(stock, "deal", None)
    answers = learn.SB3Agent(model, wrappers).solve(
        boats, rules, max_swaps=99
    )  # As any other model is played.
    assert answers == own.solve(boats, rules)
    # Behind a wrapper, a picture that comes again need not be a loop.
    allowed = own.examined + (100 * (~rules.solved(boats.after(answers))).sum() if wrappers else 0)
    assert sum(asked) <= allowed + 100 * rules.solved(boats).sum()


@pytest.mark.parametrize("name", ["dqn/full.zip", "scalable.zip"])
def test_a_shipped_zip_does_the_same_work_as_under_its_name(name):
    path, boats = shipped_policies()["dqn"].parent / name, draw(50)
    agent, own = learn.SB3Agent(DQN.load(path)), load_policy(path)
    assert (agent.solve(boats, Rules()), agent.examined) == (own.solve(boats, Rules()), own.examined)


def test_a_networks_track_follows_from_its_parts():
    plain = DQN("MlpPolicy", ANY_SIZE, buffer_size=1)
    scoring = DQN(
        "MlpPolicy", ANY_SIZE, buffer_size=1, policy_kwargs={"features_extractor_class": learn.SwapScorer}
    )
    agents = [learn.SB3Agent(plain), learn.SB3Agent(scoring), learn.SB3Agent(plain, sample=True)]
    assert [agent.track for agent in agents] == ["observation", "model", "observation"]
    assert learn.SB3Agent(read_policy(shipped_policies()["mcts"])).track == "model"  # Without its search.


@pytest.mark.parametrize(("algorithm", "settings"), [(PPO, {}), (DQN, {"temperature": 2.0})])
def test_sampling_draws_each_action_as_often_as_the_network_says(algorithm, settings):
    model, odds = algorithm("MlpPolicy", FRONT_BACK, seed=0), np.array([0.6, 0.3, 0.1])
    head = model.policy.action_net if algorithm is PPO else model.q_net.q_net[-1]
    constant_outputs(head, [*(settings.get("temperature", 1) * np.log(odds)), *[-99] * 5])
    rules = Rules(phase=Phase.FRONT_BACK)
    boats = Boats.one([100, 100, 100, 100, 200, 200, 200, 200], "E" * 8)[np.zeros(2000, int)]
    answers = learn.SB3Agent(model, sample=True, **settings).solve(boats, rules, max_swaps=1)
    shares = [
        np.mean([answer == [tuple(swap)] for answer in answers]) for swap in swap_table(8, rules.phase)[:3]
    ]
    assert shares == pytest.approx(odds, abs=0.04)


def test_the_best_of_several_is_never_worse_and_repeats_from_its_seed():
    model, boats = PPO("MlpPolicy", "DragonBoat-v0", seed=0), draw(40)
    before = th.random.get_rng_state()
    greedy, best, again, other = (
        learn.SB3Agent(model, **settings).solve(boats, Rules(), max_swaps=10)
        for settings in ({}, {"best_of": 6}, {"best_of": 6}, {"best_of": 6, "seed": 1})
    )
    gains = Rules().standing(boats.after(greedy)) - Rules().standing(boats.after(best))
    assert (gains.min() >= 0, (gains > 0).mean() > 0.5, best == again != other) == (True, True, True)
    assert th.equal(before, th.random.get_rng_state())


@pytest.mark.parametrize(
    ("algorithm", "settings", "message"),
    [
        (ARS, {"sample": True}, "nothing to sample"),
        (PPO, {"best_of": 0}, "from 1"),
        (PPO, {"temperature": 2}, "Q-net"),
    ],
)
def test_sampling_that_would_do_nothing_is_refused(algorithm, settings, message):
    with pytest.raises(InputError, match=message):
        learn.SB3Agent(algorithm("MlpPolicy", FRONT_BACK), **settings)
