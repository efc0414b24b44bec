"""A race day in the built app, offline, in WebKit and Firefox: `make test-browsers`. It is too slow for CI."""

import argparse
import io
import shutil
import signal
import tempfile
import time
from functools import partial
from pathlib import Path
from uuid import uuid4

import pypdfium2
from PIL import Image
from selenium.webdriver import Keys

from app.dependencies import CACHE
from dbpartition.coach import storage
from dbpartition.coach.legality import broken_rules
from tests.app import drivers
from tests.app.hosting import VERSIONS_KEPT, built, hosting
from tests.coach.roster.files import far_cells
from tests.web.running import CLUB, DOUBLE_TAP, WAY_TO

BROWSERS = {"webkit": drivers.WebKit, "firefox": drivers.Firefox}
PICTURES = CACHE / "pictures"
WORKBOOK = Path(__file__).parents[1] / "coach" / "roster" / "samples" / "club-workbook.xlsx"

_FOUND = """[...document.querySelectorAll(arguments[0])]
  .filter((one) => one.textContent.includes(arguments[1]))
  .sort((one, other) => other.checkVisibility() - one.checkVisibility())[0]"""
_WAY = f"({WAY_TO})({_FOUND})"
_IS_STILL = "return document.readyState === 'complete' && !document.getAnimations().length"
_IS_UPDATED = "return [...document.querySelectorAll('body')].some((one) => getComputedStyle(one).order == 7)"
_HAS_SNAPSHOT = "return window.caches.match('snapshot', { ignoreSearch: true }).then((found) => !!found)"
_SEATING = """
const seats = [...document.querySelectorAll(".hull .seat:not(.vacant)")];
return Object.fromEntries(seats.map(({ dataset }) => [dataset.place, dataset.name]));
"""
_CHOOSE_FILE = """
const chosen = new DataTransfer();
chosen.items.add(new File([arguments[1]], arguments[0]));
Object.assign(document.getElementById("picker"), { files: chosen.files }).dispatchEvent(new Event("change"));
"""
_IS_DATABASE_LOST = """
import("./database.js").then(({ read }) => read()).catch(({ message }) => (window.refusal = message));
return window.refusal?.includes("server lost");
"""


class Coach:
    def __init__(self, browser):
        self.browser = browser

    def wait(self, attempt, what):
        deadline = time.monotonic() + drivers.SECONDS
        while not (found := attempt()):
            assert time.monotonic() < deadline, f"It waited in vain for {what}."
            time.sleep(0.2)
        return found

    def shown(self, selector, text=""):
        return self.browser.run(f"return Boolean({_FOUND})", selector, text)

    def find(self, selector, text=""):
        return self.wait(lambda: self.browser.run(f"return {_FOUND}", selector, text), f"{selector} {text}")

    def settle(self):
        self.wait(lambda: self.browser.run(_IS_STILL), "the page to be still")

    def click(self, selector, text=""):
        """What lies over it is closed first, and what holds it is opened."""
        self.settle()
        self.find(selector, text)
        while way := self.browser.run(f"return {_WAY}", selector, text):
            self._click(way)
            self.wait(partial(self._is_past, way, selector, text), f"the way to {selector} {text}")
        self._click(self.find(selector, text))

    def _is_past(self, way, selector, text):
        return self.browser.run(f"return {_WAY} !== arguments[2]", selector, text, way)

    def _click(self, element):
        self.browser.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        time.sleep(DOUBLE_TAP / 1000)
        element.click()

    def go_to(self, view):
        self.click("nav button", view)
        self.find("nav [aria-current]", view)

    def did(self, label):
        self.find(f'[data-act="undo"][title^="Undo: {label}"]')

    def say_not_called(self, is_done, what):
        """Wait for a change, which may first ask whether lines were called."""
        self.wait(lambda: self.shown("dialog[open]", "called?") or is_done(), what)
        if self.shown("dialog[open]", "called?"):
            self.click("dialog button", "Not called")
        self.wait(is_done, what)

    def load(self, url):
        self.browser.run("document.body.dataset.left = true")
        self.browser.visit(url)
        self.find("body:not([data-left]) #page:not([inert])")

    def open(self, path):
        self.find("#picker").send_keys(str(path))
        self.click('[data-act="apply"]')
        self.did(f"Open {path.name}")

    def download(self, kind):
        self.browser.expect_download()
        if not self.find(".sharing .more").get_attribute("open"):
            self.click(".sharing .more > summary")
        self.click(f'[data-kind="{kind}"][data-show="boats"]')
        return self.wait(partial(self._downloaded, kind), f"the {kind}")

    def _downloaded(self, kind):
        refusal = self.browser.run(f"return {_FOUND}?.textContent", "#page .message", "")
        assert not refusal, refusal
        return self.browser.downloaded(kind)

    def seating(self):
        return self.browser.run(_SEATING)


def is_kept_after_one_visit_over_a_weak_signal(coach, host):
    host.delays = {"pyodide.asm.wasm": 70}
    coach.load(host.url)
    host.online = False


