"""Whether the package installs where the manual says: resolved by uv and by pip, and tested at both ends of its ranges.

It needs the network and about 15 GB, most of that torch, under build/installs.
"""

import argparse
import configparser
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from recording import parser, publish

from dbpartition.harness.pages import markdown_table

ROOT = Path(__file__).parents[1]
PYTHONS = "3.11", "3.12", "3.13", "3.14"
QUICK_TESTS = (
    "tests/envs/test_conventions.py",
    "tests/harness/test_reports.py::test_a_report_for_a_paper",
    "tests/harness/test_reports.py::test_a_gif_has_every_swap_and_replaces_no_other_picture",
    "tests/learn/test_fair_play.py",
    "tests/learn/test_teachers.py::test_a_data_set_teaches_by_id_folder_or_object_and_only_its_own_puzzle",
    "tests/learn/test_own_models.py::test_the_stock_zoo_trains_and_tunes_the_configs_own_network",
    "tests/learn/test_own_models.py::test_train_ends_on_its_final_score",
    "tests/coach/planner/test_search.py",
    "tests/coach/roster/test_samples.py",
    "tests/coach/sheets/test_formats.py",
)
TEST_TOOLS = "pytest", "hypothesis", "odfpy", "xlwt"
SHOWN = "torch", "numpy", "numba", "gymnasium", "stable-baselines3"

# pip's --platform chooses wheels, but pip reads conditions such as sys_platform from the machine that it runs on.
_PIP_ELSEWHERE = """
import json, sys
from pip._internal.cli.main import main
from pip._vendor.packaging import markers
pretended = markers.default_environment() | json.loads(sys.argv[1])
markers.default_environment = pretended.copy
sys.exit(main(sys.argv[2:]))
"""


class Platform(NamedTuple):
    """Its name to uv, its wheels' tags, and what Python would say of it."""

    triple: str
    tags: list[str]
    system: str
    sys_platform: str
    machine: str


def _linux(machine: str) -> Platform:
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(28, 4, -1)] + [f"manylinux2014_{machine}"]
    return Platform(f"{machine}-manylinux_2_28", tags, "Linux", "linux", machine)


PLATFORMS = {
    "Linux, x86-64": _linux("x86_64"),
    "Linux, Arm": _linux("aarch64"),
    "macOS 14, Arm": Platform("aarch64-apple-darwin", ["macosx_14_0_arm64"], "Darwin", "darwin", "arm64"),
    "Windows, x86-64": Platform("x86_64-pc-windows-msvc", ["win_amd64"], "Windows", "win32", "AMD64"),
}


def run(*command: object, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        list(map(str, command)), cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )


def must(*command: object) -> str:
    if (done := run(*command)).returncode:
        raise SystemExit(f"{' '.join(map(str, command))}\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def program(environment: Path, name: str) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin") / name


def requirements(folder: Path) -> Path:
    """Those of ``pip install ".[web]"``, as a file."""
    (config := configparser.ConfigParser()).read(ROOT / "setup.cfg")
    (path := folder / "requirements.in").write_text(
        config["options"]["install_requires"] + config["options.extras_require"]["web"]
    )
    return path


def by_uv(folder: Path, target: Platform, python: str) -> str:
    """``yes``, or what stands in the way. A pre-release counts as a fault."""
    done = run(
        *(program(folder / "tools", "uv"), "pip", "compile", requirements(folder), "--only-binary", ":all:"),
        *("--python-version", python, "--python-platform", target.triple, "--no-annotate", "--no-header"),
        MACOSX_DEPLOYMENT_TARGET="14.0",
    )
    if done.returncode:
        return _lacking(r"Because ([\w.-]+)", done.stderr)
    return _released(dict(line.split("==") for line in done.stdout.split()))


