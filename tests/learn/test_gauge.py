"""What the network on gauges works out, against plain Python, and how it plays puzzles that it never met."""

from itertools import combinations

import gymnasium as gym
import numpy as np
import pytest
import torch as th

from dbpartition import Gauge, InputError, Rules, learn, load_policy
from dbpartition.agents.baselines import RandomAgent
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.generators import VALIDATION, stream
from dbpartition.core.moves import action_masks
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.core.records import Records
from dbpartition.envs.observations import pictured_boats
from dbpartition.learn.gauge import outlook
from tests.puzzles import may_have, order_after, posed, random_line, reading, strands


@pytest.fixture(scope="module")
def gauge():
    return load_policy("gauge")


def first_sight(network, boats, rules):
    records = Records(len(boats))
    records.note(np.arange(len(boats)), rules.standing(boats))
    return network.sight_of(boats, rules, action_masks(boats.bars(), rules.swaps(boats)), records.table)


def errors_after(line, swaps):
    """Each gauge's error, and last the people barred."""
    order = order_after(line, swaps)
    errors = [
        max(0, abs(reading(line, one, order) - one["target"]) - one["tolerance"]) for one in line["gauges"]
    ]
    return [*errors, sum(not may_have(line, person, place) for place, person in enumerate(order))]


def test_the_outlook_is_what_trying_every_second_swap_gives(gauge):
    checked = 0
    for line in (random_line(seed, 6, 2) for seed in range(40)):
        if not (puzzle := posed(line)):
            continue
        boat, rules = puzzle
        ahead = outlook.look_ahead(first_sight(gauge.network, boat, rules))
        swaps = rules.swaps(boat).tolist()
        unmasked = [swap for swap in swaps if not strands(line, range(8), *swap)]
        for action, first in enumerate(swaps):
            if first not in unmasked:
                continue
            seconds = [swap for swap in unmasked if not set(swap) & set(first)]
            seconds += [swap for swap in combinations(range(8), 2) if len(set(swap) & set(first)) == 1]
            after = np.array(
                [errors_after(line, [first, *more]) for more in ([], *([one] for one in seconds))]
            )
            assert ahead.first[0, :, action].tolist() == pytest.approx(after[0], abs=1e-2)
            best, alone = (part[0, :, action].numpy() for part in ahead.seconds[:2])
            assert (abs(after - best).max(axis=1) < 1e-2).any()
            assert alone[-1] == pytest.approx(after[:, -1].min(), abs=1e-2)
            if not any(one["hard"] for one in line["gauges"]) and (legal := after[after[:, -1] == 0]).size:
                assert alone == pytest.approx(legal.min(axis=0), abs=1e-2)
                assert best.sum() == pytest.approx(legal.sum(axis=1).min(), abs=1e-2)
                checked += 1
    assert checked > 100


def test_of_many_swaps_the_open_ones_that_leave_the_least_are_looked_past(gauge):
    rules = Rules()
    boats = pictured_boats(gym.make_vec("DragonBoat-v0", 4, paddlers=30).reset(seed=0)[0])
    sight = first_sight(gauge.network, boats, rules)
    for index, listed in enumerate(outlook.look_ahead(sight).listed.tolist()):
        swaps = rules.swaps(boats)
        barred = boats[np.full(len(swaps), index)].swapped(swaps).misplaced().sum(axis=1)
        left_out = [action for action in np.flatnonzero(sight.open[index]) if action not in listed]
        assert len(listed) == outlook.SHORTLIST
        assert sight.open[index, listed].all()
        assert barred[listed].max() <= barred[left_out].min()


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"paddlers": 10, "generator": "unplanted", "trim": -7, "heel": 4},
        {"generator": "odd", "relaxation": (0, 5), "drummer": 120, "steer": 161},
    ],
)
def test_a_picture_is_read_as_the_rules_read_its_boat(gauge, settings):
    env = gym.make_vec("DragonBoat-v0", 200, **settings)
    pictures = env.reset(seed=0)[0]
    network = gauge.policy.for_env(env).features_extractor
    expected = first_sight(network, pictured_boats(pictures), network.targets.rules())
    assert (expected.record[:, 0] < 1000).any()
    for shown, part in zip(network.sight_in(th.tensor(pictures)), expected, strict=True):
        assert shown.numpy() == pytest.approx(part.numpy(), abs=1e-3)


@pytest.mark.parametrize("settings", [{}, {"paddlers": 10, "generator": "realistic", "balance": "sums"}])
def test_it_makes_the_same_swaps_from_the_observation_as_from_the_boats(gauge, settings):
    env = gym.make("DragonBoatRace-v0", max_swaps=12, **settings).unwrapped
    policy = gauge.policy.for_env(env)
    for seed in range(4):
        observation, taken, over = env.reset(seed=seed)[0], [], False
        [swaps] = gauge.solve(env.boat, env.puzzle.rules)
        while not over:
            action = policy.predict(observation)[0]
            observation, _, *ends, _ = env.step(action)
            taken, over = [*taken, tuple(env.swaps[action])], any(ends)
        assert swaps
        assert taken[: len(swaps)] == swaps[:12]


def test_it_plays_a_gauge_that_it_never_trained_on_in_any_unit(gauge):
    def solved(agent, scale):
        power = Gauge("power", [scale, -scale] * 10, "power", tolerance=10 * scale)
        rules = Rules(0, 5, balance="moments", extra_gauges=[power])
        boats = RaceGenerator(start="shuffled")(stream(VALIDATION, 5), 12, rules)
        return rules.solved(boats.after(agent.solve(boats, rules))).sum()

    assert solved(RandomAgent(), 1) == 0
    assert min(solved(gauge, scale) for scale in (0.1, 1, 3)) >= 8


@pytest.mark.parametrize("search", [lambda guide: BeamSearch(guide, 4), lambda guide: TreeSearch(guide, 4)])
def test_it_guides_both_searches_on_race_boats(gauge, search):
    rules = race_rules()
    boats = RaceGenerator()(stream(VALIDATION, 5), 8, rules)
    assert rules.solved(boats.after(search(gauge).solve(boats, rules))).sum() >= 6


def test_it_refuses_the_any_size_observation():
    env = gym.make("DragonBoatAnySize-v1")
    with pytest.raises(InputError, match="DragonBoatRace-v0, which poses any"):
        learn.GaugePolicy(env.observation_space, env.action_space, lambda _: 0.1)
