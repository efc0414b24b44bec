import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env as gymnasium_check
from stable_baselines3.common.env_checker import check_env as sb3_check
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

import dbpartition
from dbpartition import Boats, InputError, Rules
from dbpartition.agents.exact import ExactAgent
from dbpartition.core.swaps import action_table, swap_table
from dbpartition.learn import BoatVecEnv
from tests.oracle import crew_of, draw, judge, swapped

IDS = [
    "DragonBoat-v0",
    "DragonBoatLeftRight-v0",
    "DragonBoatFrontBack-v0",
    "DragonBoatAnySize-v0",
    "DragonBoatAnySize-v1",
]
ONE_AWAY = {"weights": [150, 150, 165, 150, 165, 150, 150, 150], "sides": "EEEEEELR"}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("paddlers", [4, 8, 10, 20, 50])
@pytest.mark.parametrize("env_id", IDS)
def test_both_checkers_pass(env_id, paddlers):
    gymnasium_check(gym.make(env_id, paddlers=paddlers).unwrapped, skip_render_check=paddlers != 8)
    sb3_check(gym.make(env_id, paddlers=paddlers))


def test_importing_and_stepping_needs_no_torch():
    script = (
        "import sys, gymnasium; env = gymnasium.make('dbpartition:DragonBoat-v0'); env.reset(); env.step(0);"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_given_boat_is_observed_and_solved():
    env = gym.make("DragonBoat-v0")
    observation, _ = env.reset(options=ONE_AWAY)
    assert (observation.dtype, observation.shape) == (np.float32, (4, 4, 2))
    assert observation[0].ravel().tolist() == ONE_AWAY["weights"]
    assert observation[1:, 3].T.tolist() == [[1, 0, 0], [0, 1, 0]]
    assert env.step(swap_table(8).tolist().index([4, 1]))[1:] == (10, True, False, {"is_success": True})


@pytest.mark.parametrize("paddlers", [8, 10, 20, 50])
def test_steps_match_the_oracle(paddlers):
    settings = {"trim": -10, "relaxation": 60, "drummer": 120, "steer": 135}
    env = gym.make("DragonBoat-v0", paddlers=paddlers, **settings).unwrapped
    env.action_space.seed(0)
    solved = 0
    for seed in range(12):
        env.reset(seed=seed)
        crew, done = crew_of(env.boat, 0), False
        while not done:
            action = env.action_space.sample(env.action_masks().astype(np.int8) if seed % 3 else None)
            observation, reward, terminated, truncated, _ = env.step(action)
            crew, done = swapped(crew, [swap_table(paddlers)[action]]), terminated or truncated
            assert observation[0].ravel().tolist() == [weight for weight, _ in crew]
            assert (terminated, reward) == ((hit := judge(crew, -10, 60, -15) == (0, 0)), 10 * hit)
            solved += terminated
    assert solved


def test_episodes_truncate_at_100_swaps_and_loops_earn_nothing():
    env = gym.make("DragonBoat-v0", reward="shaped")
    env.reset(options={"weights": [182, 140, 201, 166, 155, 190, 173, 149], "sides": "LEEREERL"})
    steps = [env.step(0) for _ in range(100)]
    assert [step[3] for step in steps] == [False] * 99 + [True]
    assert steps[0][1] < -0.5  # The masked swap still executes, and strands a left-only paddler.
    assert sum(step[1] for step in steps) == pytest.approx(0)


@pytest.mark.parametrize("action", [-1, 24, 1.5, "a"])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env = gym.make("DragonBoat-v0").unwrapped
    env.reset(options=ONE_AWAY)
    with pytest.raises(InputError, match="action"):
        env.step(action)
    assert env.boat.weights[0].tolist() == ONE_AWAY["weights"]


@pytest.mark.parametrize(
    "settings",
    [
        {"paddlers": 9},
        {"paddlers": 52},
        {"phase": "bogus"},
        {"generator": "realistic"},
        {"goal": "x"},
        {"reward": "dense"},
        {"generator": "x"},
        {"relaxation": -1},
        {"padlers": 8},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        gym.make("DragonBoat-v0", **settings)


@pytest.mark.parametrize("env_id", IDS)
def test_the_batch_steps_as_single_environments_do(env_id):
    boats, batch = draw(5, rules=gym.make(env_id).unwrapped.rules), gym.make_vec(env_id, 5, reward="shaped")
    singles = [gym.make(env_id, reward="shaped").unwrapped for _ in range(5)]
    batch.reset(seed=0, options={"boats": boats})
    for index, env in enumerate(singles):
        env.reset(options={"boats": boats[index]})
    rng, live = np.random.default_rng(0), set(range(5))
    for _ in range(8):
        actions = np.array([rng.choice(np.flatnonzero(mask)) for mask in batch.action_masks()])
        together = batch.step(actions)
        for index in sorted(live):
            alone = singles[index].step(actions[index])
            assert all(np.array_equal(alone[part], together[part][index]) for part in range(4))
            live -= {index} if alone[2] else set()
    assert live


def test_the_batch_resets_at_the_next_step():
    batch = gym.make_vec("DragonBoat-v0", 3, max_swaps=1)
    batch.reset(seed=0)
    last, _, _, truncated, _ = batch.step(np.zeros(3, int))
    fresh, rewards, terminated, again, _ = batch.step(np.zeros(3, int))
    assert truncated.all()
    assert not np.any([rewards, terminated, again])
    assert (last[:, 0].sum(axis=(1, 2)) != fresh[:, 0].sum(axis=(1, 2))).all()


def test_the_sb3_adapter_resets_at_once_and_returns_fresh_arrays():
    env = BoatVecEnv("DragonBoat-v0", 4, max_swaps=2)
    env.seed(1)
    first = env.reset()
    kept = first.copy()
    env.step(np.zeros(4, int))
    observations, _, dones, infos = env.step(np.zeros(4, int))
    assert np.array_equal(first, kept)
    assert dones.all()
    assert np.array_equal([info["terminal_observation"] for info in infos], kept)
    assert all(info["TimeLimit.truncated"] and info["episode"]["l"] == 2 for info in infos)
    assert not np.array_equal(observations, kept)
    assert np.shape(env.env_method("action_masks")) == (4, 24)
    assert env.get_attr("render_mode") == [None] * 4


def test_the_sb3_adapter_gives_each_environment_its_own_boat():
    env, boats = BoatVecEnv("dbpartition:DragonBoat-v0", 2), draw(2)
    env.set_options([{"boats": boats[0]}, {"boats": boats[1]}])
    assert np.array_equal(env.reset()[:, 0].reshape(2, 8), boats.weights)


def test_the_front_back_phase_refuses_a_boat_that_it_could_never_solve():
    with pytest.raises(InputError, match="wrong side"):
        gym.make("DragonBoatFrontBack-v0").reset(options=ONE_AWAY | {"sides": "REEEEEEE"})


def test_the_ids_exist_in_a_spawned_process():
    options = {"vec_env_cls": SubprocVecEnv, "vec_env_kwargs": {"start_method": "spawn"}}
    env = make_vec_env("dbpartition:DragonBoatFrontBack-v0", 1, **options)
    assert env.action_space.puzzle["phase"] == "front_back"
    env.close()


def test_the_any_size_environment_deals_every_size_and_masks_the_way_back():
    batch = gym.make_vec("DragonBoatAnySize-v0", 200, variety=0.5)
    observations, _ = batch.reset(seed=0)
    assert set((observations[:, :20] > 0).sum(axis=1)) == {8, 12, 16, 20}
    actions = batch.action_masks().argmax(axis=1)
    batch.step(actions)
    assert not batch.action_masks()[np.arange(200), actions].any()


def test_the_lean_vector_is_the_full_one_with_only_the_open_flags():
    full, lean = (gym.make_vec(f"DragonBoatAnySize-v{version}", 50) for version in (0, 1))
    shown = [env.reset(seed=0)[0] for env in (full, lean)]
    for _ in range(20):
        assert np.array_equal(np.hstack([shown[0][:, :44], shown[0][:, 44::6]]), shown[1])
        actions = full.action_masks().argmax(axis=1)
        shown = [env.step(actions)[0] for env in (full, lean)]


def heavy_bow(rng, count, rules):
    weights = np.sort(rng.integers(120, 200, (count, 6)))[:, ::-1]
    return Boats(weights, np.full((count, 6), 2), np.full(count, 110), np.full(count, 150))


def fall(before, after):
    return before - after


@pytest.mark.parametrize("env_id", ["DragonBoat-v0", "DragonBoatAnySize-v0"])
@pytest.mark.parametrize(
    "own",
    [
        {"generator": heavy_bow, "reward": fall},
        {"generator": f"{__name__}:heavy_bow", "reward": f"{__name__}:fall"},
    ],
)
def test_a_generator_and_a_reward_can_be_passed_in(env_id, own):
    env = gym.make(env_id, **own).unwrapped
    env.reset(seed=0)
    before = crew_of(env.boat, 0)
    assert before == sorted(before, reverse=True)
    reward = env.step(np.flatnonzero(env.action_masks())[-1])[1]
    assert reward == pytest.approx(judge(before, ends=-40)[1] - judge(crew_of(env.boat, 0), ends=-40)[1])
    assert reward != 0


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"generator": lambda rng, count, rules: [1]}, "must return one Boats"),
        ({"generator": lambda rng, count, rules: 1 / 0}, "ZeroDivisionError"),
        (
            {"generator": lambda *given: replace(heavy_bow(*given), sides=np.zeros((given[1], 6)))},
            "only left",
        ),
        ({"generator": heavy_bow, "paddlers": 8}, "has 6 paddlers"),
        ({"reward": lambda before, after: after * np.nan}, "finite number"),
    ],
)
def test_a_faulty_generator_or_reward_is_named(own, message):
    with pytest.raises(InputError, match=message):  # noqa: PT012
        env = gym.make("DragonBoat-v0", **own)
        env.reset(seed=0)
        env.step(0)


