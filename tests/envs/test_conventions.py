"""What Gymnasium and Stable-Baselines3 promise of any environment: limits, lists of seeds, and indices."""

import gymnasium as gym
import numpy as np
import pytest

from dbpartition import InputError
from dbpartition.core.swaps import MAX_SWAPS
from dbpartition.learn import BoatVecEnv

IDS = ["DragonBoat-v0", "DragonBoatAnySize-v1", "DragonBoatRace-v0"]


@pytest.mark.parametrize("env_id", IDS)
@pytest.mark.parametrize(
    ("settings", "limit"), [({}, MAX_SWAPS), ({"max_episode_steps": 130}, 130), ({"max_swaps": 7}, 7)]
)
def test_episodes_are_cut_where_asked(env_id, settings, limit):
    single, batch = gym.make(env_id, **settings), gym.make_vec(env_id, 1, **settings)
    assert single.spec.max_episode_steps == settings.get("max_episode_steps", MAX_SWAPS)
    for env, action in ((single, 0), (single.unwrapped, 0), (batch, [0])):
        env.reset(seed=0)
        assert next(step for step in range(1, 999) if np.any(env.step(action)[2:4])) == limit


@pytest.mark.parametrize("env_id", IDS)
def test_a_list_of_seeds_deals_as_single_environments_do_episode_after_episode(env_id):
    ours, stock = (
        gym.make_vec(env_id, 3, vectorization_mode=mode, max_swaps=2)
        for mode in ("vector_entry_point", "sync")
    )
    assert np.array_equal(*(env.reset(seed=[5, 7, 5])[0] for env in (ours, stock)))
    for _ in range(7):
        assert np.array_equal(*(env.step(np.ones(3, int))[0] for env in (ours, stock)))
    first, unseeded, last = ours.reset(seed=[5, None, 5])[0]
    assert np.array_equal(first, last)
    assert not np.array_equal(first, unseeded)
    with pytest.raises(InputError, match="2 seeds for 3 boats"):
        ours.reset(seed=[1, 2])


def test_a_call_for_some_environments_touches_those_alone():
    env, twin = (BoatVecEnv("DragonBoat-v0", 4) for _ in range(2))
    for one in (env, twin):
        one.seed(0)
        one.reset()
    env.set_attr("tag", 1)
    env.set_attr("tag", 2, indices=[0])
    assert env.get_attr("tag") == [2, 1, 1, 1]
    [(dealt, _)] = env.env_method("reset", seed=9, indices=2)
    assert np.array_equal(dealt, gym.make("DragonBoat-v0").reset(seed=9)[0])
    after, untouched = (one.step(np.zeros(4, int))[0] for one in (env, twin))
    assert (after == untouched).all(axis=(1, 2, 3)).tolist() == [True, True, False, True]
    assert len(env.env_method("reset")) == 4
    for call in (
        lambda: env.set_attr("render_mode", "ansi", [0]),
        lambda: env.env_method("close", indices=[0]),
    ):
        with pytest.raises(InputError, match="leave out the indices"):
            call()
