"""Training and then evaluating a grid of cells on any workers, saving each result as it comes."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from dbpartition.core.swaps import Phase
from dbpartition.experiments.grid import Cell
from dbpartition.experiments.outcomes import Outcome, read_outcome
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite
from dbpartition.learn.load.players import load_player
from dbpartition.learn.train.configs import puzzle_of
from dbpartition.learn.train.phases import join_phases, train_phase
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.files import write_atomically
from dbpartition.runtime.workers import Workers

Files = dict[str, bytes]


def cell_run(out: Path, cell: Cell) -> Run:
    return Run(out / "cells" / cell.name)


def result_path(out: Path, cell: Cell) -> Path:
    return cell_run(out, cell).folder / cell.result_name


def run_sweep(
    cells: list[Cell],
    out: Path,
    workers: Workers,
    tell: Callable[[str], None] = lambda news: None,
) -> dict[str, Exception]:
    """Do what ``out`` does not hold yet. Returns the errors of the cells that kept failing, by name."""
    failures: dict[str, Exception] = {}

    def stage(verb: str, job: Callable[..., Files], waiting: list[tuple[Cell, Files]]) -> None:
        tell(f"{len(waiting)} of {len(cells)} cells to be {verb}")
        for count, (place, outcome) in enumerate(workers.outcomes(job, waiting), start=1):
            cell = waiting[place][0]
            if isinstance(outcome, Exception):
                failures[cell.name] = outcome
                tell(f"{cell.name} failed: {str(outcome) or repr(outcome)}")
            else:
                _unpack(outcome, cell_run(out, cell).folder)
                tell(f"{count} of {len(waiting)} {verb}: {cell.name}")

    stage("trained", train_cell, [(c, c.start) for c in cells if not cell_run(out, c).config_path.exists()])
    unjudged = [
        cell for cell in cells if cell.name not in failures and not read_outcome(result_path(out, cell))
    ]
    stage("evaluated", judge_cell, [(cell, _pack(cell_run(out, cell), "*.zip")) for cell in unjudged])
    return failures


def train_cell(cell: Cell, start: Files) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        config = cell.config
        if start:
            source = _unpack(start, Path(scratch) / "start")
            source = source if len(start) > 1 else source / next(iter(start))
            config = config | {"launch": config["launch"] | {"start_from": str(source)}}
        run = Run.create(config, cell.label, Path(scratch) / "run")
        for env_id in run.env_ids:
            train_phase(run, env_id)
        join_phases(run)
        run.write_config(cell.config)
        return _pack(run, "*.zip", "*/curves.jsonl")


def judge_cell(cell: Cell, trained: Files) -> Files:
    """Evaluate on the puzzle that the cell trained on: its one phase, or the full boat."""
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(_unpack(trained, Path(scratch)))
        player = load_player(run.folder, trust=True)  # Its config is code already.
        first, *others = run.env_ids
    puzzle, wanted = puzzle_of(cell.config, first), cell.evaluation
    rules = replace(puzzle.rules, phase=Phase.FULL) if others else puzzle.rules
    if wanted.relaxation is not None:
        rules = replace(rules, relaxation=wanted.relaxation)
    generator = puzzle.generator_of(wanted.generator or puzzle.kinds[0], cell.paddlers)
    report = evaluate({cell.label: player}, drawn_suite(generator, rules, wanted.episodes, wanted.seed))
    return {cell.result_name: Outcome.of(report, cell.label).model_dump_json().encode()}


def _pack(run: Run, *patterns: str) -> Files:
    """The config goes last: a cell counts as trained once that is written."""
    paths = [*(path for pattern in patterns for path in run.folder.glob(pattern)), run.config_path]
    return {path.relative_to(run.folder).as_posix(): path.read_bytes() for path in paths}


def _unpack(files: Files, folder: Path) -> Path:
    for name, content in files.items():
        write_atomically(folder / name, content)
    return folder
