"""Training and then evaluating a grid of cells on any workers, saving each result as it comes."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from dbpartition.experiments.grid import Cell
from dbpartition.experiments.outcomes import Outcome, read_outcome
from dbpartition.experiments.verdicts import remarks
from dbpartition.harness.report import evaluate
from dbpartition.learn.load.players import load_player
from dbpartition.learn.train.phases import join_phases, train_phase
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.files import write_atomically
from dbpartition.runtime.workers import Workers

Files = dict[str, bytes]

_TRAINED_BY = "trained-by.txt"


def cell_run(out: Path, cell: Cell) -> Run:
    """The folder of the cell's name, or if other code or data has filled that, one beside it."""
    first = out / "cells" / cell.name
    folders = [first, *_later_folders(first)]
    for folder in folders:
        if _trained_by(folder) == cell.trained_by.digest:
            return Run(folder)
    if not Run(first).config_path.exists():
        return Run(first)
    return Run(first.with_name(f"{cell.name}-{cell.trained_by.digest}"))


def _later_folders(first: Path) -> list[Path]:
    return sorted(first.parent.glob(f"{first.name}-*"))


def _trained_by(folder: Path) -> str | None:
    return (folder / _TRAINED_BY).read_text().strip() if (folder / _TRAINED_BY).exists() else None


def _adopt(out: Path, cell: Cell, reuse: bool) -> None:
    """Mark the latest training of the cell's config as that of today's code and data, if it may count as that.

    It may with ``reuse``. One from a release that left no mark may if none of the user's files is newer.
    """
    first = out / "cells" / cell.name
    runs = [run for run in map(Run, [first, *_later_folders(first)]) if run.config_path.exists()]
    if not runs or cell_run(out, cell).config_path.exists():
        return
    finished, folder = max((run.config_path.stat().st_mtime, run.folder) for run in runs)
    if reuse or (_trained_by(folder) is None and cell.trained_by.changed <= finished):
        write_atomically(folder / _TRAINED_BY, cell.trained_by.digest)


def result_path(out: Path, cell: Cell) -> Path:
    return cell_run(out, cell).folder / cell.result_name


def run_sweep(
    cells: list[Cell],
    out: Path,
    workers: Workers,
    tell: Callable[[str], None] = lambda news: None,
    reuse: bool = False,
) -> dict[str, Exception]:
    """Do what ``out`` does not hold yet. Returns the errors of the cells that kept failing, by name."""
    failures: dict[str, Exception] = {}
    for cell in cells:
        _adopt(out, cell, reuse)
    if stale := sum(
        not (run := cell_run(out, c)).config_path.exists() and run.folder.name != c.name for c in cells
    ):
        tell(f"Code or data has changed since {stale} cells were trained; --reuse would keep them")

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
                for remark in remarks(cell_run(out, cell)) if verb == "trained" else []:
                    tell(remark)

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
        return {_TRAINED_BY: cell.trained_by.digest.encode()} | _pack(run, "*.zip", "*/curves.jsonl")


def judge_cell(cell: Cell, trained: Files) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        player = load_player(_unpack(trained, Path(scratch)), trust=True)  # Its config is code already.
    report = evaluate({cell.label: player}, cell.evaluation.boats(cell.config, cell.paddlers))
    return {cell.result_name: Outcome.of(report, cell.label).model_dump_json().encode()}


def _pack(run: Run, *patterns: str) -> Files:
    """The config goes last: a cell counts as trained once that is written."""
    paths = [*(path for pattern in patterns for path in run.folder.glob(pattern)), run.config_path]
    return {path.relative_to(run.folder).as_posix(): path.read_bytes() for path in paths}


def _unpack(files: Files, folder: Path) -> Path:
    for name, content in files.items():
        write_atomically(folder / name, content)
    return folder
