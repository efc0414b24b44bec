"""The waits on the dock, beside another revision: a practice of 45, and in the app a repair and ``why``."""

import json
import statistics
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import lineup_checker as checker
from benchmarks import recording, regatta_checker
from benchmarks.clubs import write_leaning_club
from benchmarks.coach_speed import PAGE, ROOT, Version, checked_out, with_load
from benchmarks.no_shows import ANSWER, in_the_app, questions
from benchmarks.regatta_days import write_day
from benchmarks.regatta_speed import AT_PRACTICE
from dbpartition.harness.pages import markdown_table

PRACTICE = f"Practice of {AT_PRACTICE}"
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


class Column:
    """One revision's times, and how many of the boats that were timed ended in trim."""

    def __init__(self, version, ask):
        self.version = version
        self.ask = ask
        self.seconds = defaultdict(list)
        self.in_trim = defaultdict(list)

    def practice(self, roster):
        names = [person["name"] for person in regatta_checker.read(roster)][:AT_PRACTICE]
        run = self.version.run("practice", roster, "--here", *names)
        self.seconds[PRACTICE].append(run.seconds)
        self.in_trim[PRACTICE] += map(is_in_trim, run.result["heats"][0]["boats"])

    def repairs(self, question):
        answers, why_seconds = json.loads(self.ask(question))
        self.seconds[WHY] += why_seconds
        for seconds, lineup in answers[1:]:
            self.seconds[REPAIR].append(seconds)
            self.in_trim[REPAIR].append(is_in_trim(lineup))

    def figures(self):
        found = {}
        for kind in (PRACTICE, REPAIR, WHY):
            if seconds := self.seconds[kind]:
                found[f"{kind}: runs"] = len(seconds)
                found[f"{kind}: median seconds"] = f"{statistics.median(seconds):.2f}"
                found[f"{kind}: most seconds"] = f"{max(seconds):.2f}"
            if boats := self.in_trim[kind]:
                found[f"{kind}: boats in trim by moments"] = f"{sum(boats)} of {len(boats)}"
        return found


def is_in_trim(lineup):
    return not checker.error(lineup | {"rules": lineup["rules"] | {"balance": "moments"}})


def rosters(folder, seed):
    """A club that leans to one side, and one from the regattas' benchmark."""
    write_leaning_club(leaning := folder / "leaning.csv", seed, AT_PRACTICE)
    return leaning, write_day(folder, seed).roster


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("revision", help="the git revision to compare with")
    parser.add_argument("--nights", type=int, default=9, help="of each kind of club")
    parser.add_argument("--clubs", type=int, default=30, help="for the repairs")
    parser.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    arguments = parser.parse_args()
    first = arguments.first_seed
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        sources = {"Now": ROOT, arguments.revision: checked_out(arguments.revision, folder / "baseline")}
        columns = [
            Column(
                Version(name, source, folder / "bytecode"),
                stack.enter_context(in_the_app(source, playwright, _WITH_WHY)),
            )
            for name, source in sources.items()
        ]
        for column in columns:  # These load the solver, and compile the modules.
            column.ask(next(questions(-1, folder))[-1])
            column.version.run("practice", folder / "club.csv")
        for seed in range(first, first + arguments.nights):
            for roster in rosters(folder, seed):
                for column in columns:
                    column.practice(roster)
        for seed in range(first, first + arguments.clubs):
            for *_, question in questions(seed, folder):
                for column in columns:
                    column.repairs(question)
    figures = [column.figures() for column in columns]
    rows = [(label, *(own.get(label, "") for own in figures)) for label in figures[0]]
    recording.publish(arguments, PAGE, "waits", with_load(markdown_table(["", *sources], rows)))


if __name__ == "__main__":
    main()
