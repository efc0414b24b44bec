"""How good ``seat`` and ``repair`` are on invented clubs of 10 to 30, against an independent model."""

import random
import statistics
from collections import Counter

from benchmarks import lineup_checker as checker
from benchmarks import recording
from benchmarks.clubs import blank_lineup, club_size
from benchmarks.lineup_model import Unfinished, best_seating, can_be_seated
from dbpartition.coach import edits, planner
from dbpartition.coach.storage import to_dict
from dbpartition.harness.pages import markdown_table

SHORTFALLS = {
    "Worse than the model: a steer or drummer less": ["no steer", "no drummer"],
    "Worse: someone dropped or left ashore": ["dropped", "confirmed", "aboard"],
    "Worse: a hole, or a needless empty row": ["holes", "empty row"],
    "Worse: more error": ["error"],
    "Worse: more people moved": ["moves"],
    "Worse: fewer strokes in front": ["strokes", "strokes lost"],
    "Worse: a weaker crew": ["untried", "strength"],
}


class Column:
    """The answers of one command, starting with those of the columns in ``parts``."""

    def __init__(self, parts=()):
        self.lineups = [lineup for part in parts for lineup in part.lineups]
        self.moves = [moves for part in parts for moves in part.moves]
        self.verdicts = sum((part.verdicts for part in parts), Counter())

    def add(self, seed, lineup, before=None):
        found = to_dict(lineup)
        self.lineups.append(found)
        if before:
            self.moves.append(checker.moved(before, checker.places(found)) - 1)
        try:
            best = checker.standing(found, best_seating(found, before), before)
        except Unfinished:
            self.verdicts["unfinished"] += 1
            return
        difference = checker.first_difference(checker.standing(found, before=before), best)
        if difference:
            goal, worse = difference
            print(f"Seed {seed} is {'worse' if worse else 'better'} than the model in {goal}.", flush=True)
            self.verdicts[goal if worse else "better"] += 1
        else:
            self.verdicts["same"] += 1

    def refuse(self, lineup):
        self.verdicts["wrongly refused" if can_be_seated([[to_dict(lineup)]]) else "refused"] += 1

    def figures(self):
        lineups = self.lineups
        verdicts = self.verdicts
        out_of_trim = [lineup for lineup in lineups if checker.error(lineup)]
        helped = sum(any(advice["within_tolerance"] for advice in one["advice"]) for one in out_of_trim)
        return {
            "Lineups": len(lineups),
            "Refused: rightly, wrongly": f"{verdicts['refused']}, {verdicts['wrongly refused']}",
            "Hard rules broken": sum(len(checker.faults(lineup)) for lineup in lineups),
            "Equal to the model in priorities 1 to 8": verdicts["same"],
            **{label: sum(verdicts[goal] for goal in goals) for label, goals in SHORTFALLS.items()},
            "Better than the model, or the model did not finish": verdicts["better"] + verdicts["unfinished"],
            "Proven best by the planner": sum(lineup["proven"] for lineup in lineups),
            "Within tolerance": len(lineups) - len(out_of_trim),
            "Out of trim, with advice that ends within tolerance": f"{helped} of {len(out_of_trim)}",
            "Within 1 kg (2 lb) on each axis": sum(map(is_level, lineups)),
            "Others moved: median, most": f"{statistics.median(self.moves):g}, {max(self.moves)}"
            if self.moves
            else "",
        }


def is_level(lineup):
    tight = lineup["rules"] | {"tolerance": {"kg": 1, "lb": 2}[lineup["unit"]]}
    return checker.error(lineup | {"rules": tight}) == 0


def one_club(seed):
    seats = Column()
    repairs = Column()
    blank = blank_lineup(seed, club_size(seed))
    try:
        seated = planner.seat(blank)
    except planner.Conflict:
        seats.refuse(blank)
        return seats, repairs
    seats.add(seed, seated)
    missing = random.Random(seed).choice(seated.paddlers)
    try:
        repairs.add(seed, planner.repair(seated, [missing]), seated.seating)
    except planner.Conflict:
        repairs.refuse(edits.mark_missing(seated, missing))
    return seats, repairs


def main():
    arguments = recording.untimed_parser(__doc__, "clubs", 200).parse_args()
    seats, repairs = (Column(own) for own in zip(*recording.each_seed(arguments, one_club), strict=True))
    repaired = repairs.figures()
    rows = [(label, figure, repaired[label]) for label, figure in seats.figures().items()]
    table = markdown_table(["", "seat", "repair"], rows)
    recording.publish(arguments, "coach-benchmarks.md", "seat-and-repair", table, timed=False)


if __name__ == "__main__":
    main()
