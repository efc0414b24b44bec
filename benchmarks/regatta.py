"""Whether ``regatta``, and ``repair`` on its plan, keep every rule on invented days; and how steady the crews are."""

import random
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import lineup_checker, recording
from benchmarks import regatta_checker as checker
from benchmarks.regatta_days import REST, YEAR, write_day
from dbpartition.coach import planner, storage
from dbpartition.coach.instructions import Instructions
from dbpartition.coach.model.clock import clock, minutes_of
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.regatta import empty_regatta, rescheduled
from dbpartition.coach.roster import enrolled, read_roster, read_schedule
from dbpartition.harness.pages import markdown_table

NEXT_RACE = 3
DELAY = 10


def blank_day(day):
    entries = read_schedule(day.races).entries
    club = enrolled(read_roster(day.roster), entries, YEAR)
    return empty_regatta(club, entries, Instructions(max_races={"all": day.limit} if day.limit else {}), REST)


def mishap(plan, seed):
    """By turns a paddler or a steer goes missing, or a later race is delayed: who, and the new starts by number."""
    rng = random.Random(seed)
    lineup = plan.lineup(NEXT_RACE)
    kind = seed // 3 % 3
    if kind < 2:
        return [lineup.steer if kind else rng.choice(lineup.paddlers)], {}
    race = rng.randint(NEXT_RACE, len(plan.heats) - 1)
    return [], {race: clock(minutes_of(plan.heats[race - 1].race.time) + DELAY)}


def apart(blank):
    """The baseline: each crew's races as a day of their own, with the least search that gives legal boats."""
    lineups = [lineup for _, _, lineup in blank.lineups()]
    seated = {}
    for team in dict.fromkeys(lineup.team for lineup in lineups):
        own = planner.plan_day(Plan.of([[lineup] for lineup in lineups if lineup.team == team]), time_limit=0)
        seated |= {lineup.race.name: lineup.seating for _, _, lineup in own.lineups()}
    return seated


def tally(plan, day, races, missing=()):
    club = checker.read(day.roster)
    text = storage.to_json(plan)
    found = storage.parse_json(text.encode())
    seated = checker.seatings(found)
    boats = [heat["boats"][0] for heat in found["heats"]]
    short = [len(lineup_checker.rows_of(lineup_checker.places(b))) < len(b["seats"]) - 2 for b in boats]
    lacking = any(short) or not all(boat["steer"] for boat in boats)
    counts = rule_counts(seated, club, races, day)
    counts["other"] = len(checker.misplaced(found, races) + lineup_checker.plan_faults(found))
    counts["other"] += sum(
        name in lineup_checker.places(b).values() for name in missing for b in boats[NEXT_RACE - 1 :]
    )
    counts["leaks"] = len(checker.leaks(text, club))
    counts["steered"] = sum(boat["steer"] is not None for boat in boats)
    counts["enough"] = short.count(False)
    counts["within"] = sum(lineup_checker.error(boat) == 0 for boat in boats)
    counts["lacking"] = lacking
    counts["explained"] = lacking and any("Smallest fix" in note for note in found["shortfalls"])
    counts.update(checker.kept(seated, races))
    return counts


def rule_counts(seated, club, races, day):
    return Counter(
        days=1,
        races=len(races),
        clashes=len(checker.clashes(seated, races, REST)),
        over=len(checker.over_limit(seated, club, day.limit)),
        ineligible=len(checker.ineligible(seated, club, races, YEAR)),
    )


def one_day(folder, seed):
    """What there is to count in the plan, in its repair and in the baseline."""
    day = write_day(folder, seed)
    races = checker.read(day.races)
    blank = blank_day(day)
    baseline = rule_counts(apart(blank), checker.read(day.roster), races, day)
    try:
        plan = planner.plan_day(blank)
    except planner.Conflict as conflict:
        print(f"Seed {seed}: {conflict}")
        return Counter(refused=1), Counter(), baseline
    missing, starts = mishap(plan, seed)
    moved = [race | {"time": starts.get(number, race["time"])} for number, race in enumerate(races, 1)]
    try:
        repaired = planner.repair_plan(rescheduled(plan, NEXT_RACE, starts), NEXT_RACE, missing)
    except planner.Conflict as conflict:
        print(f"Seed {seed}, repaired: {conflict}")
        return tally(plan, day, races), Counter(refused=1), baseline
    return tally(plan, day, races), tally(repaired, day, moved, missing), baseline


def figures(found):
    rules = {
        "Days, races": f"{found['days']}, {found['races']}",
        "Two starts too close together": found["clashes"],
        "People over their limit of races": found["over"],
        "People ineligible, or boats of the wrong class": found["ineligible"],
    }
    if not found["steers"]:
        return rules
    return rules | {
        "Other rules broken": found["other"],
        "Birth dates or member numbers saved": found["leaks"],
        "Further days, refused as impossible": found["refused"],
        "Boats with a steer": found["steered"],
        "Boats with at most one row empty": found["enough"],
        "Days with a boat that lacks either: fix named": f"{found['explained']} of {found['lacking']}",
        "Boats within tolerance": found["within"],
        "Same steer in a crew's next race": f"{found['same steer'] / found['steers']:.0%}",
        "Same stroke": f"{found['same stroke'] / found['strokes']:.0%}",
        "Same seat, of those who paddle in both": f"{found['same seat'] / found['paddlers']:.0%}",
    }


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("--days", type=int, default=50)
    parser.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        days = [one_day(Path(folder), arguments.first_seed + day) for day in range(arguments.days)]
    columns = [figures(sum(tallies, Counter())) for tallies in zip(*days, strict=True)]
    rows = [(label, *(column.get(label, "") for column in columns)) for label in columns[0]]
    table = markdown_table(["", "regatta", "repair", "Each crew planned alone"], rows)
    recording.publish(arguments, "coach-benchmarks.md", "regatta", table, timed=False)


if __name__ == "__main__":
    main()
