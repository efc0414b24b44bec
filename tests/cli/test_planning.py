"""``seat``, ``repair`` and ``heats`` as a coach types them."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from benchmarks import lineup_checker as checker
from dbpartition.cli.main import app
from dbpartition.core.errors import InputError

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "coach" / "roster" / "samples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "examples" / "club.csv", tmp_path)
    monkeypatch.chdir(tmp_path)


def text(line):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def data(line):
    return json.loads(text(f"{line} --format json"))


def test_the_weekend():
    thursday = text("heats club.csv --heats 3 --time-limit 2")
    assert "Benched for want of a weight: Willa Norcott and Xavi Montrel. Add it to the roster" in thursday

    Path("rules.yaml").write_text(
        "weight: {Willa: 67, Xavi: 176lb}\nlock: {Ada: 1L, Bram: 1R}\nrows: {Finn: not 1}"
    )
    friday = data("heats club.csv --heats 3 --rules rules.yaml --race Dario --out day.json")
    assert friday == json.loads(Path("day.json").read_text(encoding="utf-8"))
    assert not checker.plan_faults(friday)
    boats = [heat["boats"][0] for heat in friday["heats"]]
    assert [(b["seats"]["1L"], b["seats"]["1R"], checker.error(b)) for b in boats] == [
        ("Ada Fenwold", "Bram Ostrel", 0)
    ] * 3
    assert sorted(checker.races(friday).values()) == [2] * 12 + [3] * 14

    saturday = text("repair day.json --heat 2 --missing Dario --out day.json")
    assert saturday.startswith("Heat 1 stays as raced.")
    assert "Then: left-right" in saturday
    assert "Everyone else stays." in saturday
    repaired = json.loads(Path("day.json").read_text(encoding="utf-8"))
    assert not checker.plan_faults(repaired)
    assert repaired["heats"][0] == friday["heats"][0]
    for old, heat in zip(boats[1:], repaired["heats"][1:], strict=True):
        new = heat["boats"][0]
        assert len(checker.places(new)) == 22
        assert checker.error(new) == 0
        assert new["missing"] == ["Dario Velmont"]
        assert checker.moved(checker.places(old), checker.places(new)) <= 6

    later = data('repair day.json --heat 3 --side Edda=right --arrive "Ola Brenn=72kg left" --race Ola')
    assert later["heats"][:2] == repaired["heats"][:2]
    assert not checker.plan_faults(later)
    assert checker.races(later)["Ola Brenn"] == 1


@pytest.mark.parametrize(
    "name",
    [
        "role-column-lb.csv",
        "skill-list.csv",
        "signup-export.csv",
        "time-trial-lb.csv",
        "club-workbook.xlsx",
        "german-excel.csv",
    ],
)
def test_each_kind_of_roster_is_seated_and_repaired(name):
    lineup = data(f"seat {name} --out lineup.json --time-limit 3")
    assert lineup["format"] == 1
    assert list(lineup["seats"])[:3] == ["1L", "1R", "2L"]
    assert lineup["proven"]
    assert None not in lineup["seats"].values()
    assert not checker.faults(lineup)
    assert sorted([*checker.places(lineup).values(), *lineup["bench"]]) == sorted(
        p["name"] for p in lineup["people"]
    )
    assert "@" not in json.dumps(lineup)
    repaired = data(f'repair lineup.json --missing "{lineup["seats"]["5L"]}"')
    assert not checker.faults(repaired)
    assert repaired["rules"]["tolerance"] == {"kg": 5, "lb": 11}[lineup["unit"]]


def test_repair_starts_from_a_seat_chart():
    repaired = data("repair seat-chart.csv --roster role-column-lb.csv --missing Oak --tolerance 8lb")
    assert len(checker.places(repaired)) == 22
    assert checker.error(repaired) == 0
    assert repaired["rules"]["tolerance"] == 8
    assert repaired["previous"]["3L"] == "Oak"
    assert checker.moved(repaired["previous"], checker.places(repaired)) <= 6


@pytest.fixture
def two_boats():
    """A day in which P22 and P23 come for heat 1 alone."""
    rows = "".join(f"P{n},{60 + n},{'1' if n > 21 else ''}\n" for n in range(24))
    Path("big.csv").write_text(f"name,weight (kg),heats\n{rows}")
    return data("heats big.csv --heats 2 --boats 2 --boat small --tolerance 50 --time-limit 1 --out day.json")


@pytest.mark.parametrize("chart", ["day.csv", "day.xlsx"])
@pytest.mark.parametrize(("export", "join"), [("", "--roster big.csv"), ("--weights", "")])
def test_repair_of_an_exported_day_calls_only_on_that_heats_reserves(two_boats, chart, export, join):
    text(f"export day.json {chart} {export}")
    boat = two_boats["heats"][1]["boats"][1]
    missing = list(boat["seats"].values())[:3]
    line = f"repair {chart} {join} --heat 2 --boat 2 --missing {' '.join(missing)} --time-limit 1"
    repaired = data(line)
    assert repaired["previous"] == checker.places(boat)
    aboard = {*boat["seats"].values(), *boat["reserves"]} - set(missing)
    assert set(checker.places(repaired).values()) == aboard
    assert ("only their side" in text(line)) == (chart == "day.xlsx" and not join)


@pytest.mark.parametrize(
    ("options", "message"),
    [("", "as in --heat 1"), ("--heat 2 --unit lb", "--unit is only for a seat chart")],
)
def test_repair_of_a_plan_guesses_nothing(two_boats, options, message):
    with pytest.raises(InputError, match=message):
        text(f"repair day.json --missing P1 {options}")


def test_a_rule_that_would_hide_another_is_refused():
    Path("rules.yaml").write_text("lock: {Ada: 1L}\nLock: {Bram: 1R}\n")
    with pytest.raises(InputError, match='"lock" is there twice'):
        text("seat club.csv --rules rules.yaml")


def test_several_can_be_missing_from_a_small_boat():
    Path("few.csv").write_text("name,weight (kg)\n" + "".join(f"P{n},{60 + 3 * n}\n" for n in range(10)))
    assert len(data("seat few.csv --out lineup.json")["seats"]) == 10
    repaired = data("repair lineup.json --missing P1 P2")
    assert repaired["missing"] == ["P1", "P2"]
    assert len(checker.places(repaired)) == 8


def test_a_lineup_that_misses_the_tolerance_says_so_and_succeeds():
    shown = text("seat skill-list.csv --trim 30lb --tolerance 1kg")
    for words in (
        "OUTSIDE TOLERANCE by 43 kg",
        "Proven best",
        "target +13.61 kg ± 1 kg",
        "by moments",
    ):
        assert words in shown
    assert "by sums" not in shown


def test_an_alternative_can_be_picked():
    line = "seat club.csv --alternatives 2 --time-limit 2"
    first, second = data(line), data(f"{line} --pick 2")
    assert first["alternatives"][0]["seats"] == second["seats"] != first["seats"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("seat federation-export.csv", "weights are missing"),
        ("seat club.csv --bench Dorio", 'Did you mean "Dario Velmont"'),
        ("seat club.csv --weight Willa=670", "670 kg is not a person's weight"),
        ("seat club.csv --lock Ada", "--lock takes NAME=SEAT"),
        ("seat club.csv --lock Ada=1L --lock Ada=2L", "given twice"),
        ("seat club.csv --crew mens", "crew: input should be"),
        ("seat club.csv --tolerance -1", "tolerance: input should be"),
        ("seat club.csv --time-limit nan", "time limit"),
        ("seat club.csv --out club.csv", "named twice"),
        ("repair seat-chart.csv --missing Oak", "--roster FILE"),
        ("heats club.csv --heats 0", "1 to 12 heats"),
        ("repair club.csv --missing Ada", "gives nobody a seat"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(line, message):
    with pytest.raises(InputError, match=message):
        text(line)
    assert Path("club.csv").read_bytes() == (ROOT / "examples" / "club.csv").read_bytes()


def test_every_run_gives_the_same_plan_and_imports_no_torch():
    script = (
        "import sys; from dbpartition.cli.main import app; "
        "app(['heats', 'club.csv', '--heats', '2', '--time-limit', '0.5', '--format', 'json'], standalone_mode=False); "
        "assert not {'torch', 'numba'} & set(sys.modules)"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in "12"
    )
    assert json.loads(first.stdout) == json.loads(second.stdout)
    assert b"Planning: 4/4" in first.stderr
