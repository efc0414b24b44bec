"""The waits on the dock: a practice of 45, and in the app a seating, its repairs and ``why``.

The boats that are timed in the app also show whether "ready" holds by moments through no-shows.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import lineup_checker as checker
from benchmarks import regatta_checker
from benchmarks.app_phone import Phone, in_worker
from benchmarks.clubs import write_leaning_club
from benchmarks.no_shows import ANSWER, Answers, questions
from benchmarks.regatta_days import AT_PRACTICE, write_day
from benchmarks.versions import parser, publish, to_measure
from tests.app.hosting import hosting
from tests.web.running import Coach

PRACTICE = f"Practice of {AT_PRACTICE}"
NEXT_PRACTICE = "The next practice, with --last"
SEAT = "Seating one boat, in the app"
REPAIR = "Repair of one boat, in the app"
WHY = "Why, in the app"

# After each boat's answers come the seconds that `why` takes on its first seating, in a revision that has it.
_WITH_WHY = (
    ANSWER
    + """
seat_and_repair = answers

def answers(question):
    found = json.loads(seat_and_repair(question))
    seconds = []
    if found and hasattr(planner, "why"):
        lineup = storage.from_dict(json.loads(json.dumps(found[0][1])))
        for name in (*lineup.bench[:2], random.Random(question).choice(lineup.paddlers)):
            start = time.perf_counter()
            planner.why(lineup, name)
            seconds.append(time.perf_counter() - start)
    return json.dumps([found, seconds])
"""
)


@contextmanager
def in_the_app(source, playwright):
    """Yield a way to ask for ``answers``, in the jobs' worker of a revision's own app."""
    with tempfile.TemporaryDirectory() as name:
        site = Path(name, "site")
        build = [sys.executable, "-m", "app.build", site]
        subprocess.run(build, cwd=source, env=os.environ | {"PYTHONPATH": str(source)}, check=True)
        with hosting(site, Path(name)) as host, Phone(playwright, host).opened() as page:
            Coach(page, host)
            run = "exec(code, globals()) or answers(question)"
            yield lambda question: in_worker(page, eval, run, {"code": _WITH_WHY, "question": question})


class Column:
    """One revision's times, and what became of the boats that were timed."""

    def __init__(self, version, ask):
        self.version = version
        self.ask = ask
        self.seconds = defaultdict(list)
        self.in_trim = defaultdict(list)
        self.in_the_app = Answers()

    def practice(self, roster):
        """One night; and if the club has others, the next, with two of them."""
        names = [person["name"] for person in regatta_checker.read(roster)]
        with tempfile.TemporaryDirectory() as folder:
            saved = Path(folder, "practice.json")
            self._night(PRACTICE, roster, "--here", *names[:AT_PRACTICE], "--out", saved)
            if len(names) > AT_PRACTICE:
                self._night(
                    NEXT_PRACTICE, roster, "--here", *names[: AT_PRACTICE - 2], *names[-2:], "--last", saved
                )

    def _night(self, kind, *arguments):
        run = self.version.run("practice", *arguments)
        self.seconds[kind].append(run.seconds)
        self.in_trim[kind] += map(is_in_trim, run.result["heats"][0]["boats"])

    def repairs(self, kind, tolerance, question):
        answers, why_seconds = json.loads(self.ask(question))
        self.in_the_app.add(kind, tolerance, answers)
        self.seconds[WHY] += why_seconds
        for number, (seconds, lineup) in enumerate(answers):
            self.seconds[REPAIR if number else SEAT].append(seconds)
            self.in_trim[REPAIR if number else SEAT].append(is_in_trim(lineup))

    def figures(self):
        found = {}
        for kind in (PRACTICE, NEXT_PRACTICE, SEAT, REPAIR, WHY):
            if seconds := self.seconds[kind]:
                found[f"{kind}: runs"] = len(seconds)
                found[f"{kind}: median seconds"] = f"{statistics.median(seconds):.2f}"
                found[f"{kind}: most seconds"] = f"{max(seconds):.2f}"
            if boats := self.in_trim[kind]:
                found[f"{kind}: boats in trim by moments"] = f"{sum(boats)} of {len(boats)}"
        return found | {f"In the app: {label}": figure for label, figure in self.in_the_app.figures().items()}


def is_in_trim(lineup):
    return not checker.error(lineup | {"rules": lineup["rules"] | {"balance": "moments"}})


def rosters(folder, seed):
    """A club that leans to one side, and one from the regattas' benchmark."""
    write_leaning_club(leaning := folder / "leaning.csv", seed, AT_PRACTICE)
    return leaning, write_day(folder, seed).roster


def main():
    options = parser(__doc__)
    options.add_argument("--nights", type=int, default=9, help="of each kind of club")
    options.add_argument("--clubs", type=int, default=30, help="for the repairs")
    arguments = options.parse_args()
    first = arguments.first_seed
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        columns = [
            Column(version, stack.enter_context(in_the_app(version.folder, playwright)))
            for version in to_measure(arguments, folder)
        ]
        for column in columns:  # These load the solver, and compile the modules.
            column.ask(next(questions(-1, folder))[-1])
            column.version.run("practice", folder / "club.csv")
        for seed in range(first, first + arguments.nights):
            for roster in rosters(folder, seed):
                for column in columns:
                    column.practice(roster)
        for seed in range(first, first + arguments.clubs):
            for question in questions(seed, folder):
                for column in columns:
                    column.repairs(*question)
    publish(arguments, "waits", "Wait", [column.figures() for column in columns])


if __name__ == "__main__":
    main()
