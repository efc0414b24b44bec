"""Training and evaluating a grid of cells on any workers, saving each as it ends."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import gymnasium

from dbpartition.core.files import write_atomically
from dbpartition.core.generators import Generator
from dbpartition.core.swaps import Phase
from dbpartition.core.workers import Workers
from dbpartition.envs.puzzle import Puzzle
from dbpartition.experiments.grid import Cell
from dbpartition.harness.report import FORMAT, evaluate
from dbpartition.harness.suites import drawn_suite
from dbpartition.learn.players import load_player
from dbpartition.learn.runs import Run
from dbpartition.learn.training import train_phase

RESULT = "result.json"


def cell_folder(out: Path, cell: Cell) -> Path:
    return out / "cells" / cell.name


def is_done(out: Path, cell: Cell) -> bool:
    return (cell_folder(out, cell) / RESULT).exists()


def run_sweep(
    cells: list[Cell],
    out: Path,
    workers: Workers,
    ended: Callable[[Cell, Exception | None], None] = lambda *_: None,
) -> dict[str, Exception]:
    """Do the cells that ``out`` does not hold yet. Returns the errors of those that kept failing, by name."""
    waiting, failures = [cell for cell in cells if not is_done(out, cell)], {}
    for place, outcome in workers.outcomes(run_cell, [(cell,) for cell in waiting]):
        cell = waiting[place]
        if isinstance(outcome, Exception):
            failures[cell.name] = outcome
        else:
            # The result goes last: a cell counts as done once it is there.
            for name in sorted(outcome, key=lambda name: name == RESULT):
                write_atomically(cell_folder(out, cell) / name, outcome[name])
        ended(cell, failures.get(cell.name))
    return failures


def run_cell(cell: Cell) -> dict[str, bytes]:
    """Work in a scratch folder, and return the files worth keeping by their names in a run."""
    with tempfile.TemporaryDirectory() as scratch:
        config, start = cell.config, Path(scratch) / "start"
        for name, content in cell.start.items():
            write_atomically(start / name, content)
            source = start if len(cell.start) > 1 else start / name
            config = config | {"launch": config["launch"] | {"start_from": str(source)}}
        run = Run.create(config, cell.label, Path(scratch) / "run")
        for env_id in run.env_ids:
            train_phase(run, env_id)
        run.write_config(cell.config)
        kept = [run.config_path, *run.folder.glob("*.zip"), *run.folder.glob("*/curves.jsonl")]
        return {path.relative_to(run.folder).as_posix(): path.read_bytes() for path in kept} | {
            RESULT: _judge(cell, run)
        }


def _judge(cell: Cell, run: Run) -> bytes:
    """Evaluate on the puzzle that the cell trained on: its one phase, or the full boat."""
    first, *others = run.env_ids
    puzzle, wanted = (
        Puzzle.of(gymnasium.spec(first).kwargs | cell.config[first].get("env_kwargs", {})),
        cell.evaluation,
    )
    rules = replace(
        puzzle.rules, relaxation=wanted.relaxation, phase=Phase.FULL if others else puzzle.rules.phase
    )
    generator = Generator(wanted.generator, cell.paddlers, puzzle.drummer, puzzle.steer)
    report = evaluate(
        {cell.label: load_player(run.folder)}, drawn_suite(generator, rules, wanted.episodes, wanted.seed)
    )
    solved = "".join(map(str, report.episodes[cell.label].solved.astype(int)))
    return json.dumps(
        {"format": FORMAT, "suite": report.suite, "figures": report.rows[cell.label], "solved": solved}
    ).encode()
