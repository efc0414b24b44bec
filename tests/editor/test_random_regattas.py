"""Whatever the coach does, people who only follow the lines end with the starts and seats on her screen."""

import random
import re
from collections import Counter
from contextlib import suppress
from functools import cache

from dbpartition.coach import edits
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import club
from tests.coach.planner.test_regatta import STEER, day, shared_too_soon
from tests.editor.crew import Crew, Programme, boats_on, lines_on, start_lines_on, starts_on, time_of
from tests.editor.hands import Hands

STEPS = 30
EVENTS = ("delay", "delay", "delay", "move", "add", "scratch", "raced", "no-show", "undo", "undo", "redo")


@cache
def shared():
    people = club(15, P12=STEER, P13=STEER, P14=STEER)
    return edits.mark_told(day(people, "09:00", "09:30", "10:00", "11:00", "11:30", "13:00"))


class Day:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.hands = Hands(shared())
        self.programme = Programme(self.starts())
        self.crews = {name: Crew(boats_on(self.look_at(name))) for name in self.starts()}
        self.absent = set()
        self.added = 0
        self.met = Counter()

    def starts(self):
        return starts_on(self.hands.page("day"))

    def number(self, name):
        return str([heat.race.name for heat in self.hands.plan.heats].index(name) + 1)

    def look_at(self, name):
        self.hands.do("heat", heat=self.number(name))
        return self.hands.page("boat")

    def do(self, action, button=None, typed=None, **arguments):
        hands = self.hands
        hands.do(action, **arguments)
        with suppress(InputError):
            if button:
                hands.answer(button, **(typed or {}))
        if hands.form and "called?" in hands.form.title:
            self.say_what_was_called()
        hands.form = None

    def say_what_was_called(self):
        """The coach answers truly, from what the form says."""
        form = self.hands.form
        shown = self.hands.plan.lineup(self.hands.window.heat).race.name
        ticks = {}
        for key, words in {field.key: field.label for field in form.fields}.items() or [("", form.hint)]:
            found = re.match(r"(?:(R\d+) \(\d\d:\d\d\): )?(.*)", words)
            if re.search(r"\bR\d", found[2]):
                ticks[key] = self.programme.has_done(found[2])
            else:
                crew = self.crews.get(found[1] or shown)
                ticks[key] = crew is not None and crew.has_done(found[2], 1)
        button = "Called" if any(ticks.values()) else "Not called"
        self.met[button] += 1
        self.hands.answer(button, **{key: tick for key, tick in ticks.items() if key})

    def call_starts(self, some=False):
        for line in start_lines_on(self.hands.page("day")):
            if not some or self.random.random() < 0.7:
                self.programme.hear(line)
                self.met.update(re.findall("Every race|but for|earlier|, not|added|scratched", line))

    def step(self):
        hands, pick = self.hands, self.random.choice
        to_come = self.starts()
        name = pick(sorted(to_come))
        heat = self.number(name)
        time = time_of(self.random.randrange(9 * 60, 16 * 60, 10))
        match pick(EVENTS):
            case "delay":
                self.do("delay", "Delay", {"minutes": pick(["10", "20", "40", "-20"])}, heat=heat)
            case "move":
                self.do("start", "Move the race", {"start": time}, heat=heat)
            case "add":
                self.added += 1
                self.do("add_race", "Add the race", {"name": f"R{10 + self.added}", "start": time}, heat=heat)
            case "scratch":
                self.do("start", "Scratch the race", heat=heat)
            case "raced" if len(to_come) > 3:
                self.call_starts()
                self.do("told_starts")
                self.do("raced", "Raced", heat=str(hands.document.next_heat))
                self.floor = len(hands.history.steps)
                self.programme.starts.pop(next(iter(to_come)))
            case "no-show" if len(hands.plan.lineup(int(heat)).missing) < 2:
                self.look_at(name)
                self.do("missing", "Repair the boat", name=pick(hands.plan.lineup(int(heat)).paddlers))
                self.floor = len(hands.history.steps)
            case "undo" if len(hands.history.steps) > self.floor:
                self.do("undo")
            case "redo":
                self.do("redo")
        assert not shared_too_soon(hands.plan)
        self.call_starts(some=True)
        if self.random.random() < 0.3:
            self.call_all()
            self.do("told_all")

    def call_all(self):
        """A race that is added has its crew read out from the boat."""
        self.call_starts()
        starts = self.starts()
        assert self.programme.starts == starts
        for name in starts:
            page = self.look_at(name)
            if name not in self.crews:
                self.crews[name] = Crew(boats_on(page))
            crew = self.crews[name]
            for gone in self.hands.plan.lineup(int(self.number(name))).missing:
                crew.seats.pop(gone, None)
            for line in lines_on(page).get(1, ()):
                crew.hear(line, 1)
            assert crew.seats == boats_on(page)

    def play(self):
        # Nobody takes back a race that was raced, or a no-show.
        self.floor = len(self.hands.history.steps)
        for _ in range(STEPS):
            self.step()
        self.call_all()
        return self.met


def test_people_who_only_follow_the_lines_end_with_the_starts_on_the_screen():
    met = sum((Day(seed).play() for seed in range(3)), Counter())
    assert met.keys() == {
        "Called",
        "Not called",
        "Every race",
        "but for",
        "earlier",
        ", not",
        "added",
        "scratched",
    }
