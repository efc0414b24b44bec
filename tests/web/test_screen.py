import asyncio
import json

import pytest

from dbpartition.editor import views
from dbpartition.web.screen import Screen
from dbpartition.web.worker import Worker
from tests.editor.boats import eight, two_boats
from tests.editor.hands import Hands, quiet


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
    assert "9 of 9 coming" in roster


class Held:
    """A runner whose jobs end only once they are let go."""

    def __init__(self):
        self.go = asyncio.Event()

    async def run(self, progress, job, *arguments):
        await self.go.wait()
        return job(quiet, *arguments)


@pytest.mark.parametrize("button", ["Cancel", "Repair the boat"])
def test_a_question_at_the_end_of_a_repair_waits_for_the_form_that_is_open(button):
    hands = Hands(two_boats(reserves=3))
    hands.do("missing", name="A1")
    hands.answer("Repair the boat")

    async def played():
        runner = Held()
        screen = Screen(hands.window.editor, Worker(runner), lambda message: None)

        async def send(act, **event):
            screen.receive(json.dumps({"act": act, **event}))
            for _ in range(10):
                await asyncio.sleep(0)

        async def press(label):
            position = [one.label for one in screen.form.buttons].index(label)
            await send("answer", form=screen.form_number, button=position, posted=[])

        await send("missing", name="A3")
        await press("Repair the boat")
        await send("missing", name="A5")
        runner.go.set()
        await send("release")
        assert screen.form.title == "A5 is missing"
        await (send("cancel") if button == "Cancel" else press(button))
        assert screen.form.title.endswith("called?")
        await press("Called")
        assert (screen.window.message, screen.window.solving) == ("", None)

    asyncio.run(played())
    boat = hands.plan.lineup(1)
    assert (len(boat.paddlers), bool(boat.place_of("A5"))) == (6, button == "Cancel")