def reads_a_workbook_and_a_csv(coach, host):
    coach.open(WORKBOOK)
    coach.click('[data-act="undo"]')
    coach.find(".welcome")
    coach.open(CLUB)
    coach.go_to("Events")
    coach.find(".risk", "has not promised to keep your work")


def seats_a_boat(coach, host):
    coach.go_to("Boat")
    coach.click('[data-act="seat"]')
    coach.did("Seat the boat")
    assert len(coach.seating()) == 22


def draws_a_picture(coach, host):
    coach.go_to("Share")
    picture = Image.open(io.BytesIO(coach.download("png")))
    picture.save(PICTURES / f"{type(coach.browser).__name__.lower()}-sheet.png")
    darkest, lightest = picture.convert("L").getextrema()
    assert darkest < 64 < 192 < lightest
    coach.go_to("Boat")


def undoes_the_seating(coach, host):
    """The first sheet that is handed out is a step too."""
    coach.click('[data-act="undo"]')
    coach.did("Seat the boat")
    coach.click('[data-act="undo"]')
    coach.did("Open")
    assert coach.seating() == {}


def stops_a_solve(coach, host):
    coach.click('[data-act="heats"]')
    coach.click("dialog .main", "Plan")
    coach.click("#page .busy button", "Stop")
    coach.wait(lambda: not coach.shown("#page .busy"), "the solve to stop")
    assert coach.seating() == {}
    coach.click('[data-act="heats"]')
    coach.find("dialog[open]")


def plans_heats(coach, host):
    coach.click("dialog .main", "Plan")
    coach.did("Plan the heats")
    coach.find('[role="tab"]', "Heat 3")


def repairs_two_no_shows(coach, host):
    before = coach.seating()
    missing = [before["4L"], before["7R"]]
    for name in missing:
        coach.click(f'.hull .seat[data-name="{name}"]')
        coach.click(".dock button", "Missing")
        coach.click("dialog .main", "Repair")
        done = f'[data-act="undo"][title="Undo: Repair without {name}"]'
        coach.say_not_called(partial(coach.shown, done), "the repair")
    after = coach.seating()
    assert after.keys() == before.keys()
    assert set(missing).isdisjoint(after.values())


def swaps_two_by_dragging(coach, host):
    before = coach.seating()
    coach.settle()
    if coach.shown(".sheet.open .close"):
        coach.click(".sheet.open .close")
        coach.wait(lambda: not coach.shown(".sheet.open"), "the panel to close")
    coach.browser.drag(*(coach.find(f'.shown .seat[data-place="{place}"]') for place in ("3L", "6L")))
    coach.say_not_called(lambda: coach.seating() != before, "the swap")
    assert coach.seating() == before | {"3L": before["6L"], "6L": before["3L"]}
    assert coach.browser.run("return String(getSelection())") == ""


def starts_again_with_its_work_and_its_undo(coach, host):
    """From the snapshot, which no worker may have found at fault."""
    before = coach.seating()
    coach.wait(lambda: coach.browser.run(_HAS_SNAPSHOT), "the snapshot")
    coach.browser.restart()
    coach.load(host.url)
    assert coach.seating() == before
    coach.did("Move")
    assert coach.browser.run(_HAS_SNAPSHOT)


def shares_its_work_with_a_second_tab(coach, host):
    before = coach.seating()
    coach.browser.other_tab()
    coach.load(host.url)
    coach.click('[data-act="undo"]')
    coach.say_not_called(lambda: coach.seating() != before, "the undo")
    coach.browser.other_tab()
    coach.wait(lambda: coach.seating() != before, "the other tab's undo")
    coach.click('[data-act="redo"]')
    coach.say_not_called(lambda: coach.seating() == before, "the redo")


def keeps_its_work_over_an_update(coach, host):
    before = coach.seating()
    host.publish_update()
    host.online = True
    coach.load(host.url)
    coach.find("#update:not([hidden])")
    host.online = False
    coach.click("#update button", "Update")
    coach.wait(lambda: coach.browser.run(_IS_UPDATED), "the new version")
    coach.find("#page:not([inert])")
    assert coach.seating() == before
    assert coach.browser.run(f"return {VERSIONS_KEPT}") == 1


def refuses_a_workbook_that_exhausts_the_memory(coach, host):
    (path := host.folder / "far.xlsx").write_bytes(far_cells(8, 100_000))
    coach.find("#picker").send_keys(str(path))
    coach.find("#page .message", "is too large to read")
    coach.click("#page .message button")
    coach.wait(lambda: not coach.shown("#page .message"), "the message to go")


def makes_each_kind_of_sheet(coach, host):
    name = coach.seating()["1L"]
    coach.go_to("Share")
    assert broken_rules(storage.load("copy.json", coach.download("json"))) == []
    assert name in pypdfium2.PdfDocument(coach.download("pdf"))[0].get_textpage().get_text_range()
    assert b"xl/workbook" in coach.download("xlsx")
    for kind in ("html", "svg", "csv", "txt"):
        assert name in coach.download(kind).decode(), kind
    draws_a_picture(coach, host)


