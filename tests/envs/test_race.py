"""``DragonBoatRace-v0``, against the puzzle written out in plain Python."""

from dataclasses import replace
from itertools import combinations

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env as gymnasium_check
from stable_baselines3.common.env_checker import check_env as sb3_check

from dbpartition import Boats, Gauge, InputError, Rules
from dbpartition.agents.exact import ExactAgent
from dbpartition.agents.proofs import first_without_legal_seating
from dbpartition.core.errors import NoLegalSeating
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.core.swaps import swap_table
from dbpartition.envs.whole import Whole
from tests.oracle import draw
from tests.puzzles import (
    best_outcome,
    may_have,
    order_after,
    posed,
    race_line,
    random_line,
    reading,
    strands,
    verdict,
)

RACE = "DragonBoatRace-v0"
SMALL = {"paddlers": 6, "reserves": 2}


def dealt(count=300, **settings):
    generator = RaceGenerator(**settings)
    return generator(np.random.default_rng(0), count, race_rules(generator.paddlers))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "settings", [{}, {"reserves": 0, "locks": 2}, SMALL, {"paddlers": 50, "reserves": 12}]
)
def test_both_checkers_pass(settings):
    gymnasium_check(gym.make(RACE, **settings).unwrapped, skip_render_check=bool(settings))
    sb3_check(gym.make(RACE, **settings))


def test_the_actions_are_all_the_swaps_but_those_between_reserves():
    swaps = [tuple(sorted(pair)) for pair in gym.make(RACE).unwrapped.swaps.tolist()]
    assert sorted(swaps) == [(first, second) for first, second in combinations(range(24), 2) if first < 20]


def check_episode(env, line, steps):
    """Random swaps, masked or not, with every part of every observation worked out again."""
    swaps, rng, places = env.swaps.tolist(), np.random.default_rng(0), range(len(line["weights"]))
    observation, taken, held = env._observe()[0], [], []
    for step in range(steps):
        order = order_after(line, taken)
        shown = Whole.shown_by(observation, len(places), len(line["gauges"]))
        for row, gauge in enumerate(line["gauges"]):
            target, values = (
                gauge.get("target", 0),
                line["traits"].get(gauge.get("quantity"), line["weights"]),
            )
            expected = (
                reading(line, gauge, order) - target,
                gauge["tolerance"],
                target,
                int(gauge.get("hard", 0)),
            )
            assert [part[row] for part in shown[:4]] == pytest.approx(expected, abs=1e-3)
            assert shown.levers[row, : len(gauge["levers"])] == pytest.approx(gauge["levers"])
            assert shown.quantities[row] == pytest.approx([values[person] for person in order])
        assert shown.barred.tolist() == [[not may_have(line, p, place) for place in places] for p in order]
        past = [verdict(line, order_after(line, taken[:count])) for count in range(step + 1)]
        legal = [(error / 10_000, count) for count, (faults, error) in enumerate(past) if not faults]
        record, reached = min(legal, default=(-1, 0))
        assert shown.record == pytest.approx([record, step - reached], abs=1e-3)
        cells = env.puzzle.layout.cells
        held.append(cells[np.argsort(order)].tolist())
        fresh = [cells[np.argsort(order_after(line, [*taken, swap]))].tolist() not in held for swap in swaps]
        is_open = [new and not strands(line, order, *swap) for new, swap in zip(fresh, swaps, strict=True)]
        assert shown.open.tolist() == is_open
        assert env.action_masks().tolist() == (is_open if any(is_open) else [True, *is_open[1:]])
        action = rng.choice(np.flatnonzero(env.action_masks())) if step % 4 else rng.integers(len(swaps))
        observation, reward, *_ = env.step(action)
        taken.append(swaps[action])
        faults, error = verdict(line, order_after(line, taken))
        assert reward == pytest.approx(100_000 * faults + error / 10_000, abs=1e-6)


def test_a_race_steps_as_the_oracle_does():
    env = gym.make(RACE, locks=1, reward=lambda before, after: after).unwrapped
    for seed in range(2):
        env.reset(seed=seed)
        check_episode(env, race_line(env.boat, 0), 25)


def test_it_poses_any_gauges_and_bars():
    lines = [line for seed in range(30) if posed(line := random_line(seed, 6, seed % 3))]
    assert len(lines) > 20
    for line in lines:
        boat, rules = posed(line)
        settings = {"rules": rules, "reward": lambda before, after: after}
        settings["generator"] = lambda rng, count, rules, boat=boat: boat[[0] * count]
        try:
            env = gym.make(RACE, **settings)
        except NoLegalSeating:
            faults, _, _ = best_outcome(line)
            assert faults
            continue
        env.reset(seed=0)
        check_episode(env.unwrapped, line, 10)


def test_the_thesiss_puzzle_is_a_case_of_it():
    race = gym.make(RACE, rules=Rules(), generator="planted", paddlers=8, reward="shaped")
    thesis, boat = gym.make("DragonBoat-v0", reward="shaped"), draw(1)
    assert np.array_equal(race.unwrapped.swaps, swap_table(8))
    for env in (race, thesis):
        env.reset(options={"boats": boat})
    actions = [Rules().layout(boat).actions[swap] for swap in ExactAgent().solve(boat, Rules())[0]]
    outcomes = [[env.step(action)[1:] for action in actions] for env in (race, thesis)]
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][-1][1]


