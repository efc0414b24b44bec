"""How large and how quick the app is in Chromium, also on a slowed processor, beside the native planner."""

import gzip
import random
import statistics
import time
from collections import defaultdict

from benchmarks import recording
from benchmarks.app_phone import SLOWDOWN, in_worker, phone_with_app, seconds, seconds_to_count
from benchmarks.clubs import blank_lineup, club_size
from benchmarks.coach_speed import with_load
from benchmarks.regatta import blank_day
from benchmarks.regatta_days import write_day
from benchmarks.regatta_speed import AT_PRACTICE
from dbpartition.coach import planner, storage
from dbpartition.coach.model.seats import ENDS
from dbpartition.editor.history import MAX_STEPS
from dbpartition.harness.pages import markdown_table
from tests.web.running import Coach

CLUBS_A_START = 4
SWAPS_A_START = 4
LARGEST_CLUB = 30

SHOWN = "The last boat on screen"
ALIVE = "Answering taps"
READY = "Ready to solve"
CHOOSE = "A tap that chooses someone"
SWAP = "A tap that swaps two, and is stored"
BUSY = "A tap that solves, until progress and Stop show"
STOP = "A tap on Stop"
REPAIR = "A repair"
SEAT = "A boat seated"
HEATS = "Three heats"
PRACTICE = f"A practice of {AT_PRACTICE}"
REGATTA = "A regatta of 60 people and 12 races"
TARGETS = {
    SHOWN: 1,
    ALIVE: "",
    READY: 6,
    CHOOSE: 0.1,
    SWAP: 0.1,
    BUSY: 0.1,
    STOP: 0.1,
    REPAIR: 1.5,
    SEAT: 3,
    HEATS: 15,
    PRACTICE: "",
    REGATTA: "",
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

    def start(self):
        shown, alive, solver = self.page.evaluate(_START)
        self.times[SHOWN].append(shown)
        self.times[ALIVE].append(alive)
        self.times[READY].append(max(alive, solver))

    def show(self, saved):
        name = f"{time.time_ns()}.json"
        self.upload(name, storage.to_json(saved).encode())
        self.did(f"Open {name}")
        self.press("Boat")

    def repair(self, seated, missing):
        self.show(seated)
        self.choose(self.person(missing), "Missing")
        done = undoing(f"Repair without {missing}")
        self.timed({BUSY: PROGRESS, REPAIR: done}, self.press, "Repair the boat")

    def seat_the_boat(self, blank):
        self.show(blank)
        self.timed({BUSY: PROGRESS, SEAT: undoing("Seat the boat")}, self.press, "Seat the boat")

    def plan_heats(self, blank):
        self.show(blank)
        self.press("Plan heats")
        self.timed({BUSY: PROGRESS, HEATS: undoing("Plan the heats")}, self.press, "Plan")

    def stop_a_plan(self):
        self.press("Plan again")
        self.press("Plan")
        self.page.wait_for_selector(PROGRESS)
        self.timed({STOP: "#page:not(:has(.busy))"}, self.press, "Stop")

    def swap(self, turn):
        """Two paddlers, who differ from those of the turn before."""
        seating = self.seating()
        one, other = [place for place in seating if place not in ENDS][2 * (turn % 3) :][:2]
        moved = undoing(f"Move {seating[one]} to {other}")
        self.timed({CHOOSE: ".dock"}, self.tap, self.seat(one))
        self.timed({SWAP: moved}, self.tap, self.seat(other))

    def leave(self):
        """The page for the next start is kept just after each change."""
        while not self.page.evaluate("import('./database.js').then(database => database.preview())"):
            time.sleep(0.1)
        assert self.faults == []


def undoing(label):
    return f'[data-act="undo"][title="Undo: {label}"]'


def time_natively(blanks, events):
    """The times, and for each club the seated boat and who goes missing from it."""
    times = defaultdict(list)
    repairs = []
    for seed, blank in enumerate(blanks):
        seated = planner.seat(blank)  # Untimed, since the app, too, has its solver loaded beforehand.
        missing = random.Random(seed).choice(seated.paddlers)
        repairs.append((seated, missing))
        times[SEAT].append(seconds(planner.seat, blank))
        times[REPAIR].append(seconds(planner.repair, seated, [missing]))
    times[HEATS] = [seconds(planner.plan_heats, blank, 3) for blank in blanks[::CLUBS_A_START]]
    for row, *call in events:
        times[row].append(seconds(*call))
    return times, repairs


def time_the_app(phone, slowdown, blanks, repairs, events):
    """Each start is followed by a repair, as on the dock, and ends on a day of three heats."""
    times = defaultdict(list)
    for first in range(0, len(blanks), CLUBS_A_START):
        clubs = slice(first, first + CLUBS_A_START)
        with phone.opened(slowdown) as page:
            coach = TimedCoach(page, phone.host, times)
            coach.start()
            for turn in range(SWAPS_A_START):
                coach.swap(turn)
            for seated, missing in repairs[clubs]:
                coach.repair(seated, missing)
            for blank in blanks[clubs]:
                coach.seat_the_boat(blank)
            coach.plan_heats(blanks[first])
            if clubs.stop >= len(blanks):
                counting = seconds_to_count(page)
                for row, *call in events:
                    times[row].append(seconds(in_worker, page, *call))
            coach.stop_a_plan()
            coach.leave()
    return times, counting


def first_visit(phone, steps):
    """Megabytes from a host that compresses, and from one that does not. It leaves a season's worth to undo."""
    with phone.opened() as page:
        coach = TimedCoach(page, phone.host, defaultdict(list))
        files = [(phone.host.site / (name or "index.html")).read_bytes() for _, name in phone.host.asked]
        coach.show(planner.plan_heats(blank_lineup(0, LARGEST_CLUB), 3))
        page.emulate_media(reduced_motion="reduce")  # Or each tap would wait for the last swap to glide.
        for turn in range(steps):
            coach.swap(turn)
        coach.leave()
    return sum(len(gzip.compress(file, 6)) for file in files) / 1e6, sum(map(len, files)) / 1e6


def cell(times):
    return f"{statistics.median(times):.2f}, {max(times):.2f}" if times else ""


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("--clubs", type=int, default=12)
    parser.add_argument("--events", type=int, default=1, help="of each kind: practices and regattas")
    parser.add_argument("--steps", type=int, default=MAX_STEPS, help="that there are to undo")
    parser.add_argument("--slowdown", type=int, default=SLOWDOWN)
    arguments = parser.parse_args()
    blanks = [blank_lineup(seed, club_size(seed)) for seed in range(arguments.clubs)]
    with phone_with_app() as phone:
        events = []
        for seed in range(arguments.events):
            events.append((PRACTICE, planner.plan_practice, blank_lineup(seed, AT_PRACTICE, 2)))
            events.append((REGATTA, planner.plan_day, blank_day(write_day(phone.host.folder, seed))))
        native, repairs = time_natively(blanks, events)
        compressed, plain = first_visit(phone, arguments.steps)
        fast, counting = time_the_app(phone, 1, blanks, repairs, events)
        slow, slow_counting = time_the_app(phone, arguments.slowdown, blanks, repairs, events)
    heading = ["Seconds: median, slowest", "Runs", "Target", "The app", "Slowed", "Native planner"]
    rows = [
        (row, len(fast[row]), target, cell(fast[row]), cell(slow[row]), cell(native[row]))
        for row, target in TARGETS.items()
    ]
    text = (
        f"{markdown_table(heading, rows)}\n\n"
        f"A first visit fetches {compressed:.1f} MB compressed, against a target of 15, or {plain:.1f} MB from a host "
        f"that does not compress. Slowed {arguments.slowdown} times, a fixed sum in the jobs' worker took "
        f"{slow_counting / counting:.1f} times as long. The browser was Chromium {phone.version}."
    )
    recording.publish(arguments, "app.md", "app-speed", with_load(text))


if __name__ == "__main__":
    main()
