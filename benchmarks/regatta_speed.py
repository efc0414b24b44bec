"""How long ``regatta`` and its ``repair`` take as whole commands, for 12 races and for 120."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import lineup_checker
from benchmarks import regatta_checker as checker
from benchmarks.regatta import NEXT_RACE, PUT_BACK
from benchmarks.regatta_days import REST, YEAR, write, write_day
from benchmarks.versions import parser, publish, to_measure
from dbpartition.coach.model.clock import clock


def mishap(plan, seed):
    """By turns a paddler or a steer goes missing, or a later race is put back: the option that says so."""
    rng = random.Random(seed)
    boat = plan["heats"][NEXT_RACE - 1]["boats"][0]
    kind = seed // 3 % 3
    if kind < 2:
        return (
            f"--missing={boat['steer'] if kind else rng.choice(list(filter(None, boat['seats'].values())))}"
        )
    race = rng.randint(NEXT_RACE, len(plan["heats"]) - 1)
    return f"--start={race}={clock(checker.minutes(plan['heats'][race - 1]['time']) + PUT_BACK)}"


def regatta(version, seed, rounds):
    """The plan, which must pass the checker, and its repair."""
    with tempfile.TemporaryDirectory() as folder:
        day = write_day(Path(folder), seed, rounds)
        saved = Path(folder, "day.json")
        planned = version.run("regatta", day.roster, day.races, *day.options, "--out", saved)
        files = (checker.read(day.roster), checker.read(day.races))
        if faults := checker.faults(planned.result, *files, REST, YEAR, day.limit):
            sys.exit(f"Seed {seed}: {faults}")
        return planned, version.run("repair", saved, "--heat", NEXT_RACE, mishap(planned.result, seed))


def seconds_to_refuse(version, folder):
    day = write_day(folder, 0)
    write(day.races, [{"race": f"Race {number}"} for number in range(5000)])
    start = time.perf_counter()
    process = version.start(["regatta", day.roster, day.races], stderr=subprocess.PIPE)
    if b"the limit is" not in process.communicate()[1]:
        sys.exit("5,000 races were not refused.")
    return time.perf_counter() - start


def summary(label, runs):
    boats = [heat["boats"][0] for run in runs for heat in run.result["heats"]]
    by_moments = [boat | {"rules": boat["rules"] | {"balance": "moments"}} for boat in boats]
    found = {
        "runs": len(runs),
        "median seconds": f"{statistics.median(run.seconds for run in runs):.1f}",
        "most seconds": f"{max(run.seconds for run in runs):.1f}",
        "peak memory, MB": round(max(run.megabytes for run in runs)),
        "boats in trim by moments": f"{sum(not lineup_checker.error(boat) for boat in by_moments)} of {len(boats)}",
    }
    return {f"{label}: {name}": figure for name, figure in found.items()}


def figures(version, folder, days, long_days):
    plans, repairs = zip(*days, strict=True)
    found = summary("12 races", plans) | summary("Their repair", repairs)
    if long_days:
        long_plans, long_repairs = zip(*long_days, strict=True)
        found |= summary("120 races", long_plans) | summary("Repair of the 120", long_repairs)
        multiples = (long.seconds / short.seconds for long, short in zip(long_plans, plans, strict=False))
        found["120 races, as a multiple of the same club's 12"] = ", ".join(f"{one:.1f}" for one in multiples)
    return found | {"Seconds to refuse 5,000 races": f"{seconds_to_refuse(version, folder):.1f}"}


def main():
    options = parser(__doc__)
    options.add_argument("--days", type=int, default=9)
    options.add_argument("--long-days", type=int, default=3)
    arguments = options.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.days)
    with tempfile.TemporaryDirectory() as name:
        versions = to_measure(arguments, Path(name))
        for version in versions:
            regatta(version, -1, rounds=1)  # The first run compiles the modules.
        days = [[regatta(version, seed, 3) for version in versions] for seed in seeds]
        long_days = [
            [regatta(version, seed, 30) for version in versions] for seed in seeds[: arguments.long_days]
        ]
        columns = [
            figures(version, Path(name), [day[place] for day in days], [day[place] for day in long_days])
            for place, version in enumerate(versions)
        ]
    publish(arguments, "regatta-times", "60 people, 4 crews", columns)


if __name__ == "__main__":
    main()
