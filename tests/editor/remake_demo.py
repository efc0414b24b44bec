"""Remake the demo club, by doing in the editor what a coach would do with the invented files in ``examples``.

python -m tests.editor.remake_demo
"""

import csv
import random
from datetime import timedelta
from pathlib import Path

from dbpartition.coach.model.ids import id_from
from dbpartition.coach.model.trials import Trial
from dbpartition.editor import demo
from dbpartition.editor.season import Memory
from dbpartition.editor.stored import work_format
from dbpartition.editor.uploads import Upload
from tests.editor.hands import Hands

EXAMPLES = Path(__file__).parents[2] / "examples"
LANES = (3, 5, 2, 4, 1, 3, 6, 2, 4, 3, 5, 2)
DAYS_AGO = {"Last week's demo practice": 7, "Demo practice": 0, "Demo regatta": 0}


def add_trials(hands):
    """The spreadsheet's times are the latest. In the trial before, most were a little slower and a few away."""
    club = hands.document.club
    chance = random.Random(0)
    latest = club.in_use.results
    earlier = {one: result - chance.randint(-2, 7) for one, result in latest.items() if chance.random() < 0.9}
    trials = [
        Trial(id=id_from(name), name=name, date=ago(days), measure="time", course="OC1 300m", results=results)
        for name, days, results in [("First time trial", 56, earlier), ("Second time trial", 14, latest)]
    ]
    hands.history.commit("Trials", hands.document.with_club(club.replace(trials=()).with_trials(trials)))


def add_practice(hands, title, answers):
    hands.do("new_practice")
    hands.answer("Make it", title=title)
    with (EXAMPLES / answers).open() as file:
        for line in csv.DictReader(file):
            if line["coming"] == "yes":
                hands.do("tick", name=line["name"], value=True)
    hands.do("heats")
    hands.answer("Plan")


def add_regatta(hands, title):
    lines = (EXAMPLES / "races.csv").read_text().splitlines()
    schedule = "\n".join(f"{line},{lane}" for line, lane in zip(lines, ("lane", *LANES), strict=True))
    hands.do("schedule", upload=Upload("races.csv", schedule.encode()))
    hands.do("apply")
    hands.answer("Make it", title=title)
    hands.apply()
    hands.do("heats")


def ago(days):
    return (demo.MADE_FOR - timedelta(days)).isoformat()


def main():
    last_week, practice, regatta = DAYS_AGO
    hands = Hands()
    hands.open("members.csv", (EXAMPLES / "members.csv").read_bytes())
    first = hands.document.event.id
    add_trials(hands)
    add_practice(hands, last_week, "tuesday.csv")
    hands.do("finish")
    add_practice(hands, practice, "thursday.csv")
    add_regatta(hands, regatta)
    hands.go_to(practice)
    season = hands.history.season.without(first)
    assert all(event.seated for event in season.events), hands.window.message
    dated = [event.replace(date=ago(DAYS_AGO[event.title])) for event in season.events]
    text = work_format.text_of(season.holding([], dated).replace(memory=Memory()))
    Path(demo.__file__).with_name(demo.FILE).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
