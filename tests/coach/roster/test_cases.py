import json
import shlex
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
CLUB = CASES / "club.csv"


@pytest.fixture
def shown(command):
    def run(file, *options):
        status, out, error = command("roster", CASES / file, *options, "--format", "json")
        assert status == 0, error
        return json.loads(out)

    return run


@pytest.mark.parametrize("file", EXPECTED)
def test_each_case_gives_its_true_content(file, shown):
    expected = dict(EXPECTED[file])
    found = shown(file, *(CLUB if word == CLUB.name else word for word in expected.pop("args", ())))
    people = found["people"]
    facts = {
        "unit": found["unit"],
        "people": [
            [p["name"], p["weight"], p["side"], bool(p["weight"]) and p["active"] and p["attendance"] != "no"]
            for p in people
        ],
        "can_drum": [p["name"] for p in people if p["can_drum"]],
        "can_steer": [p["name"] for p in people if p["can_steer"]],
        "seats": {p["name"]: p["seat"] for p in people if p["seat"]},
        "gender": {p["name"]: p["gender"] for p in people},
    }
    assert {key: facts[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("file", "option", "field", "values"),
    [
        (
            "cannot-paddle-side.csv",
            '--column "barred_side=Cannot paddle side"',
            "side",
            ["right", "left", "left"],
        ),
        ("injured-side.csv", '--column "barred_side=Injured side"', "side", ["right", "either", "left"]),
        ("dominant-hand.csv", '--column "ignore=Dominant hand"', "side", ["either"] * 4),
        ("sheet-per-group.xlsx", "--sheet Women --sheet Men", "name", ["Ada", "Cleo", "Bram", "Dario"]),
        ("juniors-lb.csv", "--unit lb", "weight", [78, 84, 88, 95, 99, 104, 110, 118]),
        ("unit-in-format.xlsx", "--unit lb", "weight", [88, 89, 110, 118]),
        ("jin.csv", "--unit jin", "weight", [55, 70, 75, 82.5]),
    ],
)
def test_a_question_names_the_option_that_answers_it(file, option, field, values, command, shown):
    status, _, error = command("roster", CASES / file)
    assert status == 1
    assert option in error
    assert [person[field] for person in shown(file, *shlex.split(option))["people"]] == values


@pytest.mark.parametrize(
    ("file", "field", "values"),
    [
        ("named-total.csv", "name", ["Ada Total", "Bram Average", "Na", "Nan", "None Li", "Li Na"]),
        ("beside-a-big-sheet.xlsx", "name", ["Ada"]),
        ("polish-cp1250.csv", "name", ["Łukasz Żółtański", "Małgorzata Świątkówna", "Paweł Dąbrowiak"]),
        ("polish-headings-cp1250.csv", "side", ["left", "right", "left"]),
        ("merged-sides.xlsx", "side", ["left", "left", "right", "right"]),
        ("times-as-hours.xlsx", "strength", [-134, -140.3, -121, -160]),
    ],
)
def test_what_is_plain_is_read_without_a_question(file, field, values, shown):
    assert [person[field] for person in shown(file)["people"]] == values


@pytest.mark.parametrize(
    ("file", "status", "words"),
    [
        ("error-cells.xlsx", 1, ["C3", "D3", "B4"]),
        ("uncached-formulas.xlsx", 1, ["C2"]),
        ("hidden-row.xlsx", 0, ["others: Bob"]),
    ],
)
def test_what_a_workbook_hides_is_named(file, status, words, command):
    found, out, error = command("roster", CASES / file)
    assert found == status
    assert all(word in out + error for word in words)


def test_the_encoding_can_be_given_and_leaves_a_joined_unicode_file_alone(command, shown):
    assert shown("polish-cp1250.csv", "--encoding", "cp1252")["people"][2]["name"] == "Pawe³ D¹browiak"
    assert "not written in utf-8" in command("roster", CASES / "polish-cp1250.csv", "--encoding", "utf-8")[2]
    assert 'no encoding "polish"' in command("roster", CASES / "polish-cp1250.csv", "--encoding", "polish")[2]
    Path("here.txt").write_text("Paweł Dąbrowiak\n", encoding="utf-8")
    people = shown(
        Path("here.txt").resolve(), "--roster", CASES / "polish-cp1250.csv", "--encoding", "cp1250"
    )["people"]
    assert [person["attendance"] for person in people] == ["no", "no", "confirmed"]


def test_with_two_files_a_column_is_looked_for_in_both(command, shown):
    Path("poll.csv").write_text("Name,Henley,Marlow\nInes Varrow,x,\nTobin Quell,,x\n")
    poll = Path("poll.csv").resolve()
    people = shown(poll, "--roster", CLUB, "--column", "attendance=Marlow", "--column", "ignore=gender")[
        "people"
    ]
    assert [(p["attendance"], p["gender"]) for p in people[:2]] == [("no", None), ("confirmed", None)]
    assert (
        'no column "Eton" in club.csv or poll.csv'
        in command("roster", poll, "--roster", CLUB, "--column", "attendance=Eton")[2]
    )


@pytest.mark.parametrize("arguments", [["seat"], ["heats", "--heats", "1"]])
def test_those_who_declined_are_not_seated_and_unused_columns_are_named(arguments, command):
    status, _, error = command(
        *arguments, CASES / "spond-raw.csv", "--roster", CLUB, "--out", "a.json", "--format", "json"
    )
    assert status == 0
    assert "\nColumns not used: Start (spond-raw.csv), End" in error
    saved = json.loads(Path("a.json").read_text())
    seated = (saved["heats"][0]["boats"][0] if "heats" in saved else saved)["seats"].values()
    assert "Ines Varrow" in seated
    assert {"Rafe Dunmore", "Silas Wend"}.isdisjoint(seated)


def test_repair_fills_the_seat_of_someone_who_has_left(command):
    chart = CASES / "chart-name-left-club.csv"
    status, out, error = command("repair", chart, "--roster", CLUB, "--missing", "Perrin", "--format", "json")
    assert status == 0, error
    assert "Odile Brack" in json.loads(out)["seats"].values()
    assert "3L is empty" in error


def test_the_rosters_own_answers_count_beside_a_chart_and_not_beside_newer_answers(shown):
    Path("club.csv").write_text("name,kg,RSVP\nAnn,60,no\nBo,80,yes\n")
    Path("chart.csv").write_text("name,seat\nAnn,1L\nBo,1R\n")
    Path("poll.csv").write_text("name,RSVP\nAnn,yes\nBo,no\n")
    for file, expected in (("chart.csv", ["no", "confirmed"]), ("poll.csv", ["confirmed", "no"])):
        people = shown(Path(file).resolve(), "--roster", "club.csv")["people"]
        assert [person["attendance"] for person in people] == expected
