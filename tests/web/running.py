"""A real ``dbpartition serve``, and a coach's hands on its page."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

from dbpartition.editor.copies import whole_copy
from dbpartition.editor.season import Season
from dbpartition.web.work_file import WorkFile
from tests.browser import open_page
from tests.editor.hands import document_of

CLUB = Path(__file__).parents[2] / "examples" / "club.csv"
PATIENCE = int(os.environ.get("PATIENCE", 180)) * 1000
"""In milliseconds. Set it to a few seconds while you write a test."""
expect.set_options(timeout=PATIENCE)
DOUBLE_TAP = 500
A_MOMENT = 10_000
MOST_STEPS = 8
_WATCH_CLICKS = 'addEventListener("click", (event) => (window.lastClick = event), true)'
_IS_LAST_STEP = 'title => document.querySelector("[data-act=undo]")?.title === title'
WAY_TO = Path(__file__).with_name("way_to.js").read_text()


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "work.json"
        self.port = 0

    def start(self, *arguments):
        options = ["--work", self.path, "--port", self.port, "--no-browser", "--format", "json", *arguments]
        with (self.folder / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "dbpartition", "serve", *map(str, options)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=self.folder,
            )
        printed = ""
        for line in self.process.stdout:
            printed += line
            if line.rstrip().endswith("}"):
                break
        assert printed, self.errors
        self.url = json.loads(printed)["url"]
        self.port = urlsplit(self.url).port

    def stop(self, how=signal.SIGINT):
        """This waits for its worker too, which holds the same output."""
        self.process.send_signal(how)
        self.process.communicate(timeout=PATIENCE / 1000)

    def crash(self):
        assert self.errors == ""
        self.stop(signal.SIGKILL)
        (self.folder / "errors.txt").unlink()  # Python reports what a killed process left behind.

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text()

    def stored(self, page=None):
        return WorkFile(self.path).history

    def prepare(self, page):
        pass

    def visited(self, page):
        pass

    @property
    def saved(self):
        """The lineup or plan on disk."""
        return self.stored().document.plan.saved


@contextmanager
def serving(folder, *arguments):
    server = Server(folder)
    server.start(*arguments)
    try:
        yield server
    finally:
        server.stop()
    assert server.process.returncode == 0
    assert server.errors == ""


class Coach:
    """``home`` is a ``Server``, or a ``Host`` of the app."""

    def __init__(self, page, home):
        self.page = page
        self.home = home
        self.origins = (f"http://{urlsplit(home.url).netloc}/", "blob:")
        self.faults = []
        self.requests = []
        page.set_default_timeout(PATIENCE)
        page.add_init_script(_WATCH_CLICKS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        self.dialog = page.locator("#page dialog")
        self.message = page.locator("#page .message")
        self.load()

    def load(self):
        self.page.goto(self.home.url)
        expect(self.page.locator("#page:not([inert])")).to_be_attached()
        self.home.visited(self.page)

    @property
    def stored(self):
        """The history, as the home has stored it."""
        return self.home.stored(self.page)

    @property
    def saved(self):
        return self.stored.document.plan.saved

    def button(self, label):
        """One that is in view, or else one that is behind a tap."""
        anywhere = self.page.get_by_role("button", name=label, exact=True, include_hidden=True)
        anywhere = anywhere.and_(self.page.locator("#page *, dialog[open] *"))
        expect(anywhere.first).to_be_attached()
        in_view = anywhere.filter(visible=True)
        return in_view.last if in_view.count() else anywhere.first

    def press(self, label):
        self.tap(self.button(label))

    def pick(self, label):
        self.tick(self.page.get_by_role("radio", name=label, exact=True))

    def tick(self, box, checked=True):
        if box.is_checked() != checked:
            self.tap(box)
        expect(box).to_be_checked(checked=checked)

    def answer(self, label):
        """Press a button that closes the dialog."""
        self.tap(self.dialog.get_by_role("button", name=label, exact=True))
        expect(self.dialog).to_have_count(0)

    def did_if_nothing_was_called(self, label):
        """Whether the coach is asked about lines that were called depends on the planner's answer."""
        done = self.page.locator(f'[data-act="undo"][title={json.dumps(f"Undo: {label}")}]')
        expect(done.or_(self.dialog.filter(has_text="called?")).first).to_be_attached()
        if not done.count():
            self.answer("Not called")
        self.did(label)

    def did(self, label):
        """``expect`` looks less and less often, so after a solve it would be up to a second late."""
        title = f"Undo: {label}"
        with suppress(BrowserTimeout):
            self.page.wait_for_function(_IS_LAST_STEP, arg=title, polling=25)
            return
        expect(self.page.get_by_label("Undo")).to_have_attribute("title", title, timeout=1000)

    def upload(self, name, data):
        (file := self.home.folder / name).write_bytes(data)
        self.page.locator("#picker").set_input_files(file)

    def open(self, name, data):
        self.upload(name, data)
        self.apply(name)

    def apply(self, name):
        expect(self.page.locator(".proposal h1")).to_have_text(name, ignore_case=True)
        self.press("Apply")
        self.did(f"Open {name}")

    def open_apart(self, name, data):
        """A file of other people."""
        self.upload(name, data)
        self.pick("It is another club")
        self.apply(name)

    def start_with(self, saved):
        self.start_with_season(Season().showing(document_of(saved)))

    def start_with_season(self, season):
        """In place of all the work, so that no earlier test has a part in it."""
        name = f"{uuid4().hex[:8]}.json"
        self.upload(name, whole_copy(season)[0])
        expect(self.page.locator(".proposal h1")).to_have_text(name)
        if self.page.get_by_role("radio", name="Replace").count():
            self.pick("Replace")
            expect(self.page.locator(".proposal")).to_contain_text("in place of")
        self.apply(name)
        self.press("Boat")
        expect(self.page.locator(".board")).to_be_visible()

    def seat(self, place, boat=1):
        return self.page.locator(f'.seat[data-place="{place}"][data-boat="{boat}"]')

    def person(self, name):
        return self.page.locator(".board .seat").filter(has=self.page.get_by_text(name, exact=True))

    def reach(self, target):
        """Close what lies over ``target``, and open the boat, the panel or the fold that it is in."""
        for _ in range(MOST_STEPS):
            if not (way := target.evaluate_handle(WAY_TO).as_element()):
                return target
            with suppress(BrowserTimeout):  # A panel may be closing by itself.
                self.touch(way, timeout=A_MOMENT)
                self.page.wait_for_function(
                    f"([target, way]) => ({WAY_TO})(target) !== way", arg=[target.element_handle(), way]
                )
        raise AssertionError(f"{target} cannot be reached.")

    def tap(self, target):
        """A panel may open over ``target`` after it has been reached, so that is tried twice."""
        try:
            self.touch(self.reach(target), timeout=A_MOMENT)
        except BrowserTimeout:
            self.touch(self.reach(target))

    def drag(self, source, target):
        """With a finger on a phone, and otherwise with the mouse."""
        if self.page.viewport_size["width"] >= 600:
            source.drag_to(target)
        else:
            self.slide(middle(self.reach(source)), middle(target), hold=400)

    def swipe(self, pixels):
        x, y = middle(self.page.locator(".shown .rows"))
        self.slide((x - pixels / 2, y + 10), (x + pixels / 2, y + 10))

    def slide(self, start, end, hold=0, pace=20):
        """A finger rests for ``hold`` milliseconds, and moves in five steps. Touches carry their own times."""
        devtools = self.page.context.new_cdp_session(self.page)
        now = self.page.evaluate("Date.now()")

        def send(kind, after, *points):
            fingers = [{"x": x, "y": y} for x, y in points]
            event = {"type": kind, "touchPoints": fingers, "timestamp": (now + after) / 1000}
            devtools.send("Input.dispatchTouchEvent", event)

        send("touchStart", 0, start)
        for step in range(1, 6):
            point = [first + (last - first) * step / 5 for first, last in zip(start, end, strict=True)]
            send("touchMove", hold + pace * step, point)
        send("touchEnd", hold + pace * 6)
        devtools.detach()

    def touch(self, target, **options):
        """A test is quicker than a finger, so a tap that is dropped as half of a double tap is made again."""
        while True:
            (target.tap if self.page.viewport_size["width"] < 600 else target.click)(**options)
            if not self.page.evaluate("window.lastClick?.defaultPrevented"):
                return
            self.page.wait_for_timeout(DOUBLE_TAP)

    def choose(self, target, action):
        self.tap(target)
        self.tap(self.page.locator(".dock").get_by_role("button", name=action, exact=True))

    def heat(self, number):
        tab = self.page.get_by_role("tab", name=f"Heat {number}")
        self.tap(tab)
        expect(tab).to_have_attribute("aria-selected", "true")

    def seating(self):
        seats = self.page.locator(".hull .seat").evaluate_all(
            "seats => seats.map(seat => ({...seat.dataset}))"
        )
        return {seat["place"]: seat["name"] for seat in seats if seat["name"]}

    def share_more(self):
        """Go to Share, and unfold its rare things."""
        self.tap(self.page.locator('nav [data-view="share"]'))
        if self.page.locator(".sharing .more").get_attribute("open") is None:
            self.tap(self.page.locator(".sharing .more > summary"))

    def download(self, kind):
        self.share_more()
        with self.page.expect_download() as download:
            self.tap(self.page.locator(f'[data-kind="{kind}"][data-show="boats"]'))
        return download.value.path().read_bytes()

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def coaching(browser, home, width=1280, **options):
    with open_page(browser, width, **{"reduced_motion": "reduce", **options}) as page:
        home.prepare(page)
        coach = Coach(page, home)
        yield coach
        assert coach.faults == []
        assert [url for url in coach.requests if not url.startswith(coach.origins)] == []