def test_the_batch_steps_as_a_single_environment_does():
    boats, batch, single = dealt(3), gym.make_vec(RACE, 3, reward="shaped"), gym.make(RACE, reward="shaped")
    assert np.array_equal(
        batch.reset(options={"boats": boats})[0][2], single.reset(options={"boats": boats[2]})[0]
    )
    for _ in range(10):
        actions = batch.action_masks().argmax(axis=1)
        for together, alone in zip(batch.step(actions)[:4], single.step(actions[2]), strict=False):
            assert np.array_equal(together[2], alone)


def test_a_repair_is_a_good_lineup_less_one_or_two_people():
    boats, rules = dealt(), race_rules()
    missing = boats.barred & (2**20 - 1) == 2**20 - 1
    assert np.array_equal(boats.misplaced(), missing)
    assert set(missing.sum(axis=1)) == {1, 2}
    assert (rules.errors(boats).sum(axis=1) == 0).mean() > 0.9
    assert set(boats.traits["woman"][:, :20].sum(axis=1)) == {9, 10, 11}
    assert first_without_legal_seating(boats.checked(), rules) is None


def test_bars_follow_sides_height_and_zones():
    boats = dealt(start="shuffled")
    assert np.bincount(boats.sides.ravel()) / boats.sides.size == pytest.approx([0.3, 0.2, 0.5], abs=0.03)
    tall = boats.traits["height"] >= 185
    assert tall[boats.traits["woman"] == 0].mean() == pytest.approx(0.25, abs=0.03)
    assert (boats.barred[tall] & 0b11 << 18 | boats.barred[tall] & 0b11 == 0b11 << 18 | 0b11).all()
    rows = [tuple(row + 1 for row in range(10) if not bars >> 2 * row & 1) for bars in boats.barred[~tall]]
    assert set(rows) == {(1, 2, 3), (4, 5, 6, 7), (8, 9, 10), tuple(range(1, 11))}
    assert np.mean([len(own) < 10 for own in rows]) == pytest.approx(0.4, abs=0.03)
    assert boats.misplaced().sum(axis=1).mean() > 8


@pytest.mark.parametrize("start", ["repair", "shuffled"])
def test_the_locked_start_in_their_one_place(start):
    boats = dealt(50, start=start, locks=3, no_shows=1)
    locked = np.bitwise_count(boats.barred) == 23
    assert (locked[:, :20].sum(axis=1) == 3).all()
    assert not (locked & boats.misplaced()).any()


def test_a_reward_sees_what_it_asks_for():
    seen = {}

    def reward(before, after, previous, boats, swaps, errors):
        seen.update(previous=previous, boats=boats, swaps=swaps, errors=errors)
        return boats.traits["power"][:, :20].sum(axis=1)

    env = gym.make(RACE, reward=reward).unwrapped
    env.reset(seed=0)
    start, paid = env.boat, env.step(269)[1]
    assert seen["swaps"].tolist() == [[19, 23]]
    assert np.array_equal(seen["previous"].barred, start.barred)
    assert np.array_equal(seen["boats"].weights, start.after([[(19, 23)]]).weights)
    assert seen["errors"] == pytest.approx(env.rules.errors(env.boat))
    assert paid == start.traits["power"][0, [*range(19), 23]].sum()


@pytest.mark.parametrize("env_id", ["DragonBoat-v0", "DragonBoatAnySize-v1"])
def test_a_reward_sees_the_boats_of_the_thesiss_puzzle_too(env_id):
    def moved(before, after, boats, previous):
        return (boats.weights != previous.weights).sum(axis=1)

    env = gym.make(env_id, reward=moved).unwrapped
    env.reset(options={"weights": range(150, 158), "sides": "E" * 8})
    assert env.step(env.action_masks().argmax())[1] == 2
    assert env.step(0)[1] == (2 if env_id == "DragonBoat-v0" else 0)  # The frame's first seats are padding.


def test_a_given_boat_is_drawn_with_its_bars_and_reserves():
    boat = {
        "weights": [150, 160, 170, 180, 190, 155],
        "sides": "LEEREE",
        "traits": {"woman": [1, 0, 1, 0, 0, 1]},
    }
    boat["barred"] = [[0, 1, 2, 3], [0, 2, 3, 4, 5], [], [], [0, 1], []]
    frames = {}
    for mode in ("ansi", "rgb_array"):
        env = gym.make(RACE, paddlers=4, reserves=2, render_mode=mode)
        env.reset(options=boat)
        frames[mode] = [env.render(), env.step(7) and env.render()]
    before, after = (" ".join(frame.split()) for frame in frames["ansi"])
    assert "150 Lw! out 160 E lock" in before
    assert "reserve 1 190 E r2 reserve 2 155 Ew heel -20 lb, target +0 ± 2: off" in before
    assert "reserve 2 150 Lw out" in after
    assert "women 2, target 2 ± 1 (hard): ok" in after
    assert frames["rgb_array"][0].shape == (720, 480, 3)
    assert not np.array_equal(*frames["rgb_array"])


