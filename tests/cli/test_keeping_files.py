"""No command loses a file, and none fails with a traceback over what is in one."""

import errno
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from dbpartition.coach import edits, planner, storage
from dbpartition.coach.instructions import empty_lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.roster import read_roster
from dbpartition.core.errors import InputError
from tests.editor.boats import club, eight
from tests.editor.hands import Hands

BOAT = empty_lineup(read_roster("club.csv", data=club(5))).reseated({"1L": "Paddler 0", "1R": "Paddler 1"})
FRESH = Plan.of([[BOAT]] * 2)
REPAIRED = edits.mark_told(FRESH)
RACED = Plan.of(REPAIRED.grid, raced=1)
NAMESAKES = edits.update_people(BOAT, {name: {"weight": 110} for name in BOAT.by_name})


@pytest.fixture
def run(command):
    Path("club.csv").write_bytes(club(5))
    storage.save(BOAT, "lineup.json")
    storage.save(FRESH, "fresh.json")
    return lambda line: command(*shlex.split(line))


@pytest.mark.parametrize(
    ("saved", "line", "refusal"),
    [
        (BOAT, "seat club.csv", None),
        (BOAT, "heats club.csv --heats 2", None),
        (edits.mark_told(BOAT), "seat club.csv", "have been repaired"),
        (edits.mark_told(BOAT), "practice club.csv", "have been repaired"),
        (edits.mark_told(BOAT), "practice club.csv --last out.json", None),
        (FRESH, "practice club.csv --last out.json", "a plan for 2 heats"),
        (eight(), "seat club.csv", "for other people"),
        (Plan.of([[NAMESAKES]] * 2), "heats club.csv --heats 2", "for other people"),
        (FRESH, "heats club.csv --heats 2", None),
        (REPAIRED, "repair out.json --heat 2", None),
        (FRESH, "seat club.csv", "a plan for 2 heats"),
        (FRESH, "repair lineup.json", "a plan for 2 heats"),
        (FRESH, "heats club.csv --heats 1", "a plan for 2 heats"),
        (REPAIRED, "heats club.csv --heats 3", "have been repaired"),
        (RACED, "repair fresh.json --heat 1", "1 heat raced"),
        (None, "seat club.csv", "not a lineup or a plan"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_replaced_by_less_without_force(run, saved, line, refusal):
    Path("out.json").write_text(before := storage.to_json(saved) if saved else "[1]")
    line += " --time-limit 0 --out out.json"
    if refusal:
        status, _, error = run(line)
        assert status == 1
        assert refusal in error
        assert Path("out.json").read_text() == before
        line += " --force"
    assert run(line)[0] == 0
    assert Path("out.json").read_text() != before


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        ("--missing 0", "--missing 1", "a repair without Paddler 0"),
        ("--side 2=left", "--missing 1", "rules for Paddler 2 differ"),
        ("--trim 9", "--missing 1", "other rules"),
        ("--missing 0", "--missing 0", None),
        ("--missing 0", "--missing 0 1", None),
    ],
)
@pytest.mark.parametrize("source", ["lineup.json", "fresh.json --heat 1"])
def test_a_second_repair_of_the_same_plan_undoes_nothing_of_the_first(run, source, first, second, lost):
    assert run(f"repair {source} {first} --out out.json")[0] == 0
    before = Path("out.json").read_text()
    status, _, error = run(f"repair {source} {second} --out out.json")
    assert status == bool(lost)
    if lost:
        assert lost in error
        assert Path("out.json").read_text() == before


def test_a_practice_follows_the_one_that_it_is_told_of_however_that_was_repaired(run):
    assert run("practice club.csv --out week.json")[0] == 0
    assert run("repair week.json --missing 0 --out week.json")[0] == 0
    assert run("practice club.csv --out week.json")[0] == 1
    assert run("practice club.csv --last week.json --out week.json")[0] == 0


def test_a_regatta_does_not_replace_another_of_as_many_races(run):
    for day in ("May", "June"):
        Path(f"{day}.csv").write_text(f"race,time,boat\n{day} final,9:00,small")
    assert run("regatta club.csv May.csv --out day.json")[0] == 0
    assert run("regatta club.csv May.csv --out day.json")[0] == 0
    assert "a plan for May final" in run("regatta club.csv June.csv --out day.json")[2]


def test_seats_from_the_editor_are_not_replaced_but_can_be_repaired(run):
    Path("own.json").write_bytes(Hands(BOAT).send())
    assert "work from the editor" in run("seat club.csv --out own.json")[2]
    assert run("repair own.json --missing 0 --out own.json")[0] == 0


@pytest.mark.parametrize("force", ["", "--force"])
def test_a_repair_that_is_overtaken_by_another_is_refused(run, monkeypatch, force):
    repair_plan = planner.repair_plan

    def overtaken(plan, *arguments, **options):
        storage.save(repair_plan(plan, 1, ["Paddler 0"]), "lineup.json")
        return repair_plan(plan, *arguments, **options)

    monkeypatch.setattr(planner, "repair_plan", overtaken)
    assert "changed meanwhile" in run(f"repair lineup.json --missing 1 --out lineup.json {force}")[2]
    assert storage.load("lineup.json").missing == ("Paddler 0",)


def test_a_program_may_go_on_repairing_the_file_that_it_saves(tmp_path):
    storage.save(BOAT, path := tmp_path / "lineup.json")
    for name in ("Paddler 0", "Paddler 1"):
        storage.save(planner.repair(storage.load(path), [name]), path)
        storage.save(edits.mark_told(storage.load(path)), path)
    assert storage.load(path).missing == ("Paddler 0", "Paddler 1")


def test_saves_take_turns_and_the_turn_of_a_killed_one_ends(tmp_path, monkeypatch):
    path = tmp_path / "day.json"
    script = (
        "import sys; from dbpartition.runtime.files import locked\nwith locked(sys.argv[1]): print(); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-uc", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        monkeypatch.setattr("dbpartition.runtime.files._SECONDS_TO_WAIT", 1)
        with pytest.raises(InputError, match="being saved by another"):
            storage.save(BOAT, path)
        other.kill()
    storage.save(BOAT, path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("kind", ["pdf", "html", "png", "svg"])
def test_a_sheet_is_replaced_by_no_private_one_for_other_eyes(run, kind):
    sheet = Path(f"sheet.{kind}")
    export = f"export lineup.json {sheet}"
    assert run(export)[0] == 0
    sheet.chmod(0o644)
    for private, was_for in (("--weights", "crew"), ("--show officials --roster club.csv", "coach")):
        before = sheet.read_bytes()
        assert f"may have been handed to the {was_for}" in run(f"{export} {private}")[2]
        assert sheet.read_bytes() == before
        assert run(f"{export} {private} --force")[0] == 0
        assert sheet.stat().st_mode & 0o777 == 0o600
    assert run(f"{export} {private}")[0] == 0
    assert run(export)[0] == 0


def test_a_lineup_is_private_whoever_could_read_the_file_before(run):
    Path("lineup.json").chmod(0o644)
    assert run("told lineup.json")[0] == 0
    assert Path("lineup.json").stat().st_mode & 0o777 == 0o600


def test_not_even_force_replaces_the_roster_that_is_read(run):
    Path("club.txt").write_bytes(club(5))
    assert run("seat club.txt --out club.txt --force")[0] == 1
    assert Path("club.txt").read_bytes() == club(5)


@pytest.mark.parametrize("kind", ["pdf", "html", "png", "svg"])
def test_export_replaces_its_own_sheets_and_nobody_elses(run, kind):
    (sheet := Path(f"sheet.{kind}")).write_text("Notes on dbpartition")
    assert "--force" in run(f"export lineup.json {sheet}")[2]
    assert sheet.read_text() == "Notes on dbpartition"
    assert run(f"export lineup.json {sheet} --force")[0] == 0
    assert run(f"export lineup.json {sheet}")[0] == 0


@pytest.mark.parametrize("line", ["heats club.csv --heats 2 --out day.json", "export lineup.json day.pdf"])
def test_a_read_only_folder_is_refused_before_any_work(run, monkeypatch, line):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    status, _, error = run(line)
    assert status == 1
    assert error.startswith("Error: day.")


def test_a_file_that_another_program_holds_is_named(run, monkeypatch):
    def refuse(scratch, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(scratch))

    monkeypatch.setattr(Path, "replace", refuse)
    error = run("export lineup.json day.xlsx")[2]
    assert error.startswith("Error: day.xlsx: ")
    assert "close it" in error


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved["people"][0].update(name="A\ud800"), "half of a character"),
        (lambda saved: saved.update(missing=["\udc00"]), "half of a character"),
        (lambda saved: saved["rules"].update(bench=["\udc00"]), "half of a character"),
        (lambda saved: saved["people"][0].update(strength=1e308), "people.0.strength"),
        (lambda saved: saved["people"][0].update(max_races=10**30), "people.0.max_races"),
    ],
)
def test_an_impossible_value_in_a_saved_file_is_named(run, change, message):
    change(saved := storage.to_dict(eight()))
    Path("odd.json").write_text(json.dumps(saved))
    status, _, error = run("repair odd.json --out again.json")
    assert status == 1
    assert message in error
