import base64
import io
import json
import pickle
import shutil
import zipfile
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch as th
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN

from dbpartition import InputError, Rules, learn, load_policy
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.cli.catalogue import load_agent
from dbpartition.core.shipped import shipped_policies
from dbpartition.envs.observations import pictures
from tests.learn.tiny import FRONT_BACK
from tests.oracle import crew_of, draw, judge, revisits, swapped, takes_masked_swap

SHIPPED = shipped_policies()
EXAMPLES = Path(__file__).parents[2] / "examples"
RULES = Rules()


class Planted:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return Path.touch, (self.marker,)


def rewritten(source, target, member, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target


def with_weights(change):
    def rewrite(content):
        th.save(change(th.load(io.BytesIO(content))), saved := io.BytesIO())
        return saved.getvalue()

    return rewrite


def with_description(**changes):
    return with_weights(
        lambda weights: weights | {"_extra_state": json.dumps(json.loads(weights["_extra_state"]) | changes)}
    )


@pytest.mark.parametrize("member", ["data", "policy.pth"])
def test_a_planted_pickle_runs_nothing(member, tmp_path, command):
    planted = Planted(marker := tmp_path / "ran")
    blob = {"planted": {":type:": "x", ":serialized:": base64.b64encode(pickle.dumps(planted)).decode()}}
    changes = {
        "data": lambda data: json.dumps(json.loads(data) | blob),
        "policy.pth": with_weights(lambda w: w | {"x": planted}),
    }
    path = rewritten(SHIPPED["scalable"], tmp_path / "stranger.zip", member, changes[member])
    for arguments in (
        ["evaluate", "--episodes", 2, "--agent", path],
        ["evaluate", "--episodes", 2, "--agent", f"beam,guide={path}"],
        ["balance", EXAMPLES / "crew.csv", "--agent", path],
        ["train", "scalable", "-n", 1, "--start-from", path],
    ):
        status, _, error = command(*arguments)
        assert (status, "nothing was run" in error) == ((0, False) if member == "data" else (1, True))
    assert not marker.exists()
    # The payload is live: the stock loaders run it.
    DQN.load(path) if member == "data" else th.load(
        io.BytesIO(zipfile.ZipFile(path).read(member)), weights_only=False
    )
    assert marker.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda content: content[:500], "damaged"),
        (with_description(encoding=99), "encoding 99"),
        (with_description(policy="os.system"), "not dbpartition's"),
        (with_description(policy="SOAP"), "not dbpartition's"),
        (with_description(settings={"net_arch": [10**6] * 3}), "past the limits"),
        (with_description(settings={"net_arch": [5]}), "do not fit"),
        (with_description(puzzle=None), "do not fit"),
        (with_weights(lambda weights: [1, 2]), "does not use"),
    ],
)
def test_a_damaged_policy_is_named(change, message, tmp_path):
    with pytest.raises(InputError, match=message):
        load_policy(rewritten(SHIPPED["scalable"], tmp_path / "bad.zip", "policy.pth", change))


def test_truncated_foreign_and_missing_zips_are_named(tmp_path):
    (tmp_path / "cut.zip").write_bytes(SHIPPED["scalable"].read_bytes()[:9000])
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    DQN("MlpPolicy", "CartPole-v1", buffer_size=1).save(tmp_path / "cartpole.zip")
    shutil.copy(SHIPPED["prl"] / "left_right.zip", tmp_path)
    for name, message in [
        ("cut.zip", "cut short"),
        ("empty.zip", "no policy.pth"),
        ("cartpole.zip", "does not use one of dbpartition's"),
        ("absent.zip", "neither a file"),
        ("", "without the other phase"),
    ]:
        with pytest.raises(InputError, match=message):
            load_policy(tmp_path / name)


