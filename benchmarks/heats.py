"""How good ``heats``, and ``repair`` on its plan, are on invented days of two or three boats."""

import random
from collections import Counter

from benchmarks import lineup_checker as checker
from benchmarks import recording
from benchmarks.clubs import blank_lineup
from benchmarks.lineup_model import fullest_seatings
from dbpartition.coach import planner
from dbpartition.coach.storage import to_dict
from dbpartition.harness.pages import markdown_table


def plan_and_repair(seed):
    rng = random.Random(seed)
    boats = rng.choice([2, 3])
    blank = blank_lineup(seed, rng.randint(17 * boats, 26 * boats), boats)
    plan = planner.plan_heats(blank, rng.randint(3, 5), boats)
    missing = rng.choice(plan.lineup(2).paddlers)
    return to_dict(plan), to_dict(planner.repair_plan(plan, 2, [missing]))


def tally(plan, before=None):
    """What there is to count in a plan or, from heat 2 on, in the repair of ``before``."""
    found = Counter(faults=len(checker.plan_faults(plan)))
    for number, heat in list(enumerate(plan["heats"]))[1 if before else 0 :]:
        boats = heat["boats"]
        old = [checker.places(boat) for boat in before["heats"][number]["boats"]] if before else []
        ours = checker.counts(boats, list(map(checker.places, boats)), old)
        difference = checker.first_difference(ours, checker.counts(boats, fullest_seatings(boats, old), old))
        found["heats"] += 1
        found["emptier"] += difference is not None
        for boat in boats:
            found["boats"] += 1
            found["holes"] += checker.shape(boat, repaired=before is not None)[0]
            found["within"] += checker.error(boat) == 0
            found["proven"] += boat["proven"]
            found["out and unproven"] += checker.error(boat) > 0 and not boat["proven"]
    changes, running = checker.seat_changes(plan)
    found.update(kept=running - changes, running=running)
    if not before:
        found.update(worse=checker.heats_worse_than_before(plan), even=is_shared_evenly(plan))
    return found


def is_shared_evenly(plan):
    races = checker.races(plan)
    people = plan["heats"][0]["boats"][0]["people"]
    shares = [races[person["name"]] for person in people if person.get("attendance") != "maybe"]
    return max(shares) - min(shares) <= 1


def figures(tallies):
    found = sum(tallies, Counter())
    return {
        "Days, heats, boats": f"{len(tallies)}, {found['heats']}, {found['boats']}",
        "Hard rules broken": found["faults"],
        "Holes in a crew": found["holes"],
        "Heats that differ from the model in who is aboard": found["emptier"],
        "Heats worse than an earlier one that could be repeated": found["worse"]
        if "worse" in tallies[0]
        else "",
        "Boats within tolerance": found["within"],
        "Boats proven best": found["proven"],
        "Boats out of trim and unproven": found["out and unproven"],
        "Days on which the confirmed share races to within one": found["even"]
        if "even" in tallies[0]
        else "",
        "Same seat in the next heat": f"{found['kept'] / found['running']:.0%}",
    }


def one_day(seed):
    plan, repair = plan_and_repair(seed)
    return tally(plan), tally(repair, plan)


def main():
    arguments = recording.untimed_parser(__doc__, "days", 20).parse_args()
    planned, repaired = map(figures, zip(*recording.each_seed(arguments, one_day), strict=True))
    rows = [(label, figure, repaired[label]) for label, figure in planned.items()]
    table = markdown_table(["", "heats", "repair from heat 2"], rows)
    recording.publish(arguments, "coach-benchmarks.md", "heats", table, timed=False)


if __name__ == "__main__":
    main()
