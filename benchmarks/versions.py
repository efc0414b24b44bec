"""Timing the coach's whole commands, in this checkout and in an earlier revision, which is printed but not recorded."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks import recording
from dbpartition.harness.pages import markdown_table

ROOT = Path(__file__).parents[1]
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


def parser(description):
    options = recording.seeded_parser(description)
    options.add_argument("revision", nargs="?", help="a git revision to measure in the same run")
    return options


def to_measure(arguments, folder):
    """This checkout, and then the revision that was asked for, if any."""
    versions = [Version("Now", ROOT, folder / "bytecode")]
    if arguments.revision:
        archive = subprocess.run(
            ["git", "archive", arguments.revision], cwd=ROOT, capture_output=True, check=True
        )
        (earlier := folder / "earlier").mkdir()
        subprocess.run(["tar", "x", "-C", earlier], input=archive.stdout, check=True)
        versions.append(Version(arguments.revision, earlier, folder / "bytecode"))
    return versions


def publish(arguments, slot, heading, columns):
    """Print the figures of each version, which ``columns`` has by label, and record those of the first."""
    now, *earlier = columns
    if earlier:
        rows = [(label, *(column.get(label, "") for column in columns)) for label in now]
        print(markdown_table([heading, "Now", arguments.revision], rows), end="\n\n")
    recording.publish(arguments, PAGE, slot, with_load(markdown_table([heading, ""], now.items())))


def with_load(table):
    return f"{table}\n\nThe machine's load average was {os.getloadavg()[0]:.1f}, the benchmark included."
