import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from dbpartition.coach import storage
from dbpartition.coach.calls import call_lines
from dbpartition.core.errors import InputError
from dbpartition.editor import history as histories
from dbpartition.editor.uploads import Upload
from dbpartition.web.work_file import WorkFile, open_work_file
from tests.editor.boats import MARKUP, club, eight
from tests.editor.hands import document_of, first_opened

DOCUMENT = document_of(eight())


def loaded(path):
    return WorkFile(path).history


def filled(path, *titles):
    history = loaded(path)
    for title in titles:
        history.commit(title, DOCUMENT.replace(title=title))
    return history


def test_history_comes_back_in_both_directions(tmp_path):
    filled(tmp_path / "work.json", "a", "b", "c").undo()
    history = loaded(tmp_path / "work.json")
    assert history.document == DOCUMENT.replace(title="b")
    history.redo()
    assert history.document.event.title == "c"
    for _ in range(5):
        history.undo()
    assert loaded(tmp_path / "work.json").document is None


def test_a_file_of_the_first_release_opens(tmp_path):
    history = loaded(Path(shutil.copy(Path(__file__).with_name("work-format-1.json"), tmp_path)))
    assert history.document.event.title == "Spring regatta"
    assert history.document.latest.seats["3R"] == MARKUP
    history.redo()
    assert len(history.document.heats) == 2


def test_a_repaired_day_of_the_first_release_keeps_its_calls(tmp_path):
    document = loaded(Path(shutil.copy(Path(__file__).with_name("work-repaired-1.json"), tmp_path))).document
    assert call_lines(document.plan.lineup(2)) == ["Reserve Joy in at 1L.", "Everyone else stays."]
    assert document.plan.raced == 1
    assert document.latest.rules.tolerance == 5


def test_repaired_work_of_the_second_release_has_the_coachs_tolerance_and_moments(tmp_path):
    history = loaded(Path(shutil.copy(Path(__file__).with_name("work-repaired-2.json"), tmp_path)))
    repaired = history.document.latest
    assert (repaired.rules.tolerance, repaired.rules.balance, len(repaired.missing)) == (2, "moments", 1)
    history.undo()
    assert history.document.latest.seating == repaired.previous


def test_work_whose_file_is_gone_is_restored_from_the_spare(tmp_path):
    filled(path := tmp_path / "work.json", "a", "b")
    path.unlink()
    history = loaded(path)
    assert history.document.event.title == "b"
    assert "restored" in history.notice
    assert loaded(path).document.event.title == "b"


def test_a_spare_that_cannot_be_read_is_left_alone(tmp_path):
    (spare := tmp_path / "work.json.spare").write_text('{"format": 2, "ev')
    with pytest.raises(InputError, match=r"work\.json\.spare is damaged"):
        loaded(tmp_path / "work.json")
    assert list(tmp_path.iterdir()) == [spare]


def test_the_largest_work_that_is_stored_opens_as_a_file():
    """The app hands out its storage as it is, undo and all, when it cannot start."""
    history = histories.History()
    with suppress(InputError):
        for number in range(99):
            history.commit("Add", DOCUMENT.replace(id=str(number), fleet='"' * 250_000))
    for number in range(20):
        history.commit("Change", history.document.replace(title=str(number)))
    rescued = history.to_json().encode()
    assert len(rescued) > 15_000_000
    assert len(first_opened(Upload("work-private.json", rescued)).events) == len(history.season.events)


def test_history_is_bounded_but_the_last_change_can_always_be_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(histories, "MAX_STEPS", 3)
    assert [step.label for step in filled(tmp_path / "many.json", *"abcdef").steps] == list("cdef")
    monkeypatch.setattr(histories, "MAX_UNDO_BYTES", 10)
    assert [step.label for step in filled(tmp_path / "large.json", *"abcdef").steps] == list("ef")


def test_an_empty_file_that_anyone_could_read_is_made_private(tmp_path):
    (path := tmp_path / "work.json").touch(mode=0o644)
    filled(path, "a")
    assert path.stat().st_mode & 0o777 == 0o600


def test_the_files_are_private_and_hold_no_contact_details(tmp_path):
    with open_work_file(tmp_path / "new" / "work.json") as file:
        file.history.commit(
            "Open", first_opened(Upload("club.csv", b"name,weight (kg),email\nAnn,70,ann@club.test\n"))
        )
    for path in (file.path, file.spare):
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
    filled(path := tmp_path / "work.json", "a", "b")
    path.write_bytes(damaged := damage(path.read_bytes()))
    history = loaded(path)
    [kept] = tmp_path.glob("*.damaged-*")
    assert history.document.event.title == "b"
    assert kept.read_bytes() == damaged
    assert str(kept) in history.notice
    assert loaded(path).document.event.title == "b"
    assert loaded(path).notice == ""


def test_an_earlier_step_that_is_damaged_costs_only_its_undo(tmp_path):
    filled(path := tmp_path / "work.json", "a", "b")
    path.write_bytes(path.read_bytes().replace(b'"title":"a"', b'"title":"?"'))
    history = loaded(path)
    assert [step.label for step in history.steps] == ["", "b"]
    assert history.document.event.title == "b"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (club(3), "left alone"),
        (storage.to_json(eight()).encode(), "left alone"),
        (b'{"format": 4}', "upgrade"),
    ],
    ids=["roster", "lineup", "later"],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, content, message):
    (path := tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match=message):
        loaded(path)
    assert path.read_bytes() == content


def test_a_second_editor_cannot_take_the_same_file(tmp_path):
    path = tmp_path / "work.json"
    with open_work_file(path), pytest.raises(InputError, match="Another editor"), open_work_file(path):
        pass


def test_a_change_that_cannot_be_saved_is_kept_and_reported(tmp_path):
    history = loaded(tmp_path / "work.json")
    (tmp_path / "work.json").mkdir()
    history.commit("a", DOCUMENT)
    assert history.document == DOCUMENT
    assert "not being saved" in history.unsaved
    (tmp_path / "work.json").rmdir()
    history.commit("b", DOCUMENT.replace(title="b"))
    assert loaded(tmp_path / "work.json").to_json() == history.to_json()
    assert history.unsaved == ""