def test_the_goal_best_pays_at_the_least_error_of_a_small_race():
    env = gym.make(RACE, goal="best", **SMALL).unwrapped
    env.reset(seed=1)
    boat = env.boat
    [swaps] = ExactAgent().solve(boat, env.rules)
    assert not env.rules.solved(boat.after([swaps]))[0]
    assert [env.step(env.puzzle.layout.actions[swap])[1] for swap in swaps] == [0] * (len(swaps) - 1) + [10]


NOBODY_ABOARD = Gauge("power", [1] * 20, "power", hard=True)


@pytest.mark.parametrize(
    ("env_id", "settings", "message"),
    [
        (RACE, {"reserves": 13}, "0 to 12 reserves"),
        (RACE, {"no_shows": 5}, "5 no-shows, and the boat has 4 reserves"),
        (RACE, {"no_shows": (2, 1)}, "the least and the most"),
        (RACE, {"no_shows": 0, "start": "repair"}, "nothing to repair"),
        (RACE, {"locks": 19}, "0 to 18 locks"),
        (RACE, {"start": "x"}, 'no start "x"'),
        (RACE, {"phase": "left_right"}, "plays the full boat"),
        (RACE, {"goal": "best"}, "up to 10 places"),
        (RACE, {"drummer": 100}, "their own drummer"),
        (RACE, {"generator": "planted"}, "two sums alone"),
        (RACE, {"generator": "realistic", "locks": 1}, "locks is for the generators race"),
        (RACE, {"extra_gauges": [{"name": "a", "levers": [1] * 8}]}, "8 levers, and the boat has 20 seats"),
        (
            RACE,
            {"extra_gauges": [replace(NOBODY_ABOARD, quantity="age")]},
            "only: weight, height, power, woman",
        ),
        (RACE, {"extra_gauges": [NOBODY_ABOARD]}, 'the hard gauge "power" needs 0 ± 0'),
        (RACE, {"rules": Rules(), "trim": 5}, "has its own trim"),
        (RACE, {"reward": lambda before, after, crew: after}, "any of boats, previous"),
        ("DragonBoat-v0", {"reserves": 2}, "without reserves"),
        ("DragonBoat-v0", {"balance": "moments"}, "without moments"),
        ("DragonBoatAnySize-v1", {"generator": "race"}, "without race boats"),
        ("DragonBoat-v0", {"generator": lambda rng, count, rules: dealt(count)}, "has reserves and bars"),
    ],
)
def test_bad_settings_are_named_before_the_first_reset(env_id, settings, message):
    with pytest.raises(InputError, match=message):
        gym.make(env_id, **settings)


def test_a_given_boat_that_the_environment_cannot_pose_is_refused():
    barred = Boats.one(range(150, 158), "E" * 8, barred=[[1], *[[]] * 7])
    with pytest.raises(InputError, match="this one has bars"):
        gym.make("DragonBoat-v0").reset(options={"boats": barred})
    with pytest.raises(InputError, match="lacks the swaps"):
        gym.make(RACE, rules=Rules(), generator="planted", paddlers=8).reset(options={"boats": barred})
    with pytest.raises(InputError, match="3 reserves, and the environment 4"):
        gym.make(RACE).reset(options={"boats": dealt(1, reserves=3)})


def half_women(rng, count, rules):
    """Every boat says who is barred, and nobody is."""
    boats = [
        Boats.one(rng.integers(120, 220, 8), "E" * 8, barred=[[]] * 8, traits={"woman": [0, 1] * 4})
        for _ in range(count)
    ]
    return Boats.join(boats)


def test_a_generator_that_gives_empty_bars_can_later_give_real_ones():
    env = gym.make(RACE, generator=half_women)
    boat = Boats.one(range(150, 158), "E" * 8, barred=[[2]] + [[]] * 7, traits={"woman": [0, 1] * 4})
    assert env.observation_space.contains(env.reset(options={"boats": boat})[0])
    assert env.action_space.n == len(env.unwrapped.puzzle.rules.swaps(boat))


@pytest.mark.parametrize(
    "gauges",
    [
        [Gauge("left", [1, 0] * 4, "woman", 4, 0, True), Gauge("right", [0, 1] * 4, "woman", 4, 0, True)],
        [Gauge("left", [1, 0] * 4, "woman", 1.5, 0, True)],
    ],
)
def test_hard_gauges_that_no_seating_meets_are_refused_when_the_environment_is_made(gauges):
    with pytest.raises(InputError, match="no legal seating"):
        gym.make(RACE, generator=half_women, extra_gauges=gauges)


@pytest.mark.parametrize("members", [{"trim": 0.0}, {"__annotations__": {"power": float}, "power": 3.0}])
def test_a_subclass_of_the_rules_can_hold_no_setting_that_would_be_missed(members):
    with pytest.raises(InputError, match=r"trim|power"):
        type("Own", (Rules,), members)