def takes_a_pasted_list(coach, host):
    coach.go_to("Roster")
    coach.click('[data-act="paste"]')
    coach.click("dialog[open] label", "New people")
    coach.find("dialog[open] textarea").send_keys("Ola Bren 74 L", Keys.ENTER, "Zoe Hart 66 R")
    coach.click("dialog .main", "Use the list")
    coach.click('[data-act="apply"]')
    coach.find(".people button", "Zoe Hart")


def seats_those_who_are_ticked_at_a_practice(coach, host):
    coach.go_to("Events")
    coach.click('[data-act="new_practice"]')
    coach.click("dialog .main", "Make it")
    coach.did("Make")
    here = {"Ada Fenwold", "Bram Ostrel", "Ola Bren", "Zoe Hart", "Zeb Carroway"}
    for name in sorted(here):
        coach.click(f'[aria-label="{name} is coming"]')
        coach.did(f"Tick {name}")
    coach.click('[data-act="plan_practice"]')
    coach.did("Plan the practice")
    assert set(coach.seating().values()) == here


def opens_the_crews_link(coach, host):
    """As a paddler does, with a signal. The service worker leaves that page alone."""
    seating = coach.seating()
    name = min(seating.values())
    coach.go_to("Share")
    link = coach.browser.run(f"return {_FOUND}.dataset.copy", '[data-what="link"]', "")
    host.online = True
    coach.browser.visit(link)
    coach.click("button.name", name)
    coach.find(".seat.mine", "You")
    shown = coach.browser.run(
        "return [...document.querySelectorAll('.seat bdi')].map((one) => one.textContent)"
    )
    assert set(shown) - {"Empty"} == set(seating.values())
    assert coach.shown(".seat.mine", name)


STEPS = (
    is_kept_after_one_visit_over_a_weak_signal,
    reads_a_workbook_and_a_csv,
    seats_a_boat,
    draws_a_picture,
    undoes_the_seating,
    stops_a_solve,
    plans_heats,
    repairs_two_no_shows,
    swaps_two_by_dragging,
    starts_again_with_its_work_and_its_undo,
    shares_its_work_with_a_second_tab,
    keeps_its_work_over_an_update,
    refuses_a_workbook_that_exhausts_the_memory,
    makes_each_kind_of_sheet,
    takes_a_pasted_list,
    seats_those_who_are_ticked_at_a_practice,
    opens_the_crews_link,
)


class ScriptedCoach(Coach):
    """For a browser with no driver, and so no mouse."""

    def find(self, selector, text=""):
        self.wait(lambda: self.shown(selector, text), f"{selector} {text}")

    def click(self, selector, text=""):
        self.find(selector, text)
        self.browser.run(f"{_FOUND}.click()", selector, text)

    def open(self, path):
        self.browser.run(_CHOOSE_FILE, path.name, path.read_text())
        self.click('[data-act="apply"]')
        self.did(f"Open {path.name}")


def lose_the_database(site, folder):
    """Offline, WebKit loses its network process. The coach works on, and then the whole browser is killed."""
    with hosting(site, folder) as host, drivers.started(drivers.InspectedWebKit, folder) as browser:
        coach = ScriptedCoach(browser)
        coach.load(host.url)
        host.online = False
        coach.open(CLUB)
        browser.lose_network_process()
        coach.wait(lambda: browser.run(_IS_DATABASE_LOST), "the database to be lost")
        coach.go_to("Boat")
        coach.click('[data-act="seat"]')
        coach.did("Seat the boat")
        seating = coach.seating()
        assert (len(seating), coach.shown(".message:not([hidden])")) == (22, False)
        browser.restart()
        coach.load(host.url)
        assert coach.seating() == seating
        coach.click('[data-act="undo"]')
        coach.did("Open")
    print("webkit keeps the work that was done after its database was lost.", flush=True)


def race_day(name, site, folder):
    site = shutil.copytree(site, folder / "site")
    with hosting(site, folder) as host, drivers.started(BROWSERS[name], folder) as browser:
        coach = Coach(browser)
        for number, step in enumerate(STEPS, 1):
            try:
                step(coach, host)
                coach.settle()
                assert not coach.shown(".message:not([hidden])")
                assert browser.run("return document.documentElement.scrollWidth") <= drivers.WIDTH
            except Exception:
                (PICTURES / f"{name}-failed.png").write_bytes(browser.screenshot())
                raise
            (PICTURES / f"{name}-{number:02}.png").write_bytes(browser.screenshot())
            print(f"{name} {browser.version} {step.__name__.replace('_', ' ')}.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=BROWSERS)
    only = parser.parse_args().only
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    site = built(uuid4().hex)
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()
    print(f"A picture of each step goes to {PICTURES}.")
    for name in [only] if only else BROWSERS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            race_day(name, site, Path(folder))
    if only != "firefox":
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            lose_the_database(site, Path(folder))


if __name__ == "__main__":
    main()
