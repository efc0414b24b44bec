"""Whatever the coach does, people who only follow the lines end in the boats on her screen."""

import random
import re
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from dbpartition.core.errors import InputError
from tests.editor.crew import Crew, boats_on, lines_on, steps_of
from tests.editor.hands import Hands

STEPS = 25
COMMON = ("no-show", "arrive", "swap", "undo")
EVENTS = (*COMMON, "repair", "bench", "size", "plan", "redo", "nothing")


@cache
def shared(kind):
    """An invented club that leans left, seated in boats of three rows, with its sheets handed out."""
    size, late = {"one boat": (10, 1), "two heats": (17, 1), "practice": (13, 6)}[kind]
    sides = ("left", "right", "left", "either", "left", "right")
    rows = [f"P{n},{60 + n * 7 % 25},{sides[n % 6]},{'steer' if n % 4 == 0 else ''}" for n in range(size)]
    hands = Hands()
    hands.open("club.csv", "\n".join(["name,weight (kg),side,role", *rows]))
    if kind == "practice":
        hands.do("new_practice")
        hands.answer("Make it", coming=True)
    hands.do("rules")
    hands.answer("Save", rows=3, tolerance="20")
    for number in range(size - late, size):
        hands.do("tick", name=f"P{number}", value=False)
    hands.do("heats")
    hands.answer(
        "Plan", **{"one boat": {"heats": "1"}, "two heats": {"heats": "2", "boats": "2"}}.get(kind, {})
    )
    hands.do("export", kind="txt")
    return hands.history.season


class Day:
    def __init__(self, kind, seed):
        self.random = random.Random(seed)
        self.hands = Hands()
        self.hands.history.commit("Start", shared(kind))
        self.heats = range(1, len(self.hands.plan.heats) + 1)
        self.crews = {heat: Crew(boats_on(self.look_at(heat))) for heat in reversed(self.heats)}
        self.absent = {}
        self.met = Counter()

    def look_at(self, heat):
        self.hands.do("heat", heat=str(heat))
        return self.hands.page("boat")

    def do(self, action, button=None, typed=None, **arguments):
        hands = self.hands
        hands.do(action, **arguments)
        with suppress(InputError):
            if button and hands.form and "called?" not in hands.form.title:
                hands.answer(button, **(typed or {}))
        if hands.form and "called?" in hands.form.title:
            self.say_what_was_called()
        hands.form = None
        self.come_and_go()

    def say_what_was_called(self):
        """The coach answers truly, from what the form says."""
        form = self.hands.form
        ticks = {}
        for key, words in {field.key: field.label for field in form.fields}.items() or [("", form.hint)]:
            found = re.match(r"(?:Heat (\d))?(?:, )?(?:[Bb]oat (\d))?(?:: )?(.*)", words)
            crew = self.crews[int(found[1] or self.hands.window.heat)]
            ticks[key] = crew.has_done(found[3], int(found[2] or 1))
        button = "Called" if any(ticks.values()) else "Not called"
        self.met[button] += 1
        self.hands.answer(button, **{key: tick for key, tick in ticks.items() if key})

    def come_and_go(self):
        """A no-show is in no boat. Whoever turns up finds the coach, and stands where her screen has them start."""
        shown = self.hands.window.heat
        for heat, crew in self.crews.items():
            lineup = self.hands.plan.lineup(heat)
            absent = {p.name for p in lineup.people if p.attendance == "no" or p.name in lineup.missing}
            for name in absent:
                crew.seats.pop(name, None)
            if back := self.absent.get(heat, set()) - absent:
                page = self.look_at(heat)
                starts = boats_on(page)
                for boat, lines in lines_on(page).items():
                    starts |= {name: step[0] for line in lines for name, step in steps_of(line, boat).items()}
                crew.seats |= {name: starts[name] for name in back if starts.get(name)}
            self.absent[heat] = absent
        self.hands.do("heat", heat=str(shown))

    def call_out(self, heat, boat=None):
        lines = lines_on(self.look_at(heat))
        for number in [boat] if boat else lines:
            for line in lines.get(number, ()):
                self.crews[heat].hear(line, number)
                self.met["across boats" if "boat" in line else "within a boat"] += 1

    def step(self):
        hands, pick = self.hands, self.random.choice
        heat = pick(self.heats)
        aboard = boats_on(self.look_at(heat))
        boats = hands.plan.heats[heat - 1].boats
        boat = self.random.randint(1, len(boats))
        someone = pick(sorted(aboard) or ["P0"])
        absent = sorted(self.absent[heat])
        match pick([*EVENTS, *COMMON]):
            case "no-show" if len(absent) < 7:
                self.do("missing", pick(["Only mark", "Repair the boat", "Repair the boat"]), name=someone)
            case "arrive" if absent:
                self.do("present", name=(name := pick(absent)))
                if pick([True, False]):
                    self.do("give_seat", name=name)
            case "repair":
                self.do("repair", "Repair")
            case "swap":
                who = pick([*aboard, *(name for name in boats[0].bench if name not in absent)])
                place = pick(boats[boat - 1].rules.places)
                self.do("drop", source={"name": who}, target={"place": place, "boat": str(boat)})
            case "bench":
                self.do("bench", name=someone)
            case "size":
                self.do("rules", "Save", {"rows": pick([2, 3, 4])})
            case "plan":
                typed = {"heats": str(len(self.heats)), "boats": pick("12")}
                self.do("heats", "Plan", None if hands.plan.is_practice else typed)
            case "undo" if len(hands.history.steps) > 2:
                self.do("undo")
            case "redo":
                self.do("redo")
        if self.random.random() < 0.6:
            boat = self.random.randint(1, len(hands.plan.heats[heat - 1].boats))
            self.call_out(heat, boat)
            if pick([True, False]):
                self.do("told", boat=str(boat))
        boats = hands.plan.heats[heat - 1].boats
        self.met["crossing"] += any(one.rules.people_cross and one.across() for one in boats)
        self.met[f"{len(boats)} boats"] += 1

    def play(self):
        self.come_and_go()
        for _ in range(STEPS):
            self.step()
        for heat, crew in self.crews.items():
            self.call_out(heat)
            assert crew.seats == boats_on(self.look_at(heat))
        return self.met


@pytest.mark.parametrize(
    ("kind", "also"), [("one boat", set()), ("two heats", set()), ("practice", {"crossing"})]
)
def test_people_who_only_follow_the_lines_end_in_the_boats_on_the_screen(kind, also):
    met = +sum((Day(kind, seed).play() for seed in range(3)), Counter())
    assert met.keys() >= {
        "Called",
        "Not called",
        "across boats",
        "within a boat",
        "1 boats",
        "2 boats",
        *also,
    }
