"""What the benchmarks share: their options, and a way to print and record a table."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from dbpartition.harness.pages import fill, machine

DOCS = Path(__file__).parents[1] / "docs"


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--record", action="store_true", help="write the figures into the docs")
    return options


def seeded_parser(description: str | None) -> argparse.ArgumentParser:
    options = parser(description)
    options.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    return options


def untimed_parser(description: str | None, what: str, count: int) -> argparse.ArgumentParser:
    """The options for :func:`each_seed`, of which ``--WHAT`` says how many seeds there are."""
    options = seeded_parser(description)
    options.add_argument(f"--{what}", dest="count", type=int, default=count)
    options.add_argument("--jobs", type=int, default=2, help="how many processes share the work")
    return options


def each_seed(arguments: argparse.Namespace, function: Callable[[int], Any]) -> list[Any]:
    with ProcessPoolExecutor(arguments.jobs) as processes:
        return list(
            processes.map(function, range(arguments.first_seed, arguments.first_seed + arguments.count))
        )


def publish(arguments: argparse.Namespace, page: str, slot: str, markdown: str, timed: bool = True) -> None:
    markdown += f"\n\nMeasured on {machine()}." * timed
    print(markdown, end="\n\n", flush=True)
    if arguments.record:
        fill(DOCS / page, slot, markdown)
