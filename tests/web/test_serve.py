"""What the command says when it cannot start, and what it does with a file."""

import socket

import pytest
from typer.testing import CliRunner

from dbpartition.cli import serving
from dbpartition.coach import edits
from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from dbpartition.web.server import _open
from tests.editor.boats import club


def refusal(tmp_path, *arguments):
    result = CliRunner().invoke(serving.app, ["--work", str(tmp_path / "work.json"), *map(str, arguments)])
    assert isinstance(result.exception, InputError)
    return str(result.exception)


def test_without_nicegui_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "find_spec", lambda name: None)
    assert 'pip install ".[web]"' in refusal(tmp_path)


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", port)


def test_an_unreadable_file_stops_it_before_anything_is_saved(tmp_path):
    (file := tmp_path / "club.csv").write_text("name,weight\nAl,105\nBo,110\n")
    assert "open it on the page" in refusal(tmp_path, file, "--port", 0)
    assert not (tmp_path / "work.json").exists()


@pytest.mark.parametrize(("size", "carries_on"), [(9, True), (10, False)])
def test_the_same_file_carries_on_and_a_changed_one_can_be_undone(tmp_path, size, carries_on):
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
    assert edited in [step.document for step in history.steps[-2:]]
