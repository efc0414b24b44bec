"""Work in the built app of 0.2.0, update it to this one in the same browser, and check that all of it is there.

It builds two sites, which is too slow for CI: `python -m tests.app.from_release`.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import expect, sync_playwright

from app.dependencies import APP, CACHE
from tests.app.hosting import built, hosting
from tests.browser import WIDTHS, find_chromium
from tests.web.running import CLUB, coaching

RELEASE = "93eb34c"


def released_site():
    if not (site := CACHE / f"site-{RELEASE}").exists():
        with tempfile.TemporaryDirectory() as source:
            archive = subprocess.run(
                ["git", "archive", RELEASE], cwd=APP.parent, capture_output=True, check=True
            )
            subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
            subprocess.run([sys.executable, "-m", "app.build", site], cwd=source, check=True)
    return site


def state(coach):
    """The step that Undo would take back, and who sits where at what weight."""
    coach.press("Boat")
    expect(coach.page.locator(".board")).to_be_visible()
    seats = coach.page.locator(".hull .seat:not(.vacant)").all_text_contents()
    weights = [re.findall(r"[\d.]+\s*kg", seat) for seat in seats]
    return coach.page.get_by_label("Undo").get_attribute("title"), (coach.seating(), weights)


def work_in_the_release(coach):
    """The state after each step."""
    coach.upload("club.csv", CLUB.read_bytes())
    coach.did("Open club.csv")
    yield state(coach)
    coach.press("Seat the boat")
    coach.did("Seat the boat")
    yield state(coach)
    absent = coach.seating()["4L"]
    coach.choose(coach.person(absent), "Missing")
    coach.answer("Repair the boat")
    coach.did(f"Repair without {absent}")
    yield state(coach)
    coach.choose(coach.seat("1L"), "Details")
    coach.dialog.get_by_role("textbox", name="Name").fill("Zoe Hart")
    coach.answer("Save")
    coach.did("Change Zoe Hart")
    yield state(coach)
    coach.press("Events")
    coach.tap(coach.page.get_by_role("button", name="New practice"))
    coach.dialog.get_by_role("textbox", name="Name").fill("Tuesday")
    coach.pick("Everyone")
    coach.answer("Make it")
    coach.did("Make Tuesday")
    yield state(coach)
    coach.press("Plan")
    coach.answer("Plan")
    coach.did("Plan the practice")
    yield state(coach)


def update(coach, host, site):
    host.site = site
    host.connect(coach.page, True)
    coach.page.evaluate("navigator.serviceWorker.ready.then(registration => void registration.update())")
    expect(coach.page.locator("#update")).to_be_visible()
    with coach.page.expect_event("load"):
        coach.page.locator("#update").get_by_role("button", name="Update").tap()
    expect(coach.page.locator("#page:not([inert])")).to_be_attached()


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    released = released_site()  # First, or the host would tell the browser that the update's files are older.
    site = built(uuid4().hex)
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(shutil.copytree(released, Path(folder, "site")), Path(folder)) as host,
        sync_playwright() as playwright,
        coaching(playwright.chromium.launch(executable_path=find_chromium()), host, WIDTHS["phone"]) as coach,
    ):
        states = list(work_in_the_release(coach))
        update(coach, host, site)
        coach.load()
        stored = coach.page.evaluate(
            "import('./database.js').then(db => db.read(-1)).then(read => read.pieces[0])"
        )
        assert stored.startswith('{"format": 3')
        assert [event.name for event in coach.stored.season.events] == ["Tuesday", "One boat"]
        for title, seats in reversed(states):
            coach.did_if_nothing_was_called(title.removeprefix("Undo: "))
            assert state(coach) == (title, seats)
            coach.press("Undo")
        expect(coach.page.locator(".welcome")).to_be_visible()
    print(f"After the update, all {len(states)} steps are as the release showed them.")


if __name__ == "__main__":
    main()