def test_the_goal_best_pays_at_the_least_error_and_shows_no_more():
    boats, table = draw(5, kind="realistic"), action_table(20)
    for index, swaps in enumerate(ExactAgent().solve(boats, Rules())):
        usual, best = (gym.make("DragonBoatAnySize-v0", goal=goal) for goal in ("solved", "best"))
        assert np.array_equal(*(env.reset(options={"boats": boats[index]})[0] for env in (usual, best)))
        rewards = [best.step(table[first + 6, second + 6])[1] for first, second in swaps]
        assert rewards == [0] * (len(swaps) - 1) + [10]


def test_compiled_code_runs_without_a_cache_and_follows_an_edited_rule(tmp_path):
    shutil.copytree(
        Path(dbpartition.__file__).parent / "core",
        tmp_path / "dbpartition" / "core",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    (tmp_path / "dbpartition" / "__init__.py").touch()
    (tmp_path / "user.py").write_text(
        "from dbpartition.core.compiled import axis_error, compiled\n"
        "@compiled\ndef error(): return axis_error(5.0, 1.0)\n"
        "print(error())\n"
    )

    def printed(**settings):
        settings = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output(
            [sys.executable, "user.py"], cwd=tmp_path, env=settings, text=True
        ).strip()

    # A file in the way does what a read-only folder does, and does it to root too.
    (blocked := tmp_path / "__pycache__").touch()
    assert printed(HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == "4.0"
    blocked.unlink()
    assert printed() == "4.0"
    assert list(blocked.glob("*.nbi"))
    rules = tmp_path / "dbpartition" / "core" / "measures.py"
    rules.write_text(rules.read_text().replace("- tolerance", "- 2 * tolerance"))
    assert printed() == "3.0"


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
def test_rendering():
    frames = {}
    for mode in ("ansi", "rgb_array", "human"):
        env = gym.make("DragonBoat-v0", render_mode=mode, drummer=120, steer=120)
        env.reset(options=ONE_AWAY)
        frames[mode] = [env.render(), env.step(8) and env.render()]
        env.close()
    assert "bow" in frames["ansi"][0]
    assert "left-right +30 lb, target +0: off" in frames["ansi"][0]
    assert "front-back +30 lb, target +30: ok" in frames["ansi"][1]
    assert frames["rgb_array"][0].shape == (560, 320, 3)
    assert not np.array_equal(*frames["rgb_array"])
    assert frames["human"] == [None, None]
