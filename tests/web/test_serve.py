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
from dbpartition.editor.committing import commit_plan
from dbpartition.web import server
from dbpartition.web.server import open_at_start
from tests.editor.boats import club, eight
from tests.editor.club import change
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


def test_a_browser_that_is_a_snap_gets_that_file_where_it_can_see_it(tmp_path, monkeypatch):
    opened = queue.Queue()

    def serve(work, port, file, agents, announce):
        announce("http://127.0.0.1:1/hush/", work)
        page = Path(opened.get(timeout=60).removeprefix("file://"))
        assert not page.relative_to(home).parts[0].startswith(".")
        assert page.parent.stat().st_mode & 0o077 == 0

    (home := tmp_path / "home").mkdir()
    (tmp_path / "snap").touch(0o755)
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(server, "serve", serve)
    ubuntu = {"HOME": str(home), "PATH": str(tmp_path)}
    CliRunner().invoke(
        serving.app, ["--work", str(tmp_path / "work.json")], env=ubuntu, catch_exceptions=False
    )
    assert list(home.iterdir()) == []


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", port)


def test_an_unreadable_file_stops_it_before_anything_is_saved(tmp_path):
    (file := tmp_path / "club.csv").write_text("name,weight\nAl,105\nBo,110\n")
    assert "open it on the page" in refusal(tmp_path, file, "--port", 0)
    assert not (tmp_path / "work.json").exists()


def started_with(hands, path, data):
    """Whether the file waits on the page."""
    path.write_bytes(data)
    open_at_start(hands.window.editor, path)
    return type(hands.window)(hands.window.editor, hands).view == "proposal"


def test_the_first_file_starts_the_work_and_one_that_has_nothing_new_carries_on(tmp_path):
    hands = Hands()
    assert not started_with(hands, tmp_path / "club.csv", club(9))
    commit_plan(hands.window, "Move", edits.put(hands.plan, "Paddler 0", "1L"))
    change(hands, "Paddler 1", weight="99")
    work = hands.history.season
    assert not started_with(hands, tmp_path / "club.csv", club(9))
    assert hands.history.season == work


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("club.csv", club(10)),
        ("chart.csv", b"seat,name\n1L,Paddler 0\n1R,Paddler 1\n"),
        ("plan.json", storage.to_json(eight()).encode()),
        ("copy.json", Hands(eight()).send(whole=True)),
    ],
    ids=["spreadsheet", "chart", "plan", "copy"],
)
def test_any_later_file_waits_on_the_page_and_carries_on_once_it_is_applied(tmp_path, name, data):
    hands = Hands()
    hands.open("club.csv", club(9))
    before = hands.history.season
    assert started_with(hands, tmp_path / name, data)
    assert hands.history.season == before
    hands.window.view = "proposal"
    hands.apply()
    work = hands.history.season
    assert work != before
    assert not started_with(hands, tmp_path / name, data)
    assert hands.history.season == work


def test_a_file_with_a_question_does_not_keep_the_work_from_opening(tmp_path):
    hands = Hands(eight())
    assert not started_with(
        hands, tmp_path / "club.csv", b"name,kg,5 Jan,12 Jan\nAnn,70,yes,no\nBob,80,no,yes\n"
    )
    assert ("Open it here" in hands.history.notice, hands.people("weight")["Ann"]) == (True, 92)


def test_an_old_plan_reverts_no_weight(tmp_path):
    hands = Hands()
    hands.open("club.csv", club(9))
    old = storage.to_json(hands.plan).encode()
    change(hands, "Paddler 0", weight="60")
    assert started_with(hands, tmp_path / "old.json", old)
    assert hands.lines(ticked=False) == ["Paddler 0: 60 kg → 55 kg"]
