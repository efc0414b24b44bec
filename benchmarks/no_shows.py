"""Whether "ready" holds by moments through no-shows, and how long it takes, beside another revision.

Both revisions answer natively and in their own built app, by turns.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import lineup_checker as checker
from benchmarks import recording
from benchmarks.app_phone import Phone, in_worker
from benchmarks.clubs import club_size, write_club
from benchmarks.coach_speed import PAGE, ROOT, checked_out, with_load
from dbpartition.harness.pages import markdown_table
from tests.app.hosting import hosting
from tests.web.running import Coach

NO_RESERVE = 22
TOLERANCES = ("5kg", "2kg", "5kg", "10kg")
PER_KG = {"kg": 1, "lb": 2.2046226}

# It runs in either revision and in either home, so it travels as text.
ANSWER = """
import json, random, time
from dbpartition.coach import planner, storage
from dbpartition.coach.instructions import Instructions, empty_lineup
from dbpartition.coach.roster import read_roster

def answers(question):
    roster, rules, no_shows = json.loads(question)
    lineup = empty_lineup(read_roster("club.csv", data=roster.encode()), Instructions(**rules))
    order = random.Random(roster).sample(sorted(lineup.by_name), len(lineup.people))
    found = []
    for repairs in range(1 + no_shows):
        missing = [name for name in order if name in lineup.paddlers][:1]
        start = time.perf_counter()
        try:
            lineup = planner.repair(lineup, missing) if repairs else planner.seat(lineup)
        except planner.Conflict:
            break
        found.append((time.perf_counter() - start, storage.to_dict(lineup)))
    return json.dumps(found)
"""


@contextmanager
def natively(source):
    script = f"{ANSWER}\nimport sys\nfor line in sys.stdin: print(answers(line), flush=True)"
    environment = os.environ | {"PYTHONPATH": str(source)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], cwd=source, env=environment, **pipes) as process:

        def ask(question):
            print(question, file=process.stdin, flush=True)
            return process.stdout.readline()

        yield ask


@contextmanager
def in_the_app(source, playwright, code=ANSWER):
    """Yield a way to ask the function ``answers`` of ``code``, in the jobs' worker of a revision's own app."""
    with tempfile.TemporaryDirectory() as name:
        site = Path(name, "site")
        build = [sys.executable, "-m", "app.build", site]
        subprocess.run(build, cwd=source, env=os.environ | {"PYTHONPATH": str(source)}, check=True)
        with hosting(site, Path(name)) as host, Phone(playwright, host).opened() as page:
            Coach(page, host)
            run = "exec(code, globals()) or answers(question)"
            yield lambda question: in_worker(page, eval, run, {"code": code, "question": question})


def questions(seed, folder):
    """A club as it comes, with one no-show; and one that just fills the boat, with three."""
    for kind, size, no_shows in (("repair", club_size(seed), 1), ("repair with no reserve", NO_RESERVE, 3)):
        rules = write_club(roster := folder / "club.csv", seed, size)
        rules["tolerance"] = TOLERANCES[0] if no_shows == 1 else random.Random(seed).choice(TOLERANCES)
        yield kind, rules["tolerance"], json.dumps([roster.read_text(), rules, no_shows])


class Column:
    """One revision's answers in one home."""

    def __init__(self, ask):
        self.ask = ask
        self.seconds = defaultdict(list)
        self.moves = defaultdict(list)
        self.boats = 0
        self.broken = 0
        self.unproven = 0
        self.beyond = []
        """For each boat that is called ready, how far it lies outside the tolerance that was asked for."""

    def add(self, kind, tolerance, question):
        before = None
        for seconds, lineup in json.loads(self.ask(question)):
            self.seconds[kind if before else "seat"].append(seconds)
            if before:
                self.moves[kind].append(checker.moved(checker.places(before), checker.places(lineup)) - 1)
            self.boats += 1
            self.broken += len(checker.faults(lineup))
            self.unproven += not lineup["proven"]
            if lineup["verdict"] == "ready":
                sideways, _, moments = checker.gaps(lineup)
                worst = max(abs(sideways), abs(moments - lineup["rules"]["trim"])) / PER_KG[lineup["unit"]]
                self.beyond.append(round(max(0, worst - float(tolerance.removesuffix("kg"))), 3))
            before = lineup

    def figures(self):
        found = {
            "Boats": self.boats,
            "Hard rules broken": self.broken,
            "Unproven": self.unproven,
            "Called ready": len(self.beyond),
            "Of those, outside the tolerance": sum(map(bool, self.beyond)),
            "The furthest outside, kg": f"{max(self.beyond):.0f}",
        }
        for kind, moves in self.moves.items():
            found[f"{kind}: mean others moved"] = f"{statistics.mean(moves):.1f}"
        for kind, seconds in self.seconds.items():
            found[f"{kind}: median seconds"] = f"{statistics.median(seconds):.2f}"
            found[f"{kind}: most seconds"] = f"{max(seconds):.1f}"
        return found


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("revision", help="the git revision to compare with")
    parser.add_argument("--clubs", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    parser.add_argument("--no-app", action="store_true")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sources = {"Now": ROOT, arguments.revision: checked_out(arguments.revision, folder / "baseline")}
        homes = {name: natively(source) for name, source in sources.items()}
        if not arguments.no_app:
            playwright = stack.enter_context(sync_playwright())
            homes |= {
                f"{name}, in the app": in_the_app(source, playwright) for name, source in sources.items()
            }
        columns = {name: Column(stack.enter_context(home)) for name, home in homes.items()}
        for column in columns.values():
            column.ask(next(questions(-1, folder))[-1])  # It loads the solver.
        for seed in range(arguments.first_seed, arguments.first_seed + arguments.clubs):
            for question in questions(seed, folder):
                for column in columns.values():
                    column.add(*question)
    figures = [column.figures() for column in columns.values()]
    rows = [(label, *(own[label] for own in figures)) for label in figures[0]]
    table = markdown_table([f"{arguments.clubs} clubs", *columns], rows)
    recording.publish(arguments, PAGE, "no-shows", with_load(table))


if __name__ == "__main__":
    main()
