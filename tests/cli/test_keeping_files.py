"""No command loses a file, and none fails with a traceback over what is in one."""

import errno
import json
import os
import shlex
from pathlib import Path

import pytest

from dbpartition.coach import edits, storage
from dbpartition.coach.model.plan import Plan
from tests.editor.boats import club, eight

FRESH = Plan.of([[eight()]] * 2)
REPAIRED = edits.mark_told(FRESH)
RACED = Plan.of(REPAIRED.grid, raced=1)


@pytest.fixture
def run(command):
    Path("club.csv").write_bytes(club(5))
    storage.save(eight(), "lineup.json")
    storage.save(FRESH, "fresh.json")
    return lambda line: command(*shlex.split(line))


@pytest.mark.parametrize(
    ("saved", "line", "refusal"),
    [
        (eight(), "seat club.csv", None),
        (eight(), "heats club.csv --heats 2", None),
        (FRESH, "heats club.csv --heats 2", None),
        (REPAIRED, "repair out.json --heat 2", None),
        (FRESH, "seat club.csv", "a plan for 2 heats"),
        (FRESH, "repair lineup.json", "a plan for 2 heats"),
        (FRESH, "heats club.csv --heats 1", "a plan for 2 heats"),
        (REPAIRED, "heats club.csv --heats 3", "has been repaired"),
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


def test_what_a_killed_save_leaves_is_in_sight_private_and_gone_after_the_next(tmp_path, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *paths: None)
        killed.setattr(Path, "unlink", lambda *path, **options: None)
        storage.save(eight(), tmp_path / "day[1].json")
    [left] = tmp_path.iterdir()
    assert left.name.startswith("day[1].json.")
    assert left.stat().st_mode & 0o777 == 0o600
    storage.save(eight(), tmp_path / "day[1].json")
    assert [path.name for path in tmp_path.iterdir()] == ["day[1].json"]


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
