"""How long the coach's whole commands take, beside those of another revision in the same run."""

import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks import lineup_checker as checker
from benchmarks import recording
from benchmarks.clubs import club_size, write_club
from dbpartition.harness.pages import markdown_table

ROOT = Path(__file__).parents[1]
ROSTERS = ROOT / "benchmarks" / "rosters"
PAGE = "coach-benchmarks.md"
PATIENCE = 10
"""Seconds to wait after Ctrl-C."""


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    result: dict

    def __str__(self):
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} of CPU)"


@dataclass
class Version:
    name: str
    folder: Path
    bytecode: Path
    """An installed package has its modules compiled, so each version keeps them here."""

    def start(self, arguments, **streams):
        return subprocess.Popen(
            [sys.executable, "-m", "dbpartition", *map(str, arguments), "--format", "json"],
            cwd=self.folder,
            env=os.environ
            | {
                "PYTHONPATH": str(self.folder),
                "PYTHONPYCACHEPREFIX": str(self.bytecode),
                "PYTHONDONTWRITEBYTECODE": "",
            },
            # A shell's background job would pass on that Ctrl-C is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **streams,
        )

    def run(self, *arguments):
        """Time a command from starting Python to its exit."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            start = time.perf_counter()
            process = self.start(arguments, stdout=out, stderr=err)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            err.seek(0)
            if process.returncode:
                sys.exit(f"{arguments} failed in {self.name}: {err.read().decode()}")
            return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, json.load(out))

    def seconds_to_stop(self, after, *arguments):
        """None if the command had ended by itself."""
        process = self.start(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(after)
        if process.poll() is not None:
            return None
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        return time.perf_counter() - start


def checked_out(revision, folder):
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, capture_output=True, check=True)
    folder.mkdir()
    subprocess.run(["tar", "x", "-C", folder], input=archive.stdout, check=True)
    return folder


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
    return seats, repairs


def one_boat(versions, folder, seeds):
    # The first run of each version compiles its modules.
    seat_and_repair(versions, folder, -1, 22)
    clubs = [seat_and_repair(versions, folder, seed, club_size(seed)) for seed in seeds]
    rows = []
    for command, runs in zip(("seat", "repair"), zip(*clubs, strict=True), strict=True):
        for label, summary, field in (
            ("median seconds", statistics.median, "seconds"),
            ("median CPU seconds", statistics.median, "cpu_seconds"),
            ("mean CPU seconds", statistics.mean, "cpu_seconds"),
            ("most CPU seconds", max, "cpu_seconds"),
            ("peak memory, MB", max, "megabytes"),
        ):
            now, then = (summary(getattr(run, field) for run in own) for own in zip(*runs, strict=True))
            rows.append([f"{command}, {label}", f"{now:.3g}", f"{then:.3g}", f"{now / then:.2f}"])
    return markdown_table([f"{len(clubs)} clubs", *(version.name for version in versions), "Ratio"], rows)


def large_jobs(versions, folder):
    def planned(version, roster, heats, boats):
        run = version.run("heats", ROSTERS / roster, "--heats", heats, "--boats", boats)
        lineups = [boat for heat in run.result["heats"] for boat in heat["boats"]]
        within = sum(checker.error(lineup) == 0 for lineup in lineups)
        return f"{run}; {within} of {len(lineups)} boats within its tolerance"

    def stopped(version, *arguments):
        waits = [version.seconds_to_stop(after, *arguments) for after in (2, 3, 4)]
        longest = max((wait for wait in waits if wait is not None), default=None)
        if longest is None:
            return "ended first"
        return f"{longest:.2f} s" if longest < PATIENCE else f"over {PATIENCE} s"

    seats, repairs = seat_and_repair(versions, folder, 1500, 500)
    exact = ("--tolerance", 0, "--balance", "moments", "--time-limit", 60)
    hard = ("heats", ROSTERS / "club41.csv", "--heats", 1, "--boats", 2, *exact)
    large = ("heats", ROSTERS / "club166.csv", "--heats", 3, "--boats", 8)
    rows = [
        ["41 people, 2 boats, 6 heats", *(planned(version, "club41.csv", 6, 2) for version in versions)],
        ["166 people, 8 boats, 3 heats", *(planned(version, "club166.csv", 3, 8) for version in versions)],
        ["seat, 500 people", *(str(run) for run in seats)],
        ["repair, 500 people", *(str(run) for run in repairs)],
        [
            "Ctrl-C to exit, in a search for no error at all",
            *(stopped(version, *hard) for version in versions),
        ],
        ["Ctrl-C to exit, in the day of 166", *(stopped(version, *large) for version in versions)],
    ]
    return markdown_table(["", *(version.name for version in versions)], rows)


def with_load(table):
    return f"{table}\n\nThe machine's load average was {os.getloadavg()[0]:.1f}, the benchmark included."


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("revision", help="the git revision to compare with")
    parser.add_argument("--clubs", type=int, default=60)
    parser.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        baseline = checked_out(arguments.revision, folder / "baseline")
        versions = [
            Version("Now", ROOT, folder / "bytecode"),
            Version(arguments.revision, baseline, folder / "bytecode"),
        ]
        seeds = range(arguments.first_seed, arguments.first_seed + arguments.clubs)
        recording.publish(arguments, PAGE, "command-times", with_load(one_boat(versions, folder, seeds)))
        recording.publish(arguments, PAGE, "large-jobs", with_load(large_jobs(versions, folder)))


if __name__ == "__main__":
    main()
