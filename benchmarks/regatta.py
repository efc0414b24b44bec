"""Whether ``regatta`` keeps every rule on invented days, and through their delays, added races and no-shows."""

import random
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import lineup_checker, recording
from benchmarks import regatta_checker as checker
from benchmarks.regatta_days import CREWS, REST, WITH_TWO_TEAMS, YEAR, write_day
from dbpartition.coach import edits, planner, storage
from dbpartition.coach.instructions import Instructions
from dbpartition.coach.model.clock import clock
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Entry
from dbpartition.coach.regatta import delayed, empty_regatta, rescheduled
from dbpartition.coach.roster import enrolled, read_roster, read_schedule
from dbpartition.harness.pages import markdown_table

NEXT_RACE = 3
PUT_BACK = 10
PLANNED = "regatta"
ALONE = "Each crew planned alone"


def blank_day(day):
    entries = read_schedule(day.races).entries
    club = enrolled(read_roster(day.roster), entries, YEAR)
    return empty_regatta(club, entries, Instructions(max_races={"all": day.limit} if day.limit else {}), REST)


@dataclass
class Change:
    """What has happened, as the checker is told it: the schedule as it now is, and who has gone missing."""

    races: list
    missing: list = field(default_factory=list)


def later(race, minutes):
    return race | {"time": clock(checker.minutes(race["time"]) + minutes)}


def all_late(plan, races, heat, rng):
    minutes = rng.choice([15, 25, 40])
    change = Change([*races[: heat - 1], *(later(race, minutes) for race in races[heat - 1 :])])
    return change, planner.adjust_plan(delayed(plan, heat, minutes), heat)


def one_late(plan, races, heat, rng):
    place = rng.randrange(heat - 1, len(races) - 1)
    moved = later(races[place], PUT_BACK)
    change = Change([*races[:place], moved, *races[place + 1 :]])
    return change, planner.adjust_plan(rescheduled(plan, heat, {place + 1: moved["time"]}), heat)


def race_added(plan, races, heat, rng):
    """A crew reaches a semi-final. It starts a little after some race to come, and clear of the crew's own."""
    crew = rng.choice(races)["race"].split()[0]
    own = [race for race in races if race["race"].startswith(crew)]
    starts = [later(race, minutes)["time"] for race in races[heat - 1 :] for minutes in (5, 15, 30)]
    clear = [
        at
        for at in starts
        if all(abs(checker.minutes(at) - checker.minutes(race["time"])) >= REST for race in own)
    ]
    start = rng.choice(clear)
    race = own[0] | {"race": f"{crew} semi-final", "time": start, "goal": "fair"}
    entry = Entry(name=race["race"], time=start)
    return Change([*races, race]), planner.adjust_plan(rescheduled(plan, heat, {}, added=[entry]), heat)


def no_show(plan, races, heat, rng):
    lineup = plan.lineup(heat)
    missing = [lineup.steer if lineup.steer and rng.random() < 1 / 3 else rng.choice(lineup.paddlers)]
    return Change(races, missing), planner.repair_plan(plan, heat, missing)


EVENTS = {"All late": all_late, "One late": one_late, "Race added": race_added, "No-show": no_show}


def apart(blank):
    """The baseline: each crew's races as a day of their own, with the least search that gives legal boats."""
    lineups = [lineup for _, _, lineup in blank.lineups()]
    seated = {}
    for team in dict.fromkeys(lineup.team for lineup in lineups):
        own = planner.plan_day(Plan.of([[lineup] for lineup in lineups if lineup.team == team]), time_limit=0)
        seated |= {lineup.race.name: lineup.seating for _, _, lineup in own.lineups()}
    return seated


def tally(plan, day, races, missing=(), heat=NEXT_RACE):
    club = checker.read(day.roster)
    text = storage.to_json(plan)
    found = storage.parse_json(text.encode())
    seated = checker.seatings(found)
    boats = [heat["boats"][0] for heat in found["heats"]]
    short = [len(lineup_checker.rows_of(lineup_checker.places(b))) < len(b["seats"]) - 2 for b in boats]
    lacking = [
        f"{race['name']} ({race['time']})"
        for race, boat, is_short in list(zip(found["heats"], boats, short, strict=True))[found["raced"] :]
        if is_short or not boat["steer"]
    ]
    counts = rule_counts(seated, club, races, day)
    counts["other"] = len(checker.misplaced(found, races) + lineup_checker.plan_faults(found))
    counts["other"] += sum(
        name in lineup_checker.places(b).values() for name in missing for b in boats[heat - 1 :]
    )
    counts["leaks"] = len(checker.leaks(text, club))
    counts["steered"] = sum(boat["steer"] is not None for boat in boats)
    counts["enough"] = short.count(False)
    counts["within"] = sum(lineup_checker.error(boat) == 0 for boat in boats)
    notes = " ".join(found["shortfalls"])
    counts["lacking"] = bool(lacking)
    counts["named"] = bool(lacking) and all(title in notes for title in lacking)
    counts["explained"] = bool(lacking) and "Smallest fix" in notes
    counts.update(checker.kept(seated, races))
    return counts


