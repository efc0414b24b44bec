import asyncio
import json

from dbpartition.editor import views
from dbpartition.web.screen import Screen
from dbpartition.web.worker import Worker
from tests.editor.boats import eight
from tests.editor.hands import Hands


def test_a_page_that_cannot_be_drawn_says_so_and_leaves_the_others_and_a_copy(monkeypatch):
    async def drawn():
        sent = asyncio.Queue()
        screen = Screen(Hands(eight()).window.editor, Worker(None), sent.put_nowait)
        first = await sent.get()
        screen.receive(json.dumps({"act": "view", "view": "roster"}))
        return [json.loads(message)["html"] for message in (first, await sent.get())]

    monkeypatch.setitem(views.VIEWS, "boat", lambda window: 1 / 0)
    failed, roster = asyncio.run(drawn())
    assert all(part in failed for part in ("could not be drawn", "ZeroDivisionError", "Save a copy"))
    assert "9 coming" in roster