def test_a_policy_refuses_a_size_or_target_that_it_was_not_trained_for(tmp_path):
    prl = load_policy("prl")
    with pytest.raises(InputError, match="trained for 8 paddlers and cannot play 12"):
        prl.solve(draw(1, 12), RULES)
    with pytest.raises(InputError, match=r"trim of 30 lb .* needs 70"):
        prl.solve(draw(1, drummer=110, steer=150), RULES)
    model = DQN(learn.DoublePolicy, gym.make(FRONT_BACK, trim=-20), buffer_size=1)
    model.save(tmp_path / "stern.zip")
    with pytest.raises(InputError, match="trim of -20 lb"):
        load_policy(tmp_path / "stern.zip").solve(draw(1), RULES)


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_zips_are_small_clean_and_load_with_the_stock_classes(name):
    zips, player = sorted(SHIPPED[name].glob("*.zip")) or [SHIPPED[name]], load_policy(name)
    for path in zips:
        assert path.stat().st_size < 2e6
        data = json.loads(zipfile.ZipFile(path).read("data"))
        pickles = [
            base64.b64decode(value[":serialized:"])
            for value in data.values()
            if isinstance(value, dict) and ":type:" in value
        ]
        assert not any(
            b".py" in blob or b"site-packages" in blob for blob in [*pickles, json.dumps(data).encode()]
        )
        if name in ("evolved", "mcts"):
            model = {"evolved": learn.EvolutionStrategy, "mcts": learn.TreeSearchLearning}[name].load(path)
        else:
            model = (MaskablePPO if name == "ppo" else DQN).load(path)
        env_id = {"gauge": "DragonBoatRace-v0", "pairs": "DragonBoat-v0"}.get(name, "DragonBoatAnySize-v0")
        seen = pictures(draw(50)) if len(zips) > 1 else gym.make_vec(env_id, 50).reset(seed=0)[0]
        alike = model.predict(seen, deterministic=True)[0] == load_policy(path).predict(seen)[0]
        assert alike.all()
    assert player.score(draw(3), RULES).shape == (3, 24)
    assert RULES.solved(draw(5).after(BeamSearch(player, 64).solve(draw(5), RULES))).all()


@pytest.mark.parametrize(
    ("name", "paddlers", "least", "most_swaps"),
    [
        *[(name, 8, 0.96, 4.4) for name in ("dqn", "supervised", "srl", "prl")],
        *[(name, 8, 0.999, 4.3) for name in ("gauge", "pairs")],
        ("gauge", 20, 0.99, 7),
        ("scalable", 8, 0.999, 5.5),
        ("scalable", 20, 0.99, 10),
        *[(name, 8, 0.99, 8) for name in ("ppo", "evolved", "mcts")],
    ],
)
def test_shipped_policies_still_play_as_well_as_when_they_were_trained(name, paddlers, least, most_swaps):
    boats = draw(500, paddlers)
    answers = load_policy(name).solve(boats, RULES)
    solved = RULES.solved(boats.after(answers))
    assert solved.mean() >= least
    assert np.array(list(map(len, answers)))[solved].mean() <= most_swaps
    for index, swaps in enumerate(answers):
        assert not takes_masked_swap(crew_of(boats, index), swaps)
        assert name not in ("scalable", "ppo", "evolved", "mcts") or not revisits(range(paddlers), swaps)


@pytest.mark.parametrize("paddlers", [8, 12, 20])
def test_the_shipped_beam_solves_every_boat_and_nearly_all_in_the_fewest_swaps(paddlers):
    boats = draw(40, paddlers)
    ours, best = load_agent("beam").solve(boats, RULES), load_agent("exact").solve(boats, RULES)
    assert RULES.solved(boats.after(ours)).all()
    assert sum(len(one) > len(other) for one, other in zip(ours, best, strict=True)) <= 1


def test_srl_is_no_worse_than_its_warm_start():
    boats = draw(3000)
    warm, tuned = (
        RULES.solved(boats.after(load_policy(n).solve(boats, RULES))).sum() for n in ("supervised", "srl")
    )
    assert tuned >= warm


@pytest.mark.parametrize("name", ["supervised", "heuristic"])
def test_a_phased_agent_that_fails_ends_at_the_best_seating_on_its_way(name):
    boats = draw(3000, kind="unplanted")
    for index, swaps in enumerate(load_agent(name).solve(boats, RULES)):
        standings = [judge(swapped(crew_of(boats, index), swaps[:count])) for count in range(len(swaps) + 1)]
        assert standings.index(min(standings)) == len(swaps)


def test_scalable_plays_kilograms_with_a_trim_drummer_and_steer():
    rules = Rules(trim=-22, relaxation=2.2)
    boats = draw(200, 16, rules=rules, drummer=115, steer=180, unit="kg")
    assert rules.solved(boats.after(load_policy("scalable").solve(boats, rules))).mean() > 0.98


@pytest.mark.parametrize(("name", "env_id"), [("prl", "DragonBoat-v0"), ("scalable", "DragonBoatAnySize-v0")])
def test_predict_in_an_environment_solves_in_as_many_swaps_as_solve(name, env_id):
    player, env, boats = load_policy(name), gym.make(env_id).unwrapped, draw(20)
    for index, answer in enumerate(player.solve(boats, RULES)):
        if RULES.solved(boats[index].after([answer]))[0]:
            observation, _ = env.reset(options={"boats": boats[index]})
            rewards = []
            for _ in answer:
                observation, reward, *_ = env.step(player.predict(observation)[0])
                rewards.append(reward)
            # The seatings may differ: of two swaps that both solve the boat, either may be taken.
            assert rewards == [0] * (len(answer) - 1) + [10]
