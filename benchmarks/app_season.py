"""What is on the phone while the app is timed: a season's events, among them those to be solved."""

import random
import time
from collections import defaultdict

from benchmarks.clubs import blank_lineup, club_size
from benchmarks.regatta import blank_day
from benchmarks.regatta_days import AT_PRACTICE, write_day
from dbpartition.coach import edits, planner
from dbpartition.editor import events
from dbpartition.editor.history import MAX_STEPS, History
from tests.editor.hands import document_of

PAST_PRACTICES = 40
HEATS_EVERY = 4

REPAIR = "A repair"
SEAT = "A boat seated"
HEATS = "Three heats"
PRACTICE = f"A practice of {AT_PRACTICE}"
REGATTA = "A regatta of 60 people and 12 races"

ROLL_CALL = "Tuesday"
RACE_DAY = "Three heats, planned"
BIG_DAY = "A regatta, planned"


class Work:
    """Solves each question natively, and keeps it as an event. ``missing`` has each club's no-show."""

    def __init__(self, clubs, folder):
        self.history = History()
        self.native = defaultdict(list)
        self.missing = []
        planner.seat(blank_lineup(0, club_size(0)))  # The app, too, has its solver loaded beforehand.
        for seed in range(clubs):
            self._add_club(seed)
        self._add(RACE_DAY, document_of(planner.plan_heats(blank_lineup(0, 30), 3)))
        self._add_large_club(folder)

    def _add_club(self, seed):
        blank = blank_lineup(seed, club_size(seed))
        seated = self._ask(SEAT, seed, planner.seat, blank)
        self.missing.append(random.Random(seed).choice(sorted(seated.paddlers)))
        self._ask(REPAIR, seed, planner.repair, seated, self.missing[-1:])
        if seed % HEATS_EVERY == 0:
            self._ask(HEATS, seed, planner.plan_heats, blank, 3)

    def _add_large_club(self, folder):
        """It ends on the regatta, with as many of its swaps to undo as are kept."""
        club = document_of(blank_lineup(0, AT_PRACTICE, 2))
        practice = events.practice(club, "", coming=True)
        planned = self._solve(PRACTICE, planner.plan_practice, practice.latest)
        self._add(title(PRACTICE, 0), practice)
        for week in range(PAST_PRACTICES):
            self._add(f"Week {week + 1}", events.copy_of(practice, "").replace(plan=planned))

        planned = self._ask(REGATTA, 0, planner.plan_day, blank_day(write_day(folder, 0)))
        regatta = document_of(planned)
        self._add(ROLL_CALL, events.practice(regatta, "", coming=False))
        self._add(BIG_DAY, regatta)
        rng = random.Random(0)
        for _ in range(MAX_STEPS):
            document = self.history.document
            heat = rng.randint(1, len(planned.heats))
            seats = [seat for seat, name in planned.lineup(heat).seats.items() if name]
            swapped = edits.swap(document.plan, *rng.sample(seats, 2), heat)
            self.history.commit("Swap", document.replace(plan=swapped))

    def _ask(self, row, seed, function, saved, *arguments):
        self._add(title(row, seed), document_of(saved))
        return self._solve(row, function, saved, *arguments)

    def _solve(self, row, function, *arguments):
        start = time.perf_counter()
        answer = function(*arguments)
        self.native[row].append(time.perf_counter() - start)
        return answer

    def _add(self, name, document):
        self.history.commit(name, document.replace(title=name))


def title(row, seed):
    return f"{row}, club {seed}"
