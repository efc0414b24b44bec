"""How large and how quick the app is in Chromium, also on a slowed processor, beside the native planner."""

import gzip
import statistics
import time
from collections import defaultdict

from benchmarks import recording
from benchmarks.app_link import time_the_link
from benchmarks.app_phone import SLOWDOWN, built_site, phone_with, seconds_to_count
from benchmarks.app_season import (
    BIG_DAY,
    HEATS,
    HEATS_EVERY,
    PRACTICE,
    RACE_DAY,
    REGATTA,
    REPAIR,
    ROLL_CALL,
    SEAT,
    Work,
    title,
)
from benchmarks.versions import with_load
from dbpartition.coach.model.seats import ENDS
from dbpartition.harness.pages import markdown_table
from tests.app.hosting import wait_for_snapshot
from tests.web.running import Coach

TAPS_A_START = 3

SHOWN = "The last boat on screen"
READY = "Ready to solve"
FIRST = "Ready to solve, the first time after an update"
CHOOSE = "A tap that chooses someone"
SWAP = "A tap that swaps two, in three heats"
BIG_SWAP = "A tap that swaps two, in the regatta"
TICK = "A tick in a list of 60"
OPEN = "A tap that opens another event"
BUSY = "A tap that solves, until progress and Stop show"
STOP = "A tap on Stop"
WHY = "Why, for the bench or a seat"
LINK = "The crew's link opened, over a slow signal"
TARGETS = {
    SHOWN: 1,
    READY: 1.5,
    FIRST: 6,
    **dict.fromkeys([CHOOSE, SWAP, BIG_SWAP, TICK, OPEN, BUSY, STOP], "0.07, 0.15"),
    WHY: "0.3, 1",
    REPAIR: 1.5,
    SEAT: 3,
    HEATS: 15,
    PRACTICE: "",
    REGATTA: "",
    LINK: 1,
}

PROGRESS = '#page .busy:has(progress) [data-act="stop"]'

# `when(selector)` gives the page's own clock once that has been painted, and `tapped` is when a finger last lifted.
_WATCH = """
const painted = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now() / 1000)));
window.when = (selector) => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    watcher.disconnect();
    painted(resolve);
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
});
window.started = Promise.all([".hull", "#page:not([inert])"].map(when));
addEventListener("pointerup", ({ timeStamp }) => (window.tapped = timeStamp / 1000), true);
"""
_START = """async () => {
  const marks = new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: "mark", buffered: true }));
  return [...(await started), (await marks).getEntriesByName("solver-ready")[0].startTime / 1000];
}"""
_STORE = """async (text) => {
  const { read, write } = await import("./database.js");
  return write((await read(-1)).revision, ["all"], [["all", text]]);
}"""


class TimedCoach(Coach):
    """Opens the app, and adds to ``times`` how long each thing takes."""

    def __init__(self, page, host, times):
        self.times = times
        page.add_init_script(_WATCH)
        super().__init__(page, host)

    def timed(self, selectors, tap, *arguments):
        """For each row, from the finger's lifting to the first painted page that has its selector."""
        self.page.evaluate("parts => void (window.answers = parts.map(when))", list(selectors.values()))
        tap(*arguments)
        waits = self.page.evaluate("async () => (await Promise.all(answers)).map(time => time - tapped)")
        for row, wait in zip(selectors, waits, strict=True):
            self.times[row].append(wait)

    def start(self, row):
        shown, editor, solver = self.page.evaluate(_START)
        self.times[row].append(max(editor, solver))
        if row == READY:
            self.times[SHOWN].append(shown)

    def go_to(self, event):
        self.press("Events")
        line = self.page.locator('[data-act="event"]').filter(has=self.page.get_by_text(event, exact=True))
        self.timed({OPEN: undoing(f"Go to {event}")}, self.tap, line)

    def solve(self, row, seed, step, button, has_form=False):
        self.go_to(title(row, seed))
        self.press("Boat")
        selectors = {BUSY: PROGRESS, row: undoing(step)}
        if has_form:
            self.press(button)
            self.timed(selectors, self.answer, "Plan")
        else:
            self.timed(selectors, self.press, button)

    def repair(self, seed, missing):
        self.go_to(title(REPAIR, seed))
        self.choose(self.person(missing), "Missing")
        done = undoing(f"Repair without {missing}")
        self.timed({BUSY: PROGRESS, REPAIR: done}, self.answer, "Repair the boat")

    def ask_why(self):
        """Of a reserve and of a paddler, in the boat on show."""
        for person in (self.page.locator(".bench .seat:not(.out)").first, self.seat("3L")):
            if person.count():
                self.tap(person)
                self.timed({WHY: ".dock .reason"}, self.press, "Why")
                self.press("Close")
                self.page.wait_for_selector(".dock", state="detached")

    def stop_a_plan(self):
        self.press("Plan again")
        self.answer("Plan")
        self.page.wait_for_selector(PROGRESS)
        self.timed({STOP: "#page:not(:has(.busy))"}, self.press, "Stop")

    def swap(self, row):
        seating = self.seating()
        seats = [place for place in seating if place not in ENDS][: 2 * TAPS_A_START]
        for one, other in zip(seats[::2], seats[1::2], strict=True):
            self.timed({CHOOSE: ".dock"}, self.tap, self.seat(one))
            done = undoing(f"Move {seating[one]} to {other}")
            self.timed({row: f"{done}, #page dialog"}, self.tap, self.seat(other))
            if self.dialog.count():  # It asks whether a line was called, and the answer counts as a tap too.
                self.timed({row: done}, self.answer, "Not called")

    def tick(self, number):
        name = f"Paddler {number + 1}"
        self.timed({TICK: undoing(f"Tick {name}")}, self.tap, self.page.get_by_label(f"{name} is coming"))

    def leave(self):
        """The page for the next start is kept just after each change."""
        while not self.page.evaluate("import('./database.js').then(database => database.preview())"):
            time.sleep(0.1)
        assert self.faults == []


