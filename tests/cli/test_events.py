"""``practice``, ``regatta`` and their sheets, as a coach types them."""

import csv
import json
import shlex
from pathlib import Path

import pypdfium2
import pytest

from benchmarks import regatta_checker as checker
from benchmarks.lineup_checker import places
from benchmarks.regatta_days import write
from dbpartition.coach import storage
from dbpartition.coach.roster import File

FINAL = "=Final <b>决赛</b>"
CLUB = [
    {
        "name": f"Paddler {index}",
        "weight (kg)": 60 + index % 5,
        "side": "none" if index < 2 else "either",
        "role": "steer" if index < 2 else "",
        "gender": "FM"[index % 2],
        "time trial": f"2:{10 + index}",
        "max races": "",
        "born": f"{1970 + index}-07-{10 + index}",
        "member no": f"DB-77{index:02}",
        "A": "Y" if 10 <= index < 22 else "N",
    }
    for index in range(24)
]
RACES = [
    {
        "race": "Senior heat",
        "time": "09:00",
        "boat": "small",
        "crew": "mixed",
        "age": "40+",
        "squad": "",
        "goal": "",
    },
    {"race": "A heat", "time": "09:10", "boat": "small", "crew": "open", "age": "", "squad": "A", "goal": ""},
    {
        "race": FINAL,
        "time": "14:00",
        "boat": "small",
        "crew": "open",
        "age": "",
        "squad": "A",
        "goal": "strongest",
    },
]


@pytest.fixture
def run(command):
    write("club.csv", CLUB)
    write("races.csv", RACES)

    def typed(line, status=0):
        found, out, err = command(*shlex.split(line))
        assert found == status, err
        return err if status else out

    return typed


