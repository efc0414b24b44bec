"""``generator="roster:FILE"``."""

import csv
import json
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from dbpartition import InputError, Phase, Rules
from dbpartition.agents.demonstrations import demonstrations
from dbpartition.agents.exact import ExactAgent
from dbpartition.core.bars import places_in
from dbpartition.envs.sources import generator_for

CLUB = Path(__file__).parents[2] / "examples" / "club.csv"
ROSTER = f"roster:{CLUB}"
MEMBERS = list(csv.DictReader(CLUB.read_text(encoding="utf-8").splitlines()))
PADDLERS = {
    (float(row["weight (kg)"]), row["side"][0].upper()): row
    for row in MEMBERS
    if row["side"] != "none" and row["weight (kg)"]
}


def members_in(boats, index):
    kilograms = (boats.weights[index] * 0.45359237).round(1).tolist()
    return list(zip(kilograms, boats.side_letters(index), strict=True))


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("paddlers", [8, 18])
def test_crews_are_different_members_who_fit_the_sides(paddlers, phase):
    boats = generator_for(ROSTER, paddlers)(np.random.default_rng(0), 200, Rules(phase=phase)).checked()
    crews = [members_in(boats, index) for index in range(200)]
    assert {len(set(crew)) for crew in crews} == {paddlers}
    assert set().union(*crews) == set(PADDLERS)
    assert boats.misplaced().any() == (phase != Phase.FRONT_BACK)


def test_race_boats_have_the_clubs_traits_and_its_drummer_and_steer():
    env = gym.make("DragonBoatRace-v0", generator=ROSTER).unwrapped
    env.reset(seed=0)
    boat, rows = env.boat, [PADDLERS[member] for member in members_in(env.boat, 0)]
    assert boat.traits["woman"][0].tolist() == [row["gender"] == "F" for row in rows]
    assert boat.traits["height"][0].tolist() == [float(row["height (cm)"]) for row in rows]
    assert [boat.drummer[0], boat.steer[0]] == pytest.approx([49.5 / 0.45359237, 77 / 0.45359237])
    tall = boat.traits["height"][0] >= 185
    assert tall.any()
    assert all({0, 1, 18, 19} <= set(places_in(bars)) for bars in boat.barred[0, tall].tolist())


def test_zones_and_locks_are_bars_and_the_absent_stay_at_home(tmp_path, capsys):
    lines = [
        "name,weight (lb),side,zone,locked seat,attending",
        "Ann,101,both,pacer,,yes",
        "Bea,102,both,,2R,yes",
    ]
    lines += [
        f"{name},{103 + extra},both,,,yes" for extra, name in enumerate(["Cy", "Di", "Ed", "Flo", "Gus"])
    ]
    (path := tmp_path / "club.csv").write_text("\n".join([*lines, "Hal,200,both,,,no", "Ivy,,both,,,yes"]))
    env = gym.make(
        "DragonBoatRace-v0", generator=f"roster:{path}", paddlers=6, reserves=1, mixed=False, start="shuffled"
    )
    env.reset(seed=0)
    boat = env.unwrapped.boat
    bars = dict(zip(boat.weights[0].tolist(), map(places_in, boat.barred[0].tolist()), strict=True))
    assert bars == {101: [2, 3, 4, 5], 102: [0, 1, 2, 4, 5, 6]} | {weight: [] for weight in range(103, 108)}
    assert "Left out, for want of a weight: 1" in capsys.readouterr().err


def test_a_club_gives_demonstrations_of_the_way_to_each_crews_best():
    rules, generator = Rules(phase=Phase.FRONT_BACK), generator_for(ROSTER)
    training, _ = demonstrations(ExactAgent(), generator, rules, 10, goal="best")
    assert np.bincount(training.actions).tolist() == [7] * 8
    assert set(members_in(training.boats, 0)) <= set(PADDLERS)


@pytest.mark.parametrize("options", [[], ["--puzzle", "DragonBoatRace-v0"]])
def test_evaluate_deals_from_it_and_names_it(command, options):
    arguments = ["--generator", ROSTER, "--agent", "lookahead", "--episodes", 5, "--format", "json"]
    suite = json.loads(command("evaluate", *arguments, *options)[1])["suite"]
    assert (suite["generator"], suite.get("reserves")) == ("roster:club.csv", 2 if options else None)


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        (None, {}, "no roster at"),
        (
            CLUB.read_text(encoding="utf-8"),
            {"reserves": 3},
            "22 available paddlers with a weight, and the boat has 23",
        ),
        ("name,weight (kg)\n" + "".join(f"P{'a' * n},{60 + n}\n" for n in range(24)), {}, "mixed=False"),
    ],
)
def test_a_roster_that_cannot_fill_the_boat_is_refused(tmp_path, content, settings, message):
    if content:
        (tmp_path / "club.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        gym.make("DragonBoatRace-v0", generator=f"roster:{tmp_path / 'club.csv'}", **settings)
