"""How long ``regatta``, its ``repair`` and ``practice`` take as whole commands, beside ``heats``."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import recording
from benchmarks import regatta_checker as checker
from benchmarks.coach_speed import PAGE, ROOT, Version, with_load
from benchmarks.regatta import NEXT_RACE, mishap
from benchmarks.regatta_days import REST, YEAR, write, write_day
from dbpartition.coach import storage
from dbpartition.harness.pages import markdown_table

AT_PRACTICE = 45


def regatta(version, folder, seed, rounds=3):
    """The plan, which must pass the checker, and its repair."""
    day = write_day(folder, seed, rounds)
    saved = folder / f"day-{seed}-{rounds}.json"
    planned = version.run("regatta", day.roster, day.races, *day.options, "--out", saved)
    files = (checker.read(day.roster), checker.read(day.races))
    if faults := checker.faults(planned.result, *files, REST, YEAR, day.limit):
        sys.exit(f"Seed {seed}: {faults}")
    missing, starts = mishap(storage.load(saved), seed)
    changes = [*(f"--missing={name}" for name in missing), *(f"--start={n}={at}" for n, at in starts.items())]
    return planned, version.run("repair", saved, "--heat", NEXT_RACE, *changes)


def practices(version, folder, seed):
    """One night, and the next, with two other people."""
    day = write_day(folder, seed)
    names = [person["name"] for person in checker.read(day.roster)]
    saved = folder / f"practice-{seed}.json"
    first = version.run("practice", day.roster, "--here", *names[:AT_PRACTICE], "--out", saved)
    next_night = [*names[: AT_PRACTICE - 2], *names[-2:]]
    return first, version.run("practice", day.roster, "--here", *next_night, "--last", saved)


def plain_heats(version, folder, seed):
    return version.run("heats", write_day(folder, seed).roster, "--heats", 12)


def seconds_to_refuse(version, folder):
    day = write_day(folder, 0)
    write(day.races, [{"race": f"Race {number}"} for number in range(5000)])
    start = time.perf_counter()
    process = version.start(["regatta", day.roster, day.races], stderr=subprocess.PIPE)
    if b"the limit is" not in process.communicate()[1]:
        sys.exit("5,000 races were not refused.")
    return time.perf_counter() - start


def line(label, runs):
    seconds = [run.seconds for run in runs]
    cpu_seconds = max(run.cpu_seconds for run in runs)
    megabytes = max(run.megabytes for run in runs)
    return [
        label,
        len(runs),
        *(f"{s:.1f}" for s in (statistics.median(seconds), max(seconds), cpu_seconds)),
        round(megabytes),
    ]


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("--days", type=int, default=9)
    parser.add_argument("--long-days", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.days)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        version = Version("Now", ROOT, folder / "bytecode")
        practices(version, folder, -1)  # The first run compiles the modules.
        days = [regatta(version, folder, seed) for seed in seeds]
        long_days = [regatta(version, folder, seed, rounds=30) for seed in seeds[: arguments.long_days]]
        nights = [practices(version, folder, seed) for seed in seeds]
        runs = {
            "regatta: 60 people, 4 crews, 12 races": [planned for planned, _ in days],
            "repair of that day": [repaired for _, repaired in days],
            "practice of 45": [first for first, _ in nights],
            "The next practice, with --last": [second for _, second in nights],
            "regatta: 120 races": [planned for planned, _ in long_days],
            "repair of the 120": [repaired for _, repaired in long_days],
            "For comparison, heats: the 60 in 12 heats": [
                plain_heats(version, folder, seed) for seed in seeds
            ],
        }
        refusal = seconds_to_refuse(version, folder)
    headings = ["", "Runs", "Median seconds", "Most seconds", "Most CPU seconds", "Peak MB"]
    table = markdown_table(headings, [line(label, found) for label, found in runs.items() if found])
    table += f"\n\nA schedule of 5,000 races is refused in {refusal:.1f} s."
    recording.publish(arguments, PAGE, "regatta-times", with_load(table))


if __name__ == "__main__":
    main()
