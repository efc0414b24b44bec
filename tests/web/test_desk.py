import shutil
from pathlib import Path

import pytest

from dbpartition.coach import storage
from dbpartition.core.errors import InputError
from dbpartition.web import desk as desks
from dbpartition.web.desk import Desk, open_desk
from dbpartition.web.work import Upload, opened
from tests.web.boats import MARKUP, club, eight

WORK = opened(Upload("eight.json", storage.to_json(eight()).encode()))


def filled(path, *titles):
    desk = Desk(path)
    for title in titles:
        desk.commit(title, WORK.replace(title=title))
    return desk


def test_history_comes_back_in_both_directions(tmp_path):
    filled(tmp_path / "work.json", "a", "b", "c").undo()
    desk = Desk(tmp_path / "work.json")
    assert desk.work == WORK.replace(title="b")
    desk.redo()
    assert desk.work.title == "c"
    for _ in range(5):
        desk.undo()
    assert Desk(desk.path).work is None


def test_a_file_of_the_first_release_opens(tmp_path):
    desk = Desk(Path(shutil.copy(Path(__file__).with_name("work-format-1.json"), tmp_path)))
    assert (desk.work.title, desk.work.saved.seats["3R"]) == ("Spring regatta", MARKUP)
    desk.redo()
    assert len(desk.work.saved.heats) == 2


def test_history_is_bounded_but_the_last_change_can_always_be_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(desks, "MAX_STEPS", 3)
    assert [step.label for step in filled(tmp_path / "many.json", *"abcdef").steps] == list("cdef")
    monkeypatch.setattr(desks, "MAX_HISTORY_BYTES", 10)
    assert [step.label for step in filled(tmp_path / "large.json", *"abcdef").steps] == list("ef")


def test_the_files_are_private_and_hold_no_contact_details(tmp_path):
    with open_desk(tmp_path / "new" / "work.json") as desk:
        desk.commit("Open", opened(Upload("club.csv", b"name,weight (kg),email\nAnn,70,ann@club.test\n")))
    for path in (desk.path, desk.spare):
        assert path.stat().st_mode & 0o777 == 0o600
        assert "Ann" in path.read_text()
        assert "club.test" not in path.read_text()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:200],
        lambda data: b"",
        lambda data: b"\xff" * 9,
        lambda data: data.replace(b"1L", b"0L"),
    ],
)
def test_a_damaged_file_is_kept_and_the_work_restored(tmp_path, damage):
    path = filled(tmp_path / "work.json", "a", "b").path
    path.write_bytes(damaged := damage(path.read_bytes()))
    desk = Desk(path)
    [kept] = tmp_path.glob("*.damaged-*")
    assert (desk.work.title, kept.read_bytes()) == ("b", damaged)
    assert str(kept) in desk.notice
    assert (Desk(path).work.title, Desk(path).notice) == ("b", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (club(3), "left alone"),
        (storage.to_json(eight()).encode(), "left alone"),
        (b'{"format": 2}', "upgrade"),
    ],
    ids=["roster", "lineup", "later"],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, content, message):
    (path := tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Desk(path)
    assert path.read_bytes() == content


def test_a_second_editor_cannot_take_the_same_file(tmp_path):
    path = tmp_path / "work.json"
    with open_desk(path), pytest.raises(InputError, match="Another editor"), open_desk(path):
        pass


def test_a_change_that_cannot_be_saved_is_kept_and_reported(tmp_path):
    desk = Desk(tmp_path / "work.json")
    desk.path.mkdir()
    desk.commit("a", WORK)
    assert (desk.work, "not being saved" in desk.unsaved) == (WORK, True)
    desk.path.rmdir()
    desk.commit("b", WORK.replace(title="b"))
    assert (Desk(desk.path).steps, desk.unsaved) == (desk.steps, "")
