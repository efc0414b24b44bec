"""What the researchers' benchmarks share: the --record option, and a way to print and record a table."""

import argparse
from pathlib import Path

from dbpartition.harness.pages import fill, machine

DOCS = Path(__file__).parents[1] / "docs"


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--record", action="store_true", help="write the figures into the docs")
    return options


def publish(arguments: argparse.Namespace, page: str, slot: str, markdown: str, timed: bool = True) -> None:
    markdown += f"\n\nMeasured on {machine()}." * timed
    print(markdown, end="\n\n", flush=True)
    if arguments.record:
        fill(DOCS / page, slot, markdown)