def rule_counts(seated, club, races, day):
    return Counter(
        days=1,
        races=len(races),
        clashes=len(checker.clashes(seated, races, REST)),
        shared=len(checker.in_two_crews(seated, races)),
        over=len(checker.over_limit(seated, club, day.limit)),
        ineligible=len(checker.ineligible(seated, club, races, YEAR)),
    )


def changes(before, after, day, change, heat):
    """Count the races that changed, by whether anything called for it."""
    before, after = (checker.seatings(storage.to_dict(plan)) for plan in (before, after))
    raced = [race["race"] for race in change.races[: heat - 1]]
    needless = checker.needless(
        before, after, checker.read(day.roster), change.races, REST, raced, change.missing
    )
    for fault in needless:
        print(f"{day.races.stem}: {fault}", flush=True)
    changed = {title for title in before if before[title] != after[title]}
    untouched = changed - checker.touched(before, change.races, REST, change.missing)
    filled = {title for title in untouched if set(before[title].values()) < set(after[title].values())}
    return Counter(
        changed=len(changed), filled=len(filled), lent=len(untouched - filled), needless=len(needless)
    )


def follow(plan, day, seed):
    """Yield the counts after each event of a day. They come in any order, with up to two races between them."""
    rng = random.Random(seed)
    races = checker.read(day.races)
    missing = []
    heat = 1
    for name in rng.sample(list(EVENTS), len(EVENTS)):
        heat += rng.randint(0, 2)
        plan = plan.with_boats(plan.grid, heat - 1)
        try:
            change, after = EVENTS[name](plan, races, heat, rng)
        except planner.Conflict as conflict:
            print(f"Seed {seed}, {name}: {conflict}", flush=True)
            yield name, Counter(refused=1)
            continue
        change.races = races = sorted(change.races, key=lambda race: race["time"])
        missing += change.missing
        yield name, tally(after, day, races, missing, heat) + changes(plan, after, day, change, heat)
        plan = edits.mark_told(after) if rng.random() < 0.5 else after


def one_day(seed):
    """What there is to count in each column."""
    with tempfile.TemporaryDirectory() as folder:
        day = write_day(Path(folder), seed, crews=CREWS if seed % 4 else WITH_TWO_TEAMS)
        races = checker.read(day.races)
        blank = blank_day(day)
        found = {ALONE: rule_counts(apart(blank), checker.read(day.roster), races, day)}
        try:
            plan = planner.plan_day(blank)
        except planner.Conflict as conflict:
            print(f"Seed {seed}: {conflict}", flush=True)
            return found | {PLANNED: Counter(refused=1)}
        return found | {PLANNED: tally(plan, day, races), **dict(follow(plan, day, seed))}


def figures(found):
    rules = {
        "Days, races": f"{found['days']}, {found['races']}",
        "Two starts too close together": found["clashes"],
        "Paddlers in two crews of one class": found["shared"],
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
        "Days with a race to come that lacks either": found["lacking"],
        "Of those, with every such race named": found["named"],
        "Of those, with a smallest fix": found["explained"],
        "Boats within tolerance": found["within"],
        "Same steer in a crew's next race": f"{found['same steer'] / found['steers']:.0%}",
        "Same stroke": f"{found['same stroke'] / found['strokes']:.0%}",
        "Same seat, of those who paddle in both": f"{found['same seat'] / found['paddlers']:.0%}",
    }


def change_figures(found):
    return {
        "Races in which a seat changed": found["changed"],
        "Of those, untouched, and only gained people": found["filled"],
        "Of those, untouched, and gave someone up": found["lent"],
        "Needless changes": found["needless"],
    }


def main():
    arguments = recording.untimed_parser(__doc__, "days", 50).parse_args()
    days = recording.each_seed(arguments, one_day)
    columns = {}
    for name in (PLANNED, *EVENTS, ALONE):
        found = sum((day.get(name, Counter()) for day in days), Counter())
        columns[name] = figures(found) | (change_figures(found) if name in EVENTS else {})
    labels = dict.fromkeys(label for column in columns.values() for label in column)
    rows = [(label, *(column.get(label, "") for column in columns.values())) for label in labels]
    recording.publish(
        arguments, "coach-benchmarks.md", "regatta", markdown_table(["", *columns], rows), timed=False
    )


if __name__ == "__main__":
    main()
