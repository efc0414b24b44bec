"""An invented club that leans to the left, where a careless planner picks crews that nobody could defend."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from benchmarks import lineup_checker as checker

HERE = Path(__file__).parent
MEMBERS = HERE.parents[1] / "examples" / "members.csv"


@pytest.fixture
def run(command):
    shutil.copytree(HERE / "season", ".", dirs_exist_ok=True)

    def run(line):
        status, out, err = command(*shlex.split(line))
        assert status == 0, err
        return json.loads(out) if "--format json" in line else out

    return run


def boats(plan, heat=1):
    return plan["heats"][heat - 1]["boats"]


def crossers(plan):
    return {name for boat in boats(plan) for name in checker.crossers(boat)}


def check_afloat_and_level(plan):
    assert not checker.plan_faults(plan)
    assert [checker.error(boat) for boat in boats(plan)] == [0] * len(boats(plan))
    first = boats(plan)[0]
    aboard = checker.races(plan)
    assert not [
        p
        for p in first["people"]
        if checker.present(p, first) and p["side"] != "none" and not aboard[p["name"]]
    ]


def test_nobody_untimed_races_and_why_says_what_the_option_gives(run):
    lineup = run("seat club55.csv --crew mixed --out m.json --format json")
    assert all(
        "strength" in checker.people_of(lineup)[name] for name in checker.rows_of(checker.places(lineup))
    )
    assert (
        "With no result, and so picked after all who have one: Chloe Dunn and Will Yang." in lineup["notes"]
    )
    assert run("why m.json Chloe").endswith("Chloe Dunn would paddle without a result.\n")

    def seconds(boat):
        return -sum(checker.strengths(boat)[name] for name in checker.rows_of(checker.places(boat)))

    slower = seconds(run("seat club55.csv --crew mixed --race Kate --format json")) - seconds(lineup)
    [reason] = run("why m.json Kate --format json")["reasons"]
    assert reason["text"].endswith(f"times would add up to {slower:.1f} s more.")
    assert "Kate Murphy" in reason["lineup"]["seats"].values()


@pytest.mark.parametrize(
    ("arguments", "launched"),
    [
        ("three-boats.txt --roster club55.csv", 2),
        ("three-ashore.txt --roster club55.csv", 1),
        ("tuesday.txt --roster club55.csv", 2),
        ("slow-practice.csv --rules slow-practice.yml", 2),
    ],
)
def test_a_practice_has_everyone_in_the_fewest_level_boats_and_first_names_who_crosses(
    run, arguments, launched
):
    first_line = run(f"practice {arguments} --out p.json").splitlines()[0]
    plan = json.loads(Path("p.json").read_text())
    assert len(boats(plan)) == launched
    check_afloat_and_level(plan)
    assert crossers(plan)
    assert all(name in first_line for name in crossers(plan))
    on_sheets = " ".join(line for line in run("export p.json").splitlines() if "Crossing" in line)
    assert all(name in on_sheets for name in crossers(plan))
    assert {name for boat in boats(plan) for name in boat["crossing"]} == crossers(plan)


def test_a_late_arrival_leaves_the_boats_level(run):
    run(f"practice thirty-seven.txt --roster {MEMBERS} --out p.json")
    for name in ("Orla", "Arlo", "Jonas"):
        check_afloat_and_level(run(f"repair p.json --arrive {name} --format json"))


def test_the_practice_that_out_replaces_is_last_times(run):
    line = "practice three-ashore.txt --roster club55.csv --format json"
    first = run(f"{line} --out p.json")
    assert crossers(run(f"{line} --out p.json")) == crossers(first)
    Path("three-ashore.txt").write_text(
        Path("three-ashore.txt").read_text().replace("Mei Wong", "Jess Taylor")
    )
    second = run(f"{line} --out p.json")
    assert {p["name"] for p in boats(second)[0]["people"] if p.get("crossed_last")} == crossers(first)
    assert not any(p.get("crossed_last") for p in boats(run(f"{line} --afresh --out p.json"))[0]["people"])


def test_a_practice_refuses_its_out_before_it_searches(run, command, monkeypatch):
    Path("p.json").write_text("the minutes of the last meeting")
    monkeypatch.setattr("dbpartition.coach.planner.plan_practice", None)
    status, _, error = command("practice", "tuesday.txt", "--roster", "club55.csv", "--out", "p.json")
    assert status == 1
    assert "p.json is not a lineup or a plan" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("m.json Nobody", '"Nobody"'),
        ("m.json Kate --heat 2", "one lineup"),
        ("club55.csv Kate", "not a saved lineup"),
    ],
)
def test_why_refuses_bad_input_in_a_sentence(run, command, arguments, message):
    run("seat club55.csv --boat small --out m.json")
    status, _, error = command("why", *arguments.split())
    assert status == 1
    assert message in error
