"""What the command says when it cannot start, and what it does with a file."""

import queue
import socket
import webbrowser
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dbpartition.cli import serving
from dbpartition.coach import edits, storage
from dbpartition.core.errors import InputError
from dbpartition.editor.copies import whole_copy
from dbpartition.editor.history import History
from dbpartition.web import server
from dbpartition.web.server import _open
from tests.editor.boats import club, eight
from tests.editor.hands import Hands


def refusal(tmp_path, *arguments):
    result = CliRunner().invoke(serving.app, ["--work", str(tmp_path / "work.json"), *map(str, arguments)])
    assert isinstance(result.exception, InputError)
    return str(result.exception)


def test_without_the_web_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "find_spec", lambda name: None)
    assert 'pip install ".[web]"' in refusal(tmp_path)


def test_the_browser_is_given_the_secret_in_a_private_file_and_not_on_its_command_line(tmp_path, monkeypatch):
    opened = queue.Queue()

    def serve(work, port, file, agents, announce):
        announce("http://127.0.0.1:1/hush/", work)
        page = Path(opened.get(timeout=60).removeprefix("file://"))
        assert "hush" not in str(page)
        assert "url=http://127.0.0.1:1/hush/" in page.read_text()
        assert page.parent.stat().st_mode & 0o077 == 0

    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(server, "serve", serve)
    result = CliRunner().invoke(serving.app, ["--work", str(tmp_path / "work.json")], catch_exceptions=False)
    assert "/hush/" in result.output


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", port)


def test_an_unreadable_file_stops_it_before_anything_is_saved(tmp_path):
    (file := tmp_path / "club.csv").write_text("name,weight\nAl,105\nBo,110\n")
    assert "open it on the page" in refusal(tmp_path, file, "--port", 0)
    assert not (tmp_path / "work.json").exists()


def test_a_file_that_was_opened_before_carries_on_whatever_has_been_opened_since(tmp_path):
    history = History()
    files = {
        "club.csv": club(9),
        "chart.csv": b"seat,name\n1L,Paddler 0\n1R,Paddler 1\n",
        "newer.csv": club(10),
        "plan.json": storage.to_json(eight()).encode(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        _open(history, tmp_path / name)
        if name != "club.csv":
            work = history.season
            _open(history, tmp_path / "club.csv")
            _open(history, tmp_path / name)
            assert [one.document.plan for one in history.season.events] == [
                one.document.plan for one in work.events
            ]


def test_a_spreadsheet_that_is_changed_back_is_read_again(tmp_path):
    history = History()
    for weight in (70, 75, 70):
        (tmp_path / "club.csv").write_text(f"name,kg\nAl,{weight}\nBo,80\n")
        _open(history, tmp_path / "club.csv")
        assert history.document.plan.people[0].weight == weight


def test_a_changed_spreadsheet_with_answers_for_several_dates_changes_no_tick(tmp_path):
    dated = "name,kg,5 Jan,12 Jan\nAl,70,yes,no\nBo,80,no,yes\n"
    hands = Hands()
    hands.open("club.csv", dated)
    hands.answer("Read the file", answer="1")
    (tmp_path / "club.csv").write_text(dated.replace("70", "71"))
    _open(hands.history, tmp_path / "club.csv")
    assert hands.document.changes == ("Al: 70 kg → 71 kg.",)


def test_a_copy_of_all_the_work_replaces_none_unasked(tmp_path):
    (file := tmp_path / "copy.json").write_bytes(whole_copy(Hands(eight()).history.season))
    with pytest.raises(InputError, match="open it on the page"):
        _open(Hands(eight()).history, file)


@pytest.mark.parametrize(("size", "carries_on"), [(9, True), (10, False)])
def test_the_same_file_carries_on_and_a_changed_one_updates_the_club(tmp_path, size, carries_on):
    history = History()
    file = tmp_path / "club.csv"
    file.write_bytes(club(9))
    _open(history, file)
    history.commit(
        "Move", edited := history.document.replace(plan=edits.put(history.document.plan, "Paddler 0", "1L"))
    )
    file.write_bytes(club(size))
    _open(history, file)
    assert (history.document == edited) == carries_on
    assert ("Undo" in history.notice) == (not carries_on)
    assert history.document.plan.lineup(1).seating == {"1L": "Paddler 0"}
    assert len(history.document.plan.people) == size
