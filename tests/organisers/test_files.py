"""Each file in ``files`` gives the same right result by the command and in the editor."""

import json
from pathlib import Path

import pytest

from dbpartition.coach import storage
from tests.editor.hands import Hands

FILES = Path(__file__).with_name("files")
CLUB = FILES / "club.csv"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


def having(key):
    return pytest.mark.parametrize("name", [name for name in EXPECTED if key in EXPECTED[name]])


def check_races(plan, name):
    boats = [heat.boats[0] for heat in plan.heats]
    assert len(boats) == len(EXPECTED[name]["races"])
    for boat, (time, words, *rules) in zip(boats, EXPECTED[name]["races"], strict=True):
        assert [boat.race.time, boat.rules.crew, boat.rules.rows, boat.rules.age] == [time, *rules]
        assert words in boat.race.name


def with_club():
    hands = Hands()
    hands.open(CLUB.name, CLUB.read_bytes())
    return hands


@having("races")
def test_the_command_plans_the_races(command, name):
    line = ["regatta", CLUB, FILES / name, "--year", 2026, "--time-limit", 0, "--out", "day.json"]
    if asks := EXPECTED[name].get("asks"):
        status, _, err = command(*line)
        assert (status, f"Which {asks[0]}" in err) == (1, True)
        line += [f"--{asks[0]}", asks[1]]
    status, _, err = command(*line)
    assert status == 0, err
    plan = storage.load(Path("day.json"))
    check_races(plan, name)
    teams = {}
    for _, _, boat in plan.lineups():
        for seat, person in boat.seating.items():
            if seat[0].isdigit() and boat.race.team_is_named:
                assert teams.setdefault(person, boat.team) == boat.team
    assert len(set(teams.values())) == 2 or "two-crews" not in name


@having("races")
def test_the_editor_makes_the_races(name):
    hands = with_club()
    hands.offer(name, (FILES / name).read_bytes())
    if asks := EXPECTED[name].get("asks"):
        assert f"Which {asks[0]}" in hands.form.hint
        [key] = [key for key, label in hands.form.fields[0].options.items() if label == asks[1]]
        hands.answer("Read the file", answer=key)
    assert len(hands.lines()) == len(EXPECTED[name]["races"])
    hands.apply()
    hands.answer("Make it")
    check_races(hands.plan, name)


@having("coming")
def test_who_is_coming(command, name):
    status, out, err = command("roster", FILES / name, "--roster", CLUB, "--format", "json")
    assert status == 0, err
    hands = with_club()
    hands.open(name, (FILES / name).read_bytes())
    for people in (json.loads(out)["people"], [person.model_dump() for person in hands.plan.people]):
        coming = {
            person["name"] for person in people if person["active"] and person["attendance"] == "confirmed"
        }
        assert coming == set(EXPECTED[name]["coming"])


@having("not_seated")
def test_whoever_has_left_is_not_seated(command, name):
    status, out, err = command("roster", FILES / name, "--format", "json")
    assert status == 0, err
    hands = Hands()
    hands.open(name, (FILES / name).read_bytes())
    for people in (json.loads(out)["people"], [person.model_dump() for person in hands.plan.people]):
        gone = [person["name"] for person in people if not person["active"] or person["attendance"] == "no"]
        assert (len(people), gone) == (10, EXPECTED[name]["not_seated"])
