"""The verdict, the calls that the crew has not heard, and heats that have been raced."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import Instructions, empty_lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner import plan_heats, repair_plan, seat
from dbpartition.coach.roster import read_roster

CLUBS = Path(__file__).parents[1] / "coach" / "planner" / "rosters"


@pytest.fixture
def run(command):
    def output(line, status=0):
        found, out, err = command(*shlex.split(line))
        assert found == status, err
        return err if status else out

    return output


def mixed(name):
    return empty_lineup(read_roster(CLUBS / name), Instructions(crew="mixed"))


@pytest.fixture(scope="module")
def lineup():
    return seat(mixed("mixed.csv"), time_limit=1)


@pytest.fixture(scope="module")
def repaired_day():
    """Heat 1 is raced, and someone who had a seat in heats 2 and 3 is missing."""
    day = plan_heats(mixed("club30.csv"), 3, time_limit=1)
    absent = next(name for name in day.lineup(2).paddlers if name in day.lineup(3).paddlers)
    return repair_plan(day, 2, [absent], time_limit=1)


def test_the_verdict_comes_first_with_the_genders_and_each_sides_power(run, lineup):
    storage.save(lineup, "m.json")
    shown = run("repair m.json")
    found = json.loads(run("repair m.json --format json"))
    people = [lineup.by_name[name] for name in lineup.paddlers]
    left = [-person.strength for person in people[::2]]
    assert shown.startswith("Ready.")
    assert "20 paddlers: 10 women and 10 men." in shown
    assert f"left 2:{sum(left) / 10 - 120:04.1f}" in shown
    assert found["verdict"] == "ready"
    assert found["can_launch"]
    assert found["women"] == found["men"] == 10
    assert found["power"]["left"] == pytest.approx(sum(left) / 10)


def test_a_boat_with_no_steer_cannot_launch_anywhere(run, lineup):
    others = {p.name: {"can_steer": False} for p in lineup.people if p.name != lineup.steer}
    storage.save(edits.update_people(lineup, others), "m.json")
    shown = run(f'repair m.json --missing "{lineup.steer}" --out m.json')
    assert shown.startswith("Cannot launch. There is no steer.")
    assert "Proven" not in shown
    assert "Within tolerance" not in shown
    assert not json.loads(Path("m.json").read_text())["can_launch"]
    assert "Cannot launch. There is no steer." in run("export m.json")


def test_an_empty_drum_names_those_who_could_take_it(run, lineup):
    storage.save(
        edits.update_people(lineup, {name: {"can_drum": False} for name in lineup.by_name}), "m.json"
    )
    shown = run(f'repair m.json --missing "{lineup.drummer}" --time-limit 1')
    verdict_and_advice = shown.partition("\n\n")[0]
    assert lineup.bench
    assert [name for name in lineup.bench if name not in verdict_and_advice] == []
    assert "--drummer" in verdict_and_advice


def test_a_repair_that_is_out_of_trim_offers_the_other_answer(run, lineup):
    storage.save(lineup, "m.json")
    verdict, advice, *_ = run("repair m.json --missing Mia").splitlines()
    assert verdict.startswith("Out of trim.")
    option = advice.partition(" Add ")[2].removesuffix(".")
    assert option.startswith("--rest")
    assert run(f"repair m.json --missing Mia {option}").startswith("Ready.")


def test_in_a_plan_the_other_answer_costs_someone_one_heat_and_no_more(run, lineup):
    storage.save(Plan.of([[lineup]] * 2), "day.json")
    line = "repair day.json --heat 1 --missing Mia --until 1"
    option = re.search(r"stepping out.* Use repair --heat 1 (.*)\.", run(line))[1]
    assert "steps out" in run(f"{line} {option} --out day.json")
    day = storage.load("day.json")
    assert day.lineup(1).within_tolerance
    assert day.lineup(2).seating == lineup.seating


def test_a_column_of_ticks_seats_only_those_who_are_ticked(run):
    shutil.copy(CLUBS / "ticks13.csv", ".")
    found = json.loads(run("seat ticks13.csv --time-limit 0.2 --format json"))
    ticked = {
        line.split(",")[0] for line in Path("ticks13.csv").read_text().splitlines() if line.endswith("yes")
    }
    assert len(ticked) == 13
    assert {*found["seats"].values(), found["drummer"], found["steer"], *found["reserves"]} - {None} == ticked


def replayed(boat):
    """Where the crew would sit after doing as the calls say."""
    seating = {place: name for place, name in boat["previous"].items() if name not in boat["missing"]}
    for call in boat["calls"]:
        movers = {move["name"] for move in call["moves"]}
        seating = {place: name for place, name in seating.items() if name not in movers}
        seating |= {move["target"]: move["name"] for move in call["moves"] if move["target"]}
    return seating


@pytest.mark.parametrize(
    "further",
    ["", "--missing '{second}'", "--arrive 'Ola Brenn=72kg left female'", "--tolerance 9", "by hand"],
)
def test_no_further_change_loses_a_call(run, repaired_day, further):
    if further == "by hand":
        storage.save(edits.swap(repaired_day, "8R", "9R", heat=3), "day.json")
    else:
        storage.save(repaired_day, "day.json")
        options = further.format(second=repaired_day.lineup(2).seats["4R"])
        run(f"repair day.json --heat 2 --time-limit 0.3 --out day.json {options}")
    day = storage.load("day.json")
    for heat in (2, 3):
        boat = storage.to_dict(day.lineup(heat))
        told = repaired_day.lineup(heat).previous
        assert boat["previous"] == told
        assert replayed(boat) == day.lineup(heat).seating
        sheet = run(f"export day.json --heat {heat}")
        called_up = set(day.lineup(heat).seating.values()) - set(told.values())
        assert called_up
        assert all(f"{name} in at" in sheet and f"{name} (changed)" in sheet for name in called_up)


def test_calls_start_afresh_for_the_heat_that_has_been_told(run, repaired_day):
    storage.save(repaired_day, "day.json")
    assert " in at " in run("told day.json --heat 2")
    day = storage.load("day.json")
    assert day.lineup(2).changed == []
    assert day.lineup(3).changed == repaired_day.lineup(3).changed != []
    assert edits.swap(day, "1L", "2L", heat=2).lineup(2).changed == ["1L", "2L"]
    run("told day.json")
    assert "changed" not in run("export day.json")


def test_a_raced_heat_changes_only_when_the_coach_says_so(run, repaired_day):
    storage.save(repaired_day, "day.json")
    line = f"repair day.json --heat 1 --missing '{repaired_day.lineup(1).seats['5L']}' --time-limit 0.2"
    assert "Heat 1 has been raced" in run(f"{line} --out day.json", status=1)
    assert storage.load("day.json") == repaired_day
    run(f"{line} --out day.json --force")
    assert storage.load("day.json").raced == 0


@pytest.mark.parametrize(("genders", "crew"), [("FFFFMMMMMM", "mixed"), ("FFFFFFFFFF", "women")])
def test_a_repair_of_a_chart_asks_before_it_leaves_the_class_that_the_crew_may_race_in(
    command, genders, crew
):
    rows = [f"P{n},70,{gender},{n // 2 + 1}{'LR'[n % 2]}" for n, gender in enumerate(genders)]
    Path("chart.csv").write_text("\n".join(["name,weight (kg),gender,seat", *rows, "Max,70,M,", "Fay,75,F,"]))
    repair = ("repair", "chart.csv", "--missing", "P0", "--tolerance", 99)
    status, _, error = command(*repair, "--rest", "Fay")
    assert (status, f"--crew {crew} or --crew open" in error) == (1, True)
    assert "Max in" in command(*repair, "--rest", "Fay", "--crew", "open")[1]
    assert "Fay in" in command(*repair, "--rest", "Max")[1]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("size", [11, 12])
def test_a_repair_of_an_exported_chart_calls_on_nobody_who_was_missing(command, kind, size):
    Path("club.csv").write_text("\n".join(["name,weight (kg)", *(f"P{n},70" for n in range(size))]))
    command("seat", "club.csv", "--boat", "small", "--race", "P0", "--race", "P1", "--out", "day.json")
    command("repair", "day.json", "--missing", "P0", "--out", "day.json")
    command("export", "day.json", f"chart.{kind}")
    again = ("repair", f"chart.{kind}", "--roster", "club.csv", "--missing", "P1", "--format", "json")
    crew = set(json.loads(command(*again)[1])["seats"].values()) - {None}
    assert crew == {f"P{n}" for n in range(2, size)}
    assert "P0" in json.loads(command(*again, "--arrive", "P0", "--race", "P0")[1])["seats"].values()


def test_a_drummer_who_arrives_with_no_side_does_not_paddle(command):
    Path("club.csv").write_text("\n".join(["name,weight (kg),side", *(f"P{n},70,either" for n in range(8))]))
    command("seat", "club.csv", "--out", "day.json")
    line = (
        "repair",
        "day.json",
        "--arrive",
        "Ola=49kg drummer",
        "--arrive",
        "Uma=50kg drummer",
        "--format",
        "json",
    )
    assert {"Ola", "Uma"}.isdisjoint(json.loads(command(*line)[1])["seats"].values())