def saved(name="day.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def table(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_regatta_is_planned_and_repaired_and_saves_no_personal_details(run):
    assert "2. A heat (09:10)\n=====" in run("regatta club.csv races.csv --year 2026 --out day.json")
    assert not checker.faults(saved(), CLUB, RACES, 20, 2026)
    assert not checker.leaks(Path("day.json").read_text(encoding="utf-8"), CLUB)

    steer = saved()["heats"][2]["boats"][0]["steer"]
    report = run(f"repair day.json --heat final --missing '{steer}' --start '3=2:45 pm' --out day.json")
    assert "in at steer" in report
    later = [*RACES[:2], RACES[2] | {"time": "14:45"}]
    assert not checker.faults(saved(), CLUB, later, 20, 2026)
    assert saved()["can_launch"]

    assert "could be several races. Give its number: 1 for Senior heat" in run(
        "repair day.json --heat heat", 1
    )
    run("repair day.json --heat 2 --force --scratch final --out day.json")
    run("repair day.json --heat 2 --out day.json")
    assert [heat["name"] for heat in saved()["heats"]] == ["Senior heat", "A heat"]


def test_a_day_is_delayed_timed_and_given_a_further_race(run):
    def seats():
        return [heat["boats"][0]["seats"] for heat in saved()["heats"]]

    run("regatta club.csv races.csv --year 2026 --out day.json")
    planned = seats()
    report = run("repair day.json --result 'senior=2:14.3 2nd' --delay 40 --out day.json")
    line = "Every race from A heat on is 40 minutes later: A heat starts at 09:50."
    assert line in report
    assert "1. Senior heat (09:00) stays as raced. Result: 2:14.3, 2nd." in report
    assert (seats(), [heat["time"] for heat in saved()["heats"]]) == (planned, ["09:00", "09:50", "14:40"])
    assert "would be lost" in run("regatta club.csv races.csv --year 2026 --out day.json", 1)
    assert f"Told: {line}" in run("told day.json --starts")
    assert saved()["start_calls"] == []

    run("repair day.json --result 1=2:14.8 --result 3=dsq --out day.json")
    results = [heat["boats"][0]["result"] for heat in saved()["heats"]]
    assert results == [
        {"time": "2:14.8", "place": None, "outcome": None},
        None,
        {"time": None, "place": None, "outcome": "DQ"},
    ]
    assert "none is left" in run("repair day.json --delay 5", 1)
    assert "nobody is known to be 50+" in run("repair day.json --add-race 'Masters=15:00 50+'", 1)
    assert '"soon" is no start' in run("repair day.json --add-race 'Masters=soon'", 1)

    before = saved()["heats"]
    gone = before[0]["boats"][0]["seats"]["1L"]
    added = "--add-race 'Senior final=15:30' --add-race 'Relay=16:00 open small squad A'"
    report = run(f"repair day.json {added} --missing '{gone}' --rest-minutes 25 --out day.json")
    assert "Senior final is added, at 15:30." in report
    later = [RACES[0], RACES[1] | {"time": "09:50"}, RACES[2] | {"time": "14:40"}]
    later += [
        RACES[0] | {"race": "Senior final", "time": "15:30"},
        RACES[1] | {"race": "Relay", "time": "16:00"},
    ]
    assert not checker.faults(saved(), CLUB, later, 20, 2026)
    assert (seats()[:3], saved()["raced"]) == (planned, 3)
    assert saved()["heats"][2]["boats"][0]["missing"] == []
    assert set(seats()[0].values()) - set(seats()[3].values()) == {gone}


def test_until_goes_by_the_old_numbers_and_the_last_race_can_be_scratched(run):
    run("regatta club.csv races.csv --year 2026 --out day.json")
    run("repair day.json --heat 1 --scratch 1 --missing 'Paddler 12' --until 2 --out day.json")
    assert [heat["boats"][0]["missing"] for heat in saved()["heats"]] == [["Paddler 12"], []]

    assert "(14:00) is scratched." in run("repair day.json --result 1=5th --scratch 2 --out day.json")
    assert "none is left" in run("repair day.json --missing 'Paddler 13'", 1)
    assert "none is left" in run("told day.json --heat 1", 1)
    assert "has been raced" in run("why day.json 'Paddler 13'", 1)
    reopened = run("repair day.json --heat 1 --force --delay 10 --out day.json")
    assert ("as raced" in reopened, saved()["over"]) == (False, False)
    assert "A heat (09:20) (was 09:10)" in run("export day.json")


def test_the_checker_finds_what_is_wrong(run):
    run("regatta club.csv races.csv --year 2026 --out day.json")
    plan = saved()
    plan["heats"][0]["boats"][0]["seats"]["1L"] = "Paddler 23"
    plan["heats"][1]["boats"][0]["seats"]["1L"] = "Paddler 23"
    assert {
        "Paddler 23 in Senior heat and A heat",
        "Paddler 23 has 2 races",
        "Senior heat: Paddler 23 is too young",
        "A heat: Paddler 23 is not in the squad",
    } <= set(checker.faults(plan, CLUB, RACES, 20, 2026, limit=1))


def test_the_three_lists_say_what_the_plan_says(run):
    run("regatta club.csv races.csv --year 2026 --out day.json")
    seated = checker.seatings(saved())
    everywhere = {(name, race) for race, seating in seated.items() for name in seating.values()}

    run("export day.json own.csv own.html --show people")
    assert {(row["Name"], row["Race"].removeprefix("'")) for row in table("own.csv")} == everywhere
    stroke = seated["A heat"]["1L"]
    assert {"Name": stroke, "Start": "09:10", "Race": "A heat", "Seat": "row 1, left"} in table("own.csv")
    assert f"'{FINAL}" in Path("own.csv").read_text(encoding="utf-8")
    assert "<b>决赛" not in Path("own.html").read_text(encoding="utf-8")

    run("export day.json day.pdf day.xlsx --show day")
    with pypdfium2.PdfDocument("day.pdf") as pdf:
        assert all(
            text in pdf[0].get_textpage().get_text_range() for text in ("09:10", "Senior heat", "决赛")
        )
    grid = [line.cells for sheet in File("day.xlsx").grids(len) for line in sheet.lines]
    assert next(row for row in grid if row[0] == stroke)[2] == "1L"

    assert "--roster" in run("export day.json list.csv --show officials", 1)
    write("club.csv", [person | {"member no": f"NEW-{person['name']}"} for person in CLUB])
    run("export day.json list.csv list.pdf --show officials --roster club.csv")
    listed = {(row["Crew"], row["Name"]): row for row in table("list.csv")}
    assert {name for crew, name in listed if crew.startswith("A squad")} == {
        n for n, r in everywhere if "Senior" not in r
    }
    people = {person["name"]: person for person in CLUB}
    for (_, name), row in listed.items():
        details = (row["Gender"], row["Year of birth"], row["Member number"])
        assert details == (people[name]["gender"], people[name]["born"][:4], f"NEW-{name}")
    assert Path("list.pdf").stat().st_mode & 0o077 == 0
    assert "club.csv" in run("export day.json club.csv --show officials --roster club.csv --force", 1)


def test_a_draw_is_shown_as_it_is_read_and_its_lanes_are_kept(command):
    write("club.csv", CLUB)
    Path("draw.csv").write_text(
        "No,Call,Off,Event,Lane,Team\n,,8:00,Captains' meeting\n"
        "4,8:40,9:00,Women small boat 200m,1,Koi\n4,8:40,9:00,Women small boat 200m,2,Reed\n"
    )
    line = [
        "regatta",
        "club.csv",
        "draw.csv",
        "--column",
        "ignore=A",
        "--time-limit",
        "0",
        "--out",
        "day.json",
    ]
    status, _, err = command(*line)
    assert (status, "--team Reed" in err) == (1, True)
    status, out, err = command(*line, "--team", "reed", "--crew", "open", "--races-column", "time=Call")
    assert status == 0, err
    shown = err.partition("Planning")[0]
    assert "08:40 Women small boat 200m #4 (Reed): open, small boat; race 4, lane 2, 200 m (as your" in shown
    assert 'Row 2 ("Captains\' meeting") was passed over' in shown
    assert "Class: open, small boat; race 4, lane 2, 200 m." in out
    assert storage.load(Path("day.json")).heats[0].race.listing == "race 4, lane 2, 200 m"


def test_a_regattas_boats_are_exported_by_name_and_read_back(run):
    run("regatta club.csv races.csv --year 2026 --out day.json")
    assert "A heat (09:10): bow first" in run("export day.json")
    run("export day.json chart.csv chart.xlsx")
    for chart in ("chart.csv", "chart.xlsx"):
        read = json.loads(run(f"roster {chart} --roster club.csv --column ignore=A --heat 2 --format json"))
        seats = {person["seat"]: person["name"] for person in read["people"] if person["seat"]}
        assert seats == checker.seatings(saved())["A heat"]


def test_practice_from_a_list_or_from_names_and_again_next_week(run):
    Path("tonight.csv").write_text("name,coming\n" + "".join(f"Paddler {index},yes\n" for index in range(16)))
    run("practice tonight.csv --roster club.csv --boat small --out night.json")
    [heat] = saved("night.json")["heats"]
    first = [places(boat) for boat in heat["boats"]]
    assert (heat["name"], [len(seating) for seating in first]) == ("Practice", [9, 7])

    run("export night.json chart.csv")
    again = json.loads(
        run("practice tonight.csv --roster club.csv --boat small --last chart.csv --format json")
    )
    assert [places(boat) for boat in again["heats"][0]["boats"]] == first

    run(
        "practice club.csv --here 'Paddler 0' 'Paddler 2, Paddler 3' 'Ola=70 port W' --last night.json --out night.json"
    )
    [boat] = saved("night.json")["heats"][0]["boats"]
    assert (set(places(boat).values()), len(boat["seats"])) == (
        {"Paddler 0", "Paddler 2", "Paddler 3", "Ola"},
        20,
    )
    assert "For a guest" in run("practice club.csv --here Nobody", 1)
