"""How long ``seat``, ``repair`` and ``heats`` take as whole commands."""

import random
import statistics
import tempfile
from pathlib import Path

from benchmarks import lineup_checker as checker
from benchmarks.clubs import club_size, write_club
from benchmarks.versions import PATIENCE, ROOT, parser, publish, to_measure

ROSTERS = ROOT / "benchmarks" / "rosters"
SUMMARIES = (
    ("median seconds", statistics.median, "seconds"),
    ("median CPU seconds", statistics.median, "cpu_seconds"),
    ("mean CPU seconds", statistics.mean, "cpu_seconds"),
    ("most CPU seconds", max, "cpu_seconds"),
    ("peak memory, MB", max, "megabytes"),
)


def seat_and_repair(versions, folder, seed, size):
    """Each version seats the club, and repairs its own lineup without someone whom all have seated."""
    roster = folder / "club.csv"
    options = [f"--{key}={value}" for key, value in write_club(roster, seed, size).items()]
    saved = [folder / f"{seed}-{index}.json" for index in range(len(versions))]
    seats = [
        version.run("seat", roster, *options, "--out", file)
        for version, file in zip(versions, saved, strict=True)
    ]
    crews = [checker.rows_of(checker.places(seat.result)).keys() for seat in seats]
    missing = random.Random(seed).choice(sorted(set.intersection(*map(set, crews))))
    repairs = [
        version.run("repair", file, "--missing", missing)
        for version, file in zip(versions, saved, strict=True)
    ]
    return [{"seat": seat, "repair": repair} for seat, repair in zip(seats, repairs, strict=True)]


def one_boat(clubs):
    """The figures of one version, from its runs on each club."""
    return {
        f"{command}, {label}": f"{summary(getattr(runs[command], field) for runs in clubs):.3g}"
        for command in ("seat", "repair")
        for label, summary, field in SUMMARIES
    }


def large_jobs(version, with_500):
    def planned(roster, heats, boats):
        run = version.run("heats", ROSTERS / roster, "--heats", heats, "--boats", boats)
        lineups = [boat for heat in run.result["heats"] for boat in heat["boats"]]
        within = sum(checker.error(lineup) == 0 for lineup in lineups)
        return f"{run}; {within} of {len(lineups)} boats within its tolerance"

    def stopped(*arguments):
        waits = [version.seconds_to_stop(after, *arguments) for after in (2, 3, 4)]
        longest = max((wait for wait in waits if wait is not None), default=None)
        if longest is None:
            return "ended first"
        return f"{longest:.2f} s" if longest < PATIENCE else f"over {PATIENCE} s"

    exact = ("--tolerance", 0, "--balance", "moments", "--time-limit", 60)
    hard = ("heats", ROSTERS / "club41.csv", "--heats", 1, "--boats", 2, *exact)
    large = ("heats", ROSTERS / "club166.csv", "--heats", 3, "--boats", 8)
    return {
        "41 people, 2 boats, 6 heats": planned("club41.csv", 6, 2),
        "166 people, 8 boats, 3 heats": planned("club166.csv", 3, 8),
        "seat, 500 people": str(with_500["seat"]),
        "repair, 500 people": str(with_500["repair"]),
        "Ctrl-C to exit, in a search for no error at all": stopped(*hard),
        "Ctrl-C to exit, in the day of 166": stopped(*large),
    }


def main():
    options = parser(__doc__)
    options.add_argument("--clubs", type=int, default=30)
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        versions = to_measure(arguments, folder)
        seat_and_repair(versions, folder, -1, 22)  # The first run of each version compiles its modules.
        seeds = range(arguments.first_seed, arguments.first_seed + arguments.clubs)
        clubs = [seat_and_repair(versions, folder, seed, club_size(seed)) for seed in seeds]
        publish(
            arguments, "command-times", f"{len(clubs)} clubs", list(map(one_boat, zip(*clubs, strict=True)))
        )
        with_500 = seat_and_repair(versions, folder, 1500, 500)
        publish(arguments, "large-jobs", "Job", list(map(large_jobs, versions, with_500)))


if __name__ == "__main__":
    main()
