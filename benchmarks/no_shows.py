"""Whether "ready" holds by moments through no-shows, and how many people the repairs move."""

import json
import random
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import lineup_checker as checker
from benchmarks import recording
from benchmarks.clubs import club_size, write_club
from dbpartition.harness.pages import markdown_table

NO_RESERVE = 22
TOLERANCES = ("5kg", "2kg", "5kg", "10kg")
PER_KG = {"kg": 1, "lb": 2.2046226}

# ``waits`` runs it in the app of any revision, so it travels as text.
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


def questions(seed, folder):
    """A club as it comes, with one no-show; and one that just fills the boat, with three."""
    for kind, size, no_shows in (("repair", club_size(seed), 1), ("repair with no reserve", NO_RESERVE, 3)):
        rules = write_club(roster := folder / "club.csv", seed, size)
        rules["tolerance"] = TOLERANCES[0] if no_shows == 1 else random.Random(seed).choice(TOLERANCES)
        yield kind, rules["tolerance"], json.dumps([roster.read_text(), rules, no_shows])


class Answers:
    """What the checker finds in some boats and their repairs."""

    def __init__(self):
        self.moves = defaultdict(list)
        self.boats = 0
        self.broken = 0
        self.unproven = 0
        self.beyond = []
        """For each boat that is called ready, how far it lies outside the tolerance that was asked for."""

    def add(self, kind, tolerance, answers):
        before = None
        for _, lineup in answers:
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
        return found


def one_seed(seed):
    code = {}
    exec(ANSWER, code)
    with tempfile.TemporaryDirectory() as folder:
        asked = list(questions(seed, Path(folder)))
    return [(kind, tolerance, json.loads(code["answers"](question))) for kind, tolerance, question in asked]


def main():
    arguments = recording.untimed_parser(__doc__, "clubs", 30).parse_args()
    found = Answers()
    for clubs in recording.each_seed(arguments, one_seed):
        for club in clubs:
            found.add(*club)
    table = markdown_table([f"{arguments.count} clubs", ""], found.figures().items())
    recording.publish(arguments, "coach-benchmarks.md", "no-shows", table, timed=False)


if __name__ == "__main__":
    main()