def undoing(label):
    return f'[data-act="undo"][title="Undo: {label}"]'


def bring_in(phone, work):
    """As one piece, which the app stores in its own way at the first change. It leaves no snapshot, as an update."""
    with phone.opened() as page:
        coach = TimedCoach(page, phone.host, defaultdict(list))
        assert page.evaluate(_STORE, work.history.to_json())
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        coach.go_to(RACE_DAY)
        coach.go_to(BIG_DAY)
        wait_for_snapshot(page)
        page.evaluate("import('./snapshot.js').then(({ forget }) => forget())")
        coach.leave()


def time_the_app(phone, work, slowdown):
    """Each start is on the regatta, which is the largest page, and its first solve is a repair, as on the dock."""
    times = defaultdict(list)
    with phone.opened(slowdown) as page:
        TimedCoach(page, phone.host, times).start(FIRST)
        wait_for_snapshot(page)
    clubs = range(len(work.missing))
    for first in clubs[::HEATS_EVERY]:
        with phone.opened(slowdown) as page:
            coach = TimedCoach(page, phone.host, times)
            coach.start(READY)
            coach.swap(BIG_SWAP)
            coach.go_to(RACE_DAY)
            coach.swap(SWAP)
            coach.go_to(ROLL_CALL)
            for number in range(first, first + TAPS_A_START):
                coach.tick(number)
            for seed in clubs[first : first + HEATS_EVERY]:
                coach.repair(seed, work.missing[seed])
                coach.solve(SEAT, seed, "Seat the boat", "Seat the boat")
                coach.ask_why()
            coach.solve(HEATS, first, "Plan the heats", "Plan heats", has_form=True)
            if first == 0:
                coach.solve(PRACTICE, 0, "Plan the practice", "Plan")
                coach.solve(REGATTA, 0, "Plan the regatta", "Plan")
                counting = seconds_to_count(page)
            coach.go_to(BIG_DAY)
            coach.stop_a_plan()
            coach.leave()
    return times, counting


def first_visit(host):
    """In megabytes: from a host that compresses, as GitHub Pages does, and from one that does not."""
    files = [(host.site / (name or "index.html")).read_bytes() for _, name in host.asked]
    return sum(len(gzip.compress(file, 6)) for file in files) / 1e6, sum(map(len, files)) / 1e6


def cell(times):
    figures = (statistics.median(times), max(times)) if times else ()
    return ", ".join(f"{seconds:.{3 if seconds < 0.2 else 2}f}" for seconds in figures)


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("--clubs", type=int, default=12)
    parser.add_argument("--slowdown", type=int, default=SLOWDOWN)
    arguments = parser.parse_args()
    with phone_with(built_site()) as phone:
        work = Work(arguments.clubs, phone.host.folder)
        bring_in(phone, work)
        with phone.put_back_afterwards():
            fast, counting = time_the_app(phone, work, 1)
        slow, slow_counting = time_the_app(phone, work, arguments.slowdown)
        compressed, plain = first_visit(phone.host)
        fast[LINK] = time_the_link(phone, 1)
        slow[LINK] = time_the_link(phone, arguments.slowdown)
    heading = ["Seconds: median, slowest", "Runs", "Target", "The app", "Slowed", "Native planner"]
    rows = [
        (row, len(fast[row]), target, cell(fast[row]), cell(slow[row]), cell(work.native[row]))
        for row, target in TARGETS.items()
    ]
    text = (
        f"{markdown_table(heading, rows)}\n\n"
        f"A first visit fetches {compressed:.1f} MB compressed, against a target of 15, or {plain:.1f} MB from a host "
        f"that does not compress. The stored work was {len(work.history.to_json()) / 1e6:.1f} MB. "
        f"Slowed {arguments.slowdown} times, a fixed sum in the jobs' worker took "
        f"{slow_counting / counting:.1f} times as long. The browser was Chromium {phone.version}."
    )
    recording.publish(arguments, "app.md", "app-speed", with_load(text))


if __name__ == "__main__":
    main()