def by_pip(folder: Path, target: Platform, python: str) -> str:
    markers = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "os_name": "nt" if target.system == "Windows" else "posix",
        "platform_system": target.system,
        "sys_platform": target.sys_platform,
        "platform_machine": target.machine,
    }
    done = run(
        *(
            program(folder / "tools", "python"),
            "-c",
            _PIP_ELSEWHERE,
            json.dumps(markers),
            "install",
            "--dry-run",
        ),
        *("--ignore-installed", "--only-binary", ":all:", "--target", folder / "nowhere", "--quiet"),
        *("--python-version", python, *(f"--platform={tag}" for tag in target.tags)),
        *("--report", folder / "report.json", "--requirement", requirements(folder)),
    )
    if done.returncode:
        return _lacking(r"No matching distribution found for ([\w.-]+)", done.stderr)
    chosen = [one["metadata"] for one in json.loads((folder / "report.json").read_bytes())["install"]]
    return _released({one["name"]: one["version"] for one in chosen})


def _lacking(pattern: str, message: str) -> str:
    if not (found := re.search(pattern, message)):
        raise SystemExit(message)
    return f"no wheel of {found[1]}"


def _released(versions: dict[str, str]) -> str:
    early = [
        f"{name} {number}" for name, number in versions.items() if re.search(r"\d(a|b|rc|\.dev)\d", number)
    ]
    return f"takes {', '.join(early)}" if early else "yes"


def resolve(arguments: argparse.Namespace) -> None:
    rows = [
        [name, tool, *(check(arguments.folder, target, python) for python in PYTHONS)]
        for name, target in PLATFORMS.items()
        for tool, check in (("uv", by_uv), ("pip", by_pip))
    ]
    versions = [
        must(program(arguments.folder / "tools", tool), "--version").split()[:2] for tool in ("uv", "pip")
    ]
    table = markdown_table(["Platform", "By", *(f"Python {python}" for python in PYTHONS)], rows)
    method = f"Resolved with {' and '.join(map(' '.join, versions))}."
    publish(arguments, "installing.md", "resolved", f"{table}\n\n{method}", timed=False)


def tested(folder: Path, python: str, resolution: str) -> list[str]:
    """Install by uv into an environment that later runs keep, and run the quick tests there."""
    uv, environment = program(folder / "tools", "uv"), folder / resolution
    must(uv, "venv", "--allow-existing", "--python", python, environment)
    install = uv, "pip", "install", "--python", environment
    must(
        *install,
        "--upgrade",
        "--resolution",
        resolution,
        "--only-binary",
        ":all:",
        "-r",
        requirements(folder),
    )
    must(*install, *TEST_TOOLS)
    must(*install, "--no-deps", "--editable", ROOT)
    own = program(environment, "python")
    done = run(
        own,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        *QUICK_TESTS,
        NUMBA_CACHE_DIR=str(environment / "numba"),
    )
    if done.returncode:
        raise SystemExit(done.stdout[-20_000:] + done.stderr)
    versions = {
        one["name"]: one["version"]
        for one in json.loads(must(uv, "pip", "list", "--python", environment, "--format", "json"))
    }
    passed = re.findall(r"(\d+) passed", done.stdout)[-1]
    return [must(own, "--version").split()[1], *(versions[name] for name in SHOWN), passed]


def test(arguments: argparse.Namespace) -> None:
    rows = [
        ["The lowest allowed", *tested(arguments.folder, arguments.oldest, "lowest-direct")],
        ["The newest", *tested(arguments.folder, arguments.newest, "highest")],
    ]
    table = markdown_table(["Versions", "Python", *SHOWN, "Tests passed"], rows)
    method = f"Run on {platform.system()}, {platform.machine()}."
    publish(arguments, "installing.md", "tested", f"{table}\n\n{method}", timed=False)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("part", choices=["resolve", "test"])
    options.add_argument("--folder", type=Path, default=ROOT / "build" / "installs")
    options.add_argument(
        "--oldest", default=PYTHONS[0], help="a version that uv finds or fetches, or a program"
    )
    options.add_argument("--newest", default=PYTHONS[-1], help="the same")
    arguments = options.parse_args()
    arguments.folder = arguments.folder.resolve()
    must(sys.executable, "-m", "venv", arguments.folder / "tools")
    must(program(arguments.folder / "tools", "python"), "-m", "pip", "install", "--upgrade", "pip", "uv")
    (resolve if arguments.part == "resolve" else test)(arguments)


if __name__ == "__main__":
    main()
